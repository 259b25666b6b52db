/* Each rank computes an even share of a batch, and then sends it to all the others. */
#include "job.h"

typedef struct {
    uint64_t first;
    uint64_t count;
} share;

/* The first ranks take the samples that are left over, so rank 0's share is the largest. */
static share share_of(const rgm_batch *batch, int rank)
{
    uint64_t each = rgm_batch_sample_count(batch) / (uint64_t)job_size();
    uint64_t left = rgm_batch_sample_count(batch) % (uint64_t)job_size();
    uint64_t index = (uint64_t)rank;
    return (share){each * index + (index < left ? index : left), each + (index < left)};
}

rgm_status share_samples(void *user, rgm_context *context, rgm_batch *batch)
{
    (void)user;
    size_t record_size = rgm_batch_record_size(batch);
    share mine = share_of(batch, job_rank());
    const void *computed = NULL;
    char *received = malloc(share_of(batch, 0).count * record_size + 1);
    rgm_status status = received
                            ? rgm_batch_compute(context, batch, mine.first, mine.count, &computed)
                            : RGM_ERROR_MEMORY;
    if (!all_succeeded(status == RGM_OK, rgm_batch_sample_count(batch) * record_size)) {
        free(received);
        return status == RGM_OK ? RGM_ERROR_CANCELLED : status;
    }
    for (int rank = 0; rank < job_size(); rank++) {
        share theirs = share_of(batch, rank);
        bool sending = rank == job_rank();
        broadcast(sending ? (void *)computed : received, theirs.count * record_size, rank);
        if (!sending && status == RGM_OK) {
            status = rgm_batch_merge(context, batch, theirs.first, theirs.count, received);
        }
    }
    free(received);
    return status;
}
