/* Makes one call of the system fail. The linker routes the library's calls through faults.c. */
#ifndef RGM_TESTS_FAULTS_H
#define RGM_TESTS_FAULTS_H

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    FAULT_ALLOCATION,
    FAULT_THREAD,
    FAULT_FILE, /* A read, write, close or rename. */
    FAULT_CANCEL,
    FAULT_KINDS
} fault_kind;

/* Chance number `chance` to fail in this way, counted from 0, will be taken. */
void arm_fault(fault_kind kind, uint64_t chance);

typedef struct {
    uint64_t chances;
    bool struck;
    int64_t leaked_blocks;
    int leaked_files;
} fault_outcome;

fault_outcome disarm_fault(void);

/* After a run in which no fault struck: a hash of the call stack at this chance. */
uint64_t stack_of_chance(uint64_t chance);

/* A progress callback. While FAULT_CANCEL is armed the clock races, so that every poll calls it. */
int cancel_when_struck(void *user, const char *stage, double fraction);

#endif
