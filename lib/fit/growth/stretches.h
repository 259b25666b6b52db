/* A long history cut into stretches, each summed by degree.
 *
 * Late in a history with no great hub, the candidates' total weight grows slowly and evenly, and a
 * pick takes little of it. The likelihood of a stretch then follows from a few sums of weights, in
 * time that grows with its distinct degrees and not with its arcs. */
#ifndef RGM_FIT_GROWTH_STRETCHES_H
#define RGM_FIT_GROWTH_STRETCHES_H

#include "fit/growth/history.h"
#include "numeric/special.h"

typedef struct {
    double weight, log_weight;
} rgm_degree_weight;

typedef struct {
    double log_likelihood;
    double error;  /* Its likely size, which is infinite if the sums do not apply. */
    double growth; /* Of the total weight. */
} rgm_stretch_estimate;

/* It ends where a time does. A step's place is the nodes and arcs that it sees, standardised over
 * the picks, and m is its number of picks. */
typedef struct {
    uint64_t first_step, step_count, first_arc;
    size_t first_tally, tally_count; /* No tallies if they would save little. */
    double picks, most_picks;
    double first_place, end_place, skew, kurtosis;
    double log_orders; /* The sum of ln m!. */
    double tilt;       /* Of place times m (m-1) / 2. */
    double crossings;  /* Of m (m-1) (m-3) / 8. */
} rgm_stretch;

typedef struct {
    size_t count, capacity;
    rgm_stretch *stretches;
    size_t tally_count, tally_capacity;
    struct rgm_degree_tally *tallies;
} rgm_stretches;

void rgm_stretches_clear(rgm_stretches *cut);

#define RGM_STRETCHES(name) __attribute__((cleanup(rgm_stretches_clear))) rgm_stretches name = {0}

rgm_status rgm_cut_history(rgm_context *context, const rgm_history *history, rgm_stretches *cut);

/* For a stretch with tallies, at whose start the candidates weigh `total`. */
rgm_stretch_estimate rgm_estimate_stretch(const rgm_stretches *cut, const rgm_stretch *stretch,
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
