/* An engine may split a batch in any way, and the call's result stays the same. */
#include "support.h"

#include <string.h>

enum {
    SAMPLES = 23
};

static rgm_status run_test(rgm_context *caller, rgm_result **result)
{
    RGM_OWNED(rgm_graph) graph = GRAPH(7, 0, 0, 1, 1, 2, 2, 0, 3, 4, 4, 5, 5, 3, 0, 6, 6, 3);
    rgm_test_options options = {sizeof options, .samples = SAMPLES, .flags = RGM_TEST_DISTRIBUTION};
    return rgm_test_statistics(caller, graph, "triangles,mean-distance", &options, result);
}

static void assert_gives_the_usual_result(rgm_engine engine, void *user)
{
    rgm_result *results[2];
    for (int i = 0; i < 2; i++) {
        RGM_OWNED(rgm_context) caller = rgm_context_new(5);
        OK(rgm_context_set_engine(caller, i ? engine : NULL, user));
        OK(run_test(caller, &results[i]));
        ck_assert_str_eq(rgm_context_error(caller), "");
    }
    assert_same_and_free(results[0], results[1]);
}

static rgm_status compute_backwards(void *calls, rgm_context *caller, rgm_batch *batch)
{
    ++*(int *)calls;
    ck_assert_uint_eq(rgm_batch_sample_count(batch), SAMPLES);
    const void *records;
    for (uint64_t index = SAMPLES; index-- > 0;) {
        RGM_TRY(rgm_batch_compute(caller, batch, index, 1, &records));
    }
    return rgm_batch_compute(caller, batch, SAMPLES, 0, &records);
}

TEST(the_order_of_the_ranges_does_not_matter)
{
    int calls = 0;
    assert_gives_the_usual_result(compute_backwards, &calls);
    ck_assert_int_eq(calls, 1);
}

static rgm_status keep_the_end(void *kept, rgm_context *caller, rgm_batch *batch)
{
    const void *records;
    RGM_TRY(rgm_batch_compute(caller, batch, 10, SAMPLES - 10, &records));
    memcpy(kept, records, (SAMPLES - 10) * rgm_batch_record_size(batch));
    return RGM_OK;
}

static rgm_status merge_the_end(void *kept, rgm_context *caller, rgm_batch *batch)
{
    const void *records;
    RGM_TRY(rgm_batch_merge(caller, batch, 10, SAMPLES - 10, kept));
    return rgm_batch_compute(caller, batch, 0, 10, &records);
}

TEST(records_from_another_context_merge)
{
    double kept[SAMPLES * 16];
    RGM_OWNED(rgm_context) other = rgm_context_new(5);
    rgm_result *result;
    OK(rgm_context_set_engine(other, keep_the_end, kept));
    ck_assert_int_eq(run_test(other, &result), RGM_ERROR_ARGUMENT);
    ck_assert_str_eq(rgm_context_error(other), "the engine neither computed nor merged sample 0");
    ck_assert_ptr_null(result);
    assert_gives_the_usual_result(merge_the_end, kept);
}

static rgm_status misuse(void *user, rgm_context *caller, rgm_batch *batch)
{
    (void)user;
    const void *records = batch;
    FAILS(rgm_batch_compute(caller, batch, SAMPLES, 1, &records), RGM_ERROR_ARGUMENT, "23 samples");
    ck_assert_ptr_null(records);
    FAILS(rgm_batch_compute(caller, batch, 1, UINT64_MAX, &records), RGM_ERROR_ARGUMENT, "count");
    FAILS(rgm_batch_compute(caller, NULL, 0, 1, &records), RGM_ERROR_ARGUMENT, "batch is NULL");
    FAILS(rgm_batch_compute(caller, batch, 0, 1, NULL), RGM_ERROR_ARGUMENT, "records is NULL");
    FAILS(rgm_batch_merge(caller, batch, 0, 1, NULL), RGM_ERROR_ARGUMENT, "records is NULL");
    return rgm_batch_merge(caller, batch, UINT64_MAX, 2, "");
}

static rgm_status give_up(void *user, rgm_context *caller, rgm_batch *batch)
{
    (void)user, (void)caller, (void)batch;
    return RGM_ERROR_IO;
}

TEST(an_engine_that_fails_fails_the_call)
{
    RGM_OWNED(rgm_result) result = NULL;
    OK(rgm_context_set_engine(context, misuse, NULL));
    FAILS(run_test(context, &result), RGM_ERROR_ARGUMENT, "first is 18446744073709551615");
    OK(rgm_context_set_engine(context, give_up, NULL));
    FAILS(run_test(context, &result), RGM_ERROR_IO, "the engine failed");
    OK(rgm_context_set_engine(context, NULL, NULL));
    OK(run_test(context, &result));
    ck_assert_int_eq(rgm_context_set_engine(NULL, give_up, NULL), RGM_ERROR_ARGUMENT);
    ck_assert(rgm_batch_sample_count(NULL) == 0 && rgm_batch_record_size(NULL) == 0);
}
