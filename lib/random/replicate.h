/* The one loop over independent random samples: null graphs, bootstraps and simulations. */
#ifndef RGM_RANDOM_REPLICATE_H
#define RGM_RANDOM_REPLICATE_H

#include "core/context.h"

/* Computes sample number `index` into `record`. `worker` is a context for this thread whose
 * generator is the sample's own substream, so any call of the library may be made on it. The
 * record is all that a sample leaves behind, since another process may compute it. */
typedef rgm_status (*rgm_replicate)(rgm_context *worker, void *shared, uint64_t index,
                                    void *record);

typedef struct {
    const char *stage;
    uint64_t count;
    size_t record_size;
    uint32_t workers; /* From rgm_worker_count(). */
    rgm_replicate run;
    void *shared;
} rgm_replicates;

/* Draws one key and fills `records`, which has room for them all: on threads, and through the
 * context's engine if it has one. The records depend on neither. */
rgm_status rgm_replicates_run(rgm_context *context, const rgm_replicates *replicates,
                              void *records);

#endif
