#include "faults.h"

#include "support/digest.h"
#include "system/files.h"

#include <errno.h>
#include <pthread.h>
#include <time.h>
#include <unistd.h>
#include <unwind.h>

enum {
    MOST_CHANCES = 1 << 18,
    STACK_DEPTH = 10,
    DESCRIPTORS_WATCHED = 32
};

static fault_kind armed = FAULT_KINDS;
static uint64_t fatal_chance;
static atomic_uint_fast64_t chances;
static atomic_int_fast64_t live_blocks;
static atomic_int_fast64_t seconds_skipped;
static int files_before;
static uint64_t stacks[MOST_CHANCES];

static int open_files(void)
{
    int count = 0;
    for (int descriptor = 0; descriptor < DESCRIPTORS_WATCHED; descriptor++) {
        rgm_file_facts facts;
        count += rgm_system_fstat(descriptor, &facts) == 0;
    }
    return count;
}

void arm_fault(fault_kind kind, uint64_t chance)
{
    files_before = open_files();
    fatal_chance = chance;
    chances = 0;
    live_blocks = 0;
    armed = kind;
}

fault_outcome disarm_fault(void)
{
    armed = FAULT_KINDS;
    return (fault_outcome){chances, chances > fatal_chance, live_blocks,
                           open_files() - files_before};
}

uint64_t stack_of_chance(uint64_t chance)
{
    return stacks[chance % MOST_CHANCES];
}

typedef struct {
    uint64_t digest;
    int depth;
} stack_walk;

/* backtrace() would do this, but musl and Windows lack it. */
static _Unwind_Reason_Code digest_frame(struct _Unwind_Context *frame, void *user)
{
    stack_walk *walk = user;
    uintptr_t address = _Unwind_GetIP(frame);
    digest_bytes(&walk->digest, (const char *)&address, sizeof address);
    return ++walk->depth < STACK_DEPTH ? _URC_NO_REASON : _URC_END_OF_STACK;
}

static bool strikes(fault_kind kind)
{
    if (kind != armed) {
        return false;
    }
    uint64_t chance = chances++;
    if (fatal_chance == UINT64_MAX && chance < MOST_CHANCES) {
        stack_walk walk = {EMPTY_DIGEST, 0};
        _Unwind_Backtrace(digest_frame, &walk);
        stacks[chance] = walk.digest;
    }
    return chance == fatal_chance;
}

int cancel_when_struck(void *user, const char *stage, double fraction)
{
    (void)user;
    REQUIRE(stage && fraction >= 0 && fraction <= 1);
    return strikes(FAULT_CANCEL);
}

static void *counted(void *block, bool is_new)
{
    live_blocks += block && is_new;
    return block;
}

static int fail_with(int error)
{
    errno = error;
    return -1;
}

/* The linker fixes these names. */
/* NOLINTBEGIN(bugprone-reserved-identifier) */
#define WRAP(type, name, ...)                                                                      \
    type __real_##name(__VA_ARGS__);                                                               \
    type __wrap_##name(__VA_ARGS__);                                                               \
    type __wrap_##name(__VA_ARGS__)

WRAP(void *, malloc, size_t size)
{
    return strikes(FAULT_ALLOCATION) ? NULL : counted(__real_malloc(size), true);
}

WRAP(void *, calloc, size_t count, size_t size)
{
    return strikes(FAULT_ALLOCATION) ? NULL : counted(__real_calloc(count, size), true);
}

WRAP(void *, realloc, void *block, size_t size)
{
    return strikes(FAULT_ALLOCATION) ? NULL : counted(__real_realloc(block, size), !block);
}

WRAP(void, free, void *block)
{
    live_blocks -= block != NULL;
    __real_free(block);
}

WRAP(int, pthread_create, pthread_t *thread, const pthread_attr_t *attributes, void *(*run)(void *),
     void *argument)
{
    return strikes(FAULT_THREAD) ? EAGAIN
                                 : __real_pthread_create(thread, attributes, run, argument);
}

WRAP(ssize_t, rgm_system_read, int descriptor, void *bytes, size_t size)
{
    return strikes(FAULT_FILE) ? fail_with(EIO) : __real_rgm_system_read(descriptor, bytes, size);
}

WRAP(ssize_t, rgm_system_write, int descriptor, const void *bytes, size_t size, bool may_be_pipe)
{
    return strikes(FAULT_FILE) ? fail_with(ENOSPC)
                               : __real_rgm_system_write(descriptor, bytes, size, may_be_pipe);
}

WRAP(int, close, int descriptor)
{
    int closed = __real_close(descriptor);
    return strikes(FAULT_FILE) ? fail_with(EIO) : closed;
}

WRAP(int, rgm_system_rename, const char *from, const char *to)
{
    return strikes(FAULT_FILE) ? fail_with(EACCES) : __real_rgm_system_rename(from, to);
}

WRAP(int, clock_gettime, clockid_t clock, struct timespec *time)
{
    int status = __real_clock_gettime(clock, time);
    if (clock == CLOCK_MONOTONIC && armed == FAULT_CANCEL) {
        time->tv_sec += ++seconds_skipped;
    }
    return status;
}
/* NOLINTEND(bugprone-reserved-identifier) */
