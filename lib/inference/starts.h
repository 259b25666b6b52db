/* Where the runs of a chain null begin, and whether that still shows in their samples.
 *
 * Besag and Clifford (1989) run a reversible chain from the observed graph to a start, and from
 * that start to each sample. Under the null the observed graph is then exchangeable with the
 * samples, even if the chain has not mixed, and the samples need nothing from each other.
 *
 * But a single start cannot reveal that it is far from typical. So the scheme is taken a level
 * further: the observed graph leads to its start, that leads to a root, and the root to the other
 * starts. The observed graph is a leaf of this tree at a uniform place, so p is as exact, and the
 * starts can be compared.
 *
 * The samples of the plain swap chain all come from one start, as doc/seeds.md promises. So they
 * are compared with a few further samples, the *checks*, which come from starts of their own and do
 * not enter any p-value. */
#ifndef RGM_INFERENCE_STARTS_H
#define RGM_INFERENCE_STARTS_H

#include "inference/null_model.h"
#include "inference/significance.h"

enum {
    RGM_MOST_STARTS = 8,
    /* The check samples of a null with one start. Fewer would miss a shift of two sd, and these
     * cost 3% of a test. */
    RGM_CHECK_STARTS = 4,
    RGM_CHECKS_PER_START = 6
};

/* A zeroed struct is safe to clear. */
typedef struct {
    uint32_t count;
    rgm_graph *graphs[RGM_MOST_STARTS];
    uint64_t samples;
    uint64_t observed_leaf; /* The samples are the other leaves, in order. */
} rgm_starts;

#define RGM_STARTS(name) __attribute__((cleanup(rgm_starts_clear))) rgm_starts name = {0}

void rgm_starts_clear(rgm_starts *starts);

/* How many runs rgm_make_starts() takes. */
uint32_t rgm_start_runs(const rgm_null *null);

/* Runs the chain to make the starts. A null that is not a chain gets none. */
rgm_status rgm_make_starts(rgm_context *context, const rgm_null *null, rgm_starts *starts);

/* The start of a sample. The checks are numbered after the samples, and so are their starts. */
uint32_t rgm_start_of(const rgm_starts *starts, uint64_t sample);

/* Whether no column's mean depends on the start by more than chance explains. `checks` further rows
 * follow the samples in `measured`. */
rgm_status rgm_starts_agree(rgm_context *context, const rgm_starts *starts,
                            const rgm_measurements *measured, uint64_t checks,
                            const rgm_significance *scores, bool *agree);

#endif
