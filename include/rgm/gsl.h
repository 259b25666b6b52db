/** @file
 * Drives a context from the caller's own GSL generator. rgm.h does not include this header.
 */
#ifndef RGM_GSL_H
#define RGM_GSL_H

#include <gsl/gsl_rng.h>
#include <rgm/base.h>

RGM_BEGIN_DECLARATIONS

/** Makes a context that draws from @p rng, which may be of any type and must outlive it. Each
 * random operation takes one 128-bit key from @p rng, on the calling thread. Returns NULL when out
 * of memory, or when @p rng is NULL or has only one value. */
RGM_API rgm_context *rgm_context_from_gsl(gsl_rng *rng);

RGM_END_DECLARATIONS

#endif
