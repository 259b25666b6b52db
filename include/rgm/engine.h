/** @file
 * Spreads the samples of a null test, a comparison or a bootstrap over several processes.
 *
 * Every process makes the same call, from a context with the same seed and an engine. When the
 * call comes to a batch of independent samples, it hands the batch to the engine. The engine
 * computes a range of them, exchanges the bytes with the other processes, and merges their ranges.
 * Every process then finishes the call with exactly the result that one process gives alone.
 */
#ifndef RGM_ENGINE_H
#define RGM_ENGINE_H

#include <rgm/base.h>

RGM_BEGIN_DECLARATIONS

/** A batch of independent samples. Valid until the engine returns. */
typedef struct rgm_batch rgm_batch;

/** Computes or merges every sample of @p batch, on the calling thread, and returns ::RGM_OK or the
 * status that the call should fail with. It may use @p context for rgm_batch calls alone. */
typedef rgm_status (*rgm_engine)(void *user, rgm_context *context, rgm_batch *batch);

/** Sets the context's engine. NULL restores the default, which computes every sample here. */
RGM_API rgm_status rgm_context_set_engine(rgm_context *context, rgm_engine engine, void *user);

/** The number of samples in the batch. */
RGM_API uint64_t rgm_batch_sample_count(const rgm_batch *batch);

/** The size of one sample's record, in bytes. */
RGM_API size_t rgm_batch_record_size(const rgm_batch *batch);

/** Computes @p count samples from number @p first, on the context's threads, and keeps them.
 * @p records then points at their bytes, which the batch owns. */
RGM_API rgm_status rgm_batch_compute(rgm_context *context, rgm_batch *batch, uint64_t first,
                                     uint64_t count, const void **records);

/** Copies in the @p records of @p count samples from number @p first, as rgm_batch_compute() gave
 * them to another process with the same release and byte order. */
RGM_API rgm_status rgm_batch_merge(rgm_context *context, rgm_batch *batch, uint64_t first,
                                   uint64_t count, const void *records);

RGM_END_DECLARATIONS

#endif
