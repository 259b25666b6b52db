/* A long history cut into segments, each summed by degree.
 *
 * Late in a history with no great hub, the candidates' total weight grows slowly and evenly, and a
 * pick takes little of it. The likelihood of a segment then follows from a few sums of weights, in
 * time that grows with its distinct degrees and not with its arcs. */
#ifndef RGM_FIT_GROWTH_SEGMENTS_H
#define RGM_FIT_GROWTH_SEGMENTS_H

#include "fit/growth/history.h"
#include "numeric/special.h"

typedef struct {
    double weight, log_weight;
} rgm_degree_weight;

typedef struct {
    double log_likelihood;
    double error;  /* The likely error in that, or infinity if the sums do not apply. */
    double growth; /* How much the segment adds to the candidates' total weight. */
} rgm_segment_estimate;

/* Consecutive steps, ending with the last node of some time. A step's place is the number of nodes
 * and arcs before it, scaled to mean 0 and variance 1 over the segment's picks; m is its number of
 * picks. */
typedef struct {
    uint64_t first_step, step_count, first_arc;
    size_t first_tally, tally_count; /* No tallies if they would save little. */
    double picks, most_picks;
    double first_place, end_place, skew, kurtosis;
    double log_orders; /* The sum of ln m!. */
    double tilt;       /* The sum of place times m (m-1) / 2. */
    double crossings;  /* The sum of m (m-1) (m-3) / 8. */
} rgm_segment;

typedef struct {
    size_t count, capacity;
    rgm_segment *segments;
    size_t tally_count, tally_capacity;
    struct rgm_degree_tally *tallies;
} rgm_segments;

void rgm_segments_clear(rgm_segments *cut);

#define RGM_SEGMENTS(name) __attribute__((cleanup(rgm_segments_clear))) rgm_segments name = {0}

rgm_status rgm_cut_history(rgm_context *context, const rgm_history *history, rgm_segments *cut);

/* For a segment with tallies, at whose start the candidates weigh `total`. */
rgm_segment_estimate rgm_estimate_segment(const rgm_segments *cut, const rgm_segment *segment,
                                          const rgm_degree_weight *table, double total);

/* ln m!, the orders in which m picks can come. */
static inline double rgm_log_orders(uint32_t m)
{
    static const double few[] = {0,
                                 0,
                                 0.6931471805599453,
                                 1.791759469228055,
                                 3.1780538303479458,
                                 4.787491742782046,
                                 6.579251212010101,
                                 8.525161361065415,
                                 10.60460290274525,
                                 12.801827480081469,
                                 15.104412573075516,
                                 17.502307845873887,
                                 19.987214495661885,
                                 22.552163853123425,
                                 25.19122118273868,
                                 27.89927138384089};
    return m < RGM_COUNT_OF(few) ? few[m] : rgm_log_gamma(m + 1.0);
}

#endif
