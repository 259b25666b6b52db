/* Short uses of the library that between them make every public call that can fail. The tests of
 * this folder run each one in a hostile host, and compare its digest with that of a quiet run. */
#ifndef RGM_TESTS_SCENARIOS_H
#define RGM_TESTS_SCENARIOS_H

#include "support/digest.h"

typedef struct scenario scenario;

typedef struct {
    rgm_context *context;
    const scenario *scenario;
    const char *path; /* Of a file that it may write. */
    uint64_t digest;
} performance;

struct scenario {
    rgm_status (*run)(performance *self);
    const char *spec;
    const char *word; /* A format, an estimator or a null. */
    uint32_t number;  /* Flags or a size. */
};

extern const scenario scenarios[];
extern const size_t scenario_count;

/* Restarts the context's stream, and runs the scenario. */
rgm_status perform(rgm_context *on, const scenario *chosen, const char *path, uint64_t *digest);

#endif
