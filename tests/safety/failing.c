/* Fails the first allocation, then the second, and so on; likewise thread creation, file calls and
 * polls. Each run must give an error or the right result, and leak nothing.
 *
 * A chance is skipped when the same call stack has already failed once, unless RGM_EVERY_FAULT is
 * set, which takes some minutes. */
#include "faults.h"
#include "scenarios.h"

#include <stdio.h>
#include <string.h>

static const rgm_status status_of[FAULT_KINDS] = {RGM_ERROR_MEMORY, RGM_OK, RGM_ERROR_IO,
                                                  RGM_ERROR_CANCELLED};

static bool is_new_stack(uint64_t chance, uint64_t *seen, size_t *count, size_t room)
{
    for (size_t i = 0; i < *count; i++) {
        if (seen[i] == stack_of_chance(chance)) {
            return false;
        }
    }
    REQUIRE(*count < room);
    seen[(*count)++] = stack_of_chance(chance);
    return true;
}

static void run_with_fault(const scenario *chosen, const char *path, fault_kind kind,
                           uint64_t chance, uint64_t expected)
{
    uint64_t digest;
    context->error[0] = '\0';
    arm_fault(kind, chance);
    rgm_status status = perform(context, chosen, path, &digest);
    fault_outcome outcome = disarm_fault();
    bool must_stop = kind == FAULT_CANCEL && outcome.struck;
    bool is_right = status == RGM_OK ? digest == expected && !must_stop
                                     : status == status_of[kind] && *rgm_context_error(context);
    if (!is_right || outcome.leaked_blocks != 0 || outcome.leaked_files != 0) {
        ck_abort_msg("%s %s, fault kind %d at chance %" PRIu64 ": status %d \"%s\", %" PRId64
                     " blocks and %d files leaked",
                     chosen->spec ? chosen->spec : "", chosen->word ? chosen->word : "", kind,
                     chance, status, rgm_context_error(context), outcome.leaked_blocks,
                     outcome.leaked_files);
    }
}

TEST_EACH(any_fault_gives_an_error_or_the_right_result, scenario_count)
{
    static uint64_t seen[1 << 14];
    const scenario *chosen = &scenarios[_i];
    const char *path = scratch_path("file");
    uint64_t expected;
    OK(rgm_context_set_threads(context, 3));
    OK(perform(context, chosen, path, &expected));
    OK(rgm_context_set_progress(context, cancel_when_struck, NULL));
    uint64_t faults = 0;
    for (fault_kind kind = 0; kind < FAULT_KINDS; kind++) {
        run_with_fault(chosen, path, kind, UINT64_MAX, expected);
        uint64_t chances = disarm_fault().chances;
        size_t stacks = 0;
        for (uint64_t chance = 0; chance < chances; chance++) {
            if (getenv("RGM_EVERY_FAULT") ||
                is_new_stack(chance, seen, &stacks, RGM_COUNT_OF(seen))) {
                run_with_fault(chosen, path, kind, chance, expected);
                faults++;
            }
        }
    }
    ck_assert_uint_gt(faults, 0);

    /* The context still works, and no temporary file is left. */
    uint64_t digest;
    OK(perform(context, chosen, path, &digest));
    ck_assert_uint_eq(digest, expected);
    ck_assert_uint_le(count_scratch_files(), 1);
}

TEST_EACH(any_memory_limit_gives_an_error_or_the_right_result, scenario_count)
{
    const char *path = scratch_path("file");
    uint64_t expected;
    OK(perform(context, &scenarios[_i], path, &expected));
    for (uint64_t limit = 1; limit < 1 << 26; limit *= 8) {
        OK(rgm_context_set_memory_limit(context, limit));
        run_with_fault(&scenarios[_i], path, FAULT_ALLOCATION, UINT64_MAX - 1, expected);
    }
}
