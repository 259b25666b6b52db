#include "model/theory/node_kinds.h"

#include "core/pace.h"
#include "numeric/special.h"

#include <math.h>

/* Added before rounding a shift down, so that rounding error cannot take a whole number to the one
 * below. */
#define SHIFT_ROUNDING 1e-4

enum {
    /* Summing the triangles over k kinds takes k^3 / 6 steps. */
    MOST_KINDS_FOR_TRIANGLES = 1200,
    FEWEST_NODES_FOR_SD = 10,
    /* A table that has to be thinned out ends at this multiple of the mean degree. */
    WIDEST_IN_MEANS = 4
};

rgm_node_kind rgm_sum_kinds(rgm_node_kinds all)
{
    rgm_node_kind sums = {0};
    for (const rgm_node_kind *kind = all.kinds; kind < all.kinds + all.count; kind++) {
        sums.nodes += kind->nodes;
        sums.mean += kind->nodes * kind->mean;
        sums.variance += kind->nodes * kind->variance;
    }
    return sums;
}

rgm_status rgm_expected_triangles(rgm_context *context, rgm_node_kinds all,
                                  rgm_kind_probability probability, const void *user,
                                  double *triangles)
{
    *triangles = NAN;
    if (all.count > MOST_KINDS_FOR_TRIANGLES) {
        return RGM_OK;
    }
    RGM_POOL(pool);
    double *matrix = rgm_pool_array(context, &pool, all.count * all.count, sizeof *matrix);
    RGM_TRY(pool.status);
    *triangles = 0;
    for (size_t r = 0; r < all.count; r++) {
        RGM_TRY(rgm_poll(context));
        double *row = matrix + r * all.count;
        double own = probability(user, r, r);
        double nodes = all.kinds[r].nodes;
        *triangles += nodes * (nodes - 1) * (nodes - 2) / 6 * own * own * own;
        for (size_t s = 0; s < r; s++) {
            const double *other = matrix + s * all.count;
            row[s] = probability(user, r, s);
            double thirds = row[s] * ((nodes - 1) * own + (all.kinds[s].nodes - 1) * other[s]) / 2;
            for (size_t t = 0; t < s; t++) {
                thirds += all.kinds[t].nodes * row[t] * other[t];
            }
            *triangles += nodes * all.kinds[s].nodes * row[s] * thirds;
        }
        row[r] = own;
    }
    return RGM_OK;
}

void rgm_put_clustering(rgm_result *result, rgm_exactness exactness, rgm_node_kinds all,
                        double triangles)
{
    rgm_node_kind sums = rgm_sum_kinds(all);
    double mean = sums.mean / sums.nodes;
    double squares = sums.variance;
    for (const rgm_node_kind *kind = all.kinds; kind < all.kinds + all.count; kind++) {
        squares += kind->nodes * (kind->mean - mean) * (kind->mean - mean);
    }
    /* The sd of a uniform node's degree, which a graph's own sd nears only as n grows. */
    rgm_put_limit(result, "degree_sd", sqrt(fmax(squares, 0) / sums.nodes),
                  sums.nodes >= FEWEST_NODES_FOR_SD &&
                      (squares >= FEWEST_NODES_FOR_SD || squares <= 0),
                  "more nodes, or more edges that may differ");
    if (isnan(triangles)) {
        rgm_put_note(result, "There are too many kinds of node to sum the expected triangles.");
        return;
    }
    double two_paths = (squares + sums.mean * (mean - 1)) / 2;
    rgm_put_figure(result, "triangles", exactness, fmax(triangles, 0));
    rgm_put_transitivity(result, fmax(triangles, 0), two_paths);
}

static double shifted_binomial(const rgm_node_kind *kind, uint64_t degree)
{
    double random_part = kind->skew > 0 ? kind->variance / kind->skew * kind->variance : 0;
    double shift = fmax(floor(kind->mean - random_part + SHIFT_ROUNDING), 0);
    if ((double)degree < shift) {
        return 0;
    }
    double mean = fmax(kind->mean - shift, 0);
    double p = 1 - kind->variance / mean;
    double trials = fmax(p > 0 ? fmin(round(mean / p), UINT32_MAX) : UINT32_MAX, ceil(mean));
    return exp(rgm_log_binomial_probability(degree - (uint64_t)shift, (uint64_t)trials,
                                            mean / fmax(trials, 1)));
}

typedef struct {
    rgm_node_kinds all;
    rgm_context *context;
    rgm_status *status; /* Once this is an error, the remaining rows return at once. */
} mixture;

static double mixture_probability(const void *user, uint64_t degree)
{
    const mixture *self = user;
    const rgm_node_kinds *all = &self->all;
    uint64_t spent = 0;
    double nodes = 0;
    double sum = 0;
    double each = 0;
    for (const rgm_node_kind *kind = all->kinds; kind < all->kinds + all->count; kind++) {
        if (*self->status != RGM_OK) {
            return 0;
        }
        *self->status = rgm_spend(self->context, &spent, 1);
        bool as_before = kind > all->kinds && kind->mean == kind[-1].mean &&
                         kind->variance == kind[-1].variance && kind->skew == kind[-1].skew;
        each = as_before ? each : shifted_binomial(kind, degree);
        nodes += kind->nodes;
        sum += kind->nodes * each;
    }
    return sum / nodes;
}

rgm_status rgm_put_degree_mixture(rgm_context *context, rgm_result *result, const char *table,
                                  rgm_node_kinds all, const rgm_theory_options *options)
{
    rgm_node_kind sums = rgm_sum_kinds(all);
    rgm_degree_law law = {.first = UINT64_MAX};
    RGM_FOR_POLLED (context, i, all.count) {
        const rgm_node_kind *kind = &all.kinds[i];
        rgm_degree_law own = rgm_bell_law(fmax(kind->mean, 0), sqrt(fmax(kind->variance, 0)));
        if (kind->nodes > 0) {
            law.first = rgm_min(law.first, own.first);
            law.last = rgm_max(law.last, own.last);
        }
    }
    double mean = sums.mean / sums.nodes;
    law.is_bell = 2 * mean > (double)options->rows;
    law.last = rgm_min(law.last, (uint64_t)(law.is_bell ? WIDEST_IN_MEANS * mean : sums.nodes - 1));
    law.last = rgm_max(law.last, law.first);
    rgm_status status = RGM_OK;
    RGM_TRY(rgm_put_degree_law(context, result, table, RGM_ASYMPTOTIC, law, mixture_probability,
                               &(mixture){all, context, &status}, options));
    return status;
}
