/* With L(f) the expected links at f times the rates, the sum of p(1-p) is L(2) - L(1), and that of
 * p(1-p)^2 is L(3) - L(2). */
#include "model/theory/group_theory.h"

#include "core/pace.h"
#include "model/theory/node_kinds.h"

#include <math.h>

enum {
    CUMULANTS = 3,
    /* For the table of degrees, nodes are pooled by the root of their mean degree, in steps of one
     * over this. A step is then a small part of a standard deviation. */
    BINS_PER_ROOT = 16
};

/* The degree tables are left out if nodes times groups is above this, since they would take many
 * seconds. */
#define MOST_DEGREE_WORK 3e7

static double most_of(const double *values, size_t count)
{
    double most = 0;
    for (size_t i = 0; i < count; i++) {
        most = values[i] > most ? values[i] : most;
    }
    return most;
}

/* The most by which any share is multiplied. */
static rgm_status find_most_rate(rgm_context *context, rgm_pool *pool, const rgm_group_law *law,
                                 double *most_rate, double *heaviest)
{
    double *tops = rgm_pool_zeroed(context, pool, law->groups, sizeof *tops);
    RGM_TRY(pool->status);
    *most_rate = *heaviest = 0;
    uint64_t spent = 0;
    for (size_t r = 0; r < law->groups; r++) {
        for (int side = 0; side < 1 + law->directed; side++) {
            tops[r] =
                fmax(tops[r], most_of(law->shares[side] + law->starts[r], rgm_group_size(law, r)));
        }
        *heaviest = law->outer_rates ? 0 : fmax(*heaviest, tops[r] * law->masses[r]);
        RGM_TRY(rgm_spend(context, &spent, 1 + (uint64_t)rgm_group_size(law, r)));
    }
    for (size_t r = 0; r < law->groups; r++) {
        double outer = law->outer_rates ? 0 : law->outer_scale * law->masses[r] * *heaviest;
        *most_rate = fmax(*most_rate, fmax(law->inner_rates[r] * tops[r], outer));
        for (size_t s = 0; s < law->groups && law->outer_rates; s++) {
            *most_rate = fmax(*most_rate, rgm_group_rate(law, r, s) * fmax(tops[r], tops[s]));
        }
        RGM_TRY(rgm_spend(context, &spent, law->outer_rates ? law->groups : 1));
    }
    return RGM_OK;
}

static rgm_status init_all(rgm_context *context, rgm_pool *pool, const rgm_group_law *law,
                           double most_rate, rgm_weight_set *all)
{
    rgm_node n = law->starts[law->groups];
    double *weights = rgm_pool_array(context, pool, n, sizeof *weights);
    RGM_TRY(pool->status);
    size_t group = 0;
    RGM_FOR_POLLED (context, place, n) {
        while (place == law->starts[group + 1]) {
            group++;
        }
        weights[place] = law->shares[0][place] * law->masses[group];
    }
    return rgm_weight_set_init(context, pool, weights, NULL, n, most_rate, all);
}

rgm_status rgm_group_sets_init(rgm_context *context, rgm_pool *pool, const rgm_group_law *law,
                               double headroom, rgm_group_sets *sets)
{
    double most_rate;
    double heaviest;
    RGM_TRY(find_most_rate(context, pool, law, &most_rate, &heaviest));
    int sides = law->shares[0] == law->shares[1] ? 1 : 2;
    rgm_node n = law->starts[law->groups];
    double *products = rgm_pool_array(context, pool, n, sizeof *products);
    sets->selves =
        rgm_pool_array(context, pool, law->groups * (uint64_t)(sides + 1), sizeof *sets->selves);
    RGM_TRY(pool->status);
    sets->sides[0] = sets->selves + law->groups;
    sets->sides[1] = sets->selves + (size_t)sides * law->groups;
    RGM_FOR_POLLED (context, place, n) {
        products[place] = law->shares[0][place] * law->shares[1][place];
    }
    uint64_t spent = 0;
    for (size_t r = 0; r < law->groups; r++) {
        rgm_node size = rgm_group_size(law, r);
        for (int side = 0; side < sides; side++) {
            RGM_TRY(rgm_weight_set_init(context, pool, law->shares[side] + law->starts[r], NULL,
                                        size, headroom * most_rate, &sets->sides[side][r]));
        }
        RGM_TRY(rgm_weight_set_init(context, pool, products + law->starts[r], NULL, size,
                                    headroom * law->inner_rates[r], &sets->selves[r]));
        RGM_TRY(rgm_spend(context, &spent, 64 + 4 * (uint64_t)size));
    }
    if (law->outer_rates) {
        return RGM_OK;
    }
    return init_all(context, pool, law, headroom * law->outer_scale * heaviest, &sets->all);
}

rgm_links rgm_inner_links(const rgm_group_law *law, const rgm_group_sets *sets, size_t group,
                          double rate)
{
    double share = law->directed ? 1 : 0.5;
    rgm_links sum = {0};
    if (rgm_group_size(law, group) > 1) {
        rgm_add_links(&sum, share,
                      rgm_links_between(&sets->sides[0][group], &sets->sides[1][group], rate));
        rgm_add_links(&sum, -share, rgm_links_to(&sets->selves[group], rate));
    }
    return sum;
}

rgm_status rgm_outer_links(rgm_context *context, const rgm_group_law *law,
                           const rgm_group_sets *sets, double factor, rgm_links *links)
{
    *links = (rgm_links){0};
    if (!law->outer_rates) {
        double scale = factor * law->outer_scale;
        rgm_add_links(links, 0.5, rgm_links_between(&sets->all, &sets->all, scale));
        for (size_t r = 0; r < law->groups; r++) {
            const rgm_weight_set *own = &sets->sides[0][r];
            double rate = scale * law->masses[r] * law->masses[r];
            rgm_add_links(links, -0.5, rgm_links_between(own, own, rate));
            if (r % 64 == 0) {
                RGM_TRY(rgm_poll(context));
            }
        }
        return RGM_OK;
    }
    for (uint32_t r = 0; r < law->groups; r++) {
        for (size_t s = rgm_first_outer_group(law, r); s < law->groups; s++) {
            double rate = s == r ? 0 : factor * rgm_group_rate(law, r, s);
            if (rate > 0) {
                rgm_add_links(links, 1,
                              rgm_links_between(&sets->sides[0][r], &sets->sides[1][s], rate));
            }
            if (s % 64 == 0) {
                RGM_TRY(rgm_poll(context));
            }
        }
    }
    return RGM_OK;
}

typedef struct {
    double all, outer;
} edge_sums;

static rgm_status sum_edges(rgm_context *context, const rgm_group_law *law,
                            const rgm_group_sets *sets, double factor, edge_sums *sums)
{
    rgm_links outer;
    RGM_TRY(rgm_outer_links(context, law, sets, factor, &outer));
    sums->all = sums->outer = fmax(outer.links, 0);
    for (size_t r = 0; r < law->groups; r++) {
        sums->all += fmax(rgm_inner_links(law, sets, r, factor * law->inner_rates[r]).links, 0);
        if (r % 64 == 0) {
            RGM_TRY(rgm_poll(context));
        }
    }
    return RGM_OK;
}

rgm_status rgm_expect_group_edges(rgm_context *context, const rgm_group_law *law, double *edges)
{
    RGM_POOL(pool);
    rgm_group_sets sets;
    edge_sums sums;
    RGM_TRY(rgm_group_sets_init(context, &pool, law, 1, &sets));
    RGM_TRY(sum_edges(context, law, &sets, 1, &sums));
    *edges = sums.all;
    return RGM_OK;
}

/* The expected degree on one side of the node at `place` in group r, at `factor` times the rates.
 */
static double expected_degree(const rgm_group_law *law, const rgm_group_sets *sets, int side,
                              size_t r, size_t place, double factor)
{
    double share = factor * law->shares[side][place];
    const rgm_weight_set *partners = sets->sides[1 - side];
    double inner = share * law->inner_rates[r];
    double degree =
        rgm_links_to(&partners[r], inner).links + expm1(-inner * law->shares[1 - side][place]);
    if (!law->outer_rates) {
        double rate = share * law->outer_scale * law->masses[r];
        return degree + rgm_links_to(&sets->all, rate).links -
               rgm_links_to(&partners[r], rate * law->masses[r]).links;
    }
    for (size_t s = 0; s < law->groups; s++) {
        double rate = s == r ? 0 : share * rgm_group_rate(law, side ? s : r, side ? r : s);
        degree += rate > 0 ? rgm_links_to(&partners[s], rate).links : 0;
    }
    return degree;
}

/* Each node is a kind of its own. */
static rgm_status find_kinds(rgm_context *context, const rgm_group_law *law,
                             const rgm_group_sets *sets, int side, rgm_node_kinds all)
{
    for (size_t place = 0; place < all.count; place++) {
        if (place % 16 == 0) {
            RGM_TRY(rgm_poll(context));
        }
        size_t group = rgm_group_at(law, place);
        double links[CUMULANTS];
        for (int i = 0; i < CUMULANTS; i++) {
            links[i] = expected_degree(law, sets, side, group, place, i + 1);
        }
        all.kinds[place] = (rgm_node_kind){1, fmax(links[0], 0), fmax(links[1] - links[0], 0),
                                           fmax(links[2] - links[1], 0)};
    }
    return RGM_OK;
}

static rgm_status put_degrees(rgm_context *context, rgm_node_kinds all, const char *table,
                              const rgm_theory_options *options, rgm_result *result)
{
    RGM_POOL(pool);
    size_t bins = (size_t)(BINS_PER_ROOT * sqrt((double)all.count)) + 1;
    rgm_node_kinds pooled = {rgm_pool_zeroed(context, &pool, bins, sizeof *pooled.kinds)};
    RGM_TRY(pool.status);
    RGM_FOR_POLLED (context, i, all.count) {
        rgm_node_kind *bin = &pooled.kinds[(size_t)(BINS_PER_ROOT * sqrt(all.kinds[i].mean))];
        bin->nodes++;
        bin->mean += all.kinds[i].mean;
        bin->variance += all.kinds[i].variance;
        bin->skew += all.kinds[i].skew;
    }
    for (size_t i = 0; i < bins; i++) {
        rgm_node_kind sum = pooled.kinds[i];
        if (sum.nodes > 0) {
            pooled.kinds[pooled.count++] = (rgm_node_kind){
                sum.nodes, sum.mean / sum.nodes, sum.variance / sum.nodes, sum.skew / sum.nodes};
        }
    }
    return rgm_put_degree_mixture(context, result, table, pooled, options);
}

static double place_probability(const void *user, size_t source, size_t target)
{
    const rgm_group_law *law = user;
    return -expm1(-rgm_group_rate(law, rgm_group_at(law, source), rgm_group_at(law, target)) *
                  law->shares[0][source] * law->shares[1][target]);
}

static size_t place_of(const rgm_group_law *law, rgm_node node)
{
    size_t place = 0;
    while (law->members[place] != node) {
        place++;
    }
    return place;
}

static rgm_status put_degree_forms(rgm_context *context, const rgm_model *model,
                                   const rgm_group_sets *sets, const rgm_theory_options *options,
                                   rgm_result *result)
{
    const rgm_group_law *law = model->state;
    if (law->outer_rates && (double)model->n * law->groups > MOST_DEGREE_WORK) {
        rgm_note_no_table(result, "degrees", "the nodes and blocks are too many to sum over");
        return RGM_OK;
    }
    RGM_POOL(pool);
    rgm_node_kinds all = {rgm_pool_array(context, &pool, model->n, sizeof *all.kinds), model->n};
    RGM_TRY(pool.status);
    for (int side = 0; side < 1 + law->directed; side++) {
        RGM_TRY(find_kinds(context, law, sets, side, all));
        RGM_TRY(put_degrees(context, all, side ? "in_degrees" : "degrees", options, result));
    }
    if (!law->directed) {
        double triangles;
        RGM_TRY(rgm_expected_triangles(context, all, place_probability, law, &triangles));
        rgm_put_clustering(result, RGM_EXACT, all, triangles);
    }
    return RGM_OK;
}

rgm_status rgm_group_theory(rgm_context *context, const rgm_model *model,
                            const rgm_theory_options *options, rgm_result *result)
{
    const rgm_group_law *law = model->state;
    RGM_POOL(pool);
    rgm_group_sets sets;
    edge_sums once;
    edge_sums twice;
    RGM_TRY(rgm_group_sets_init(context, &pool, law, CUMULANTS, &sets));
    RGM_TRY(sum_edges(context, law, &sets, 1, &once));
    RGM_TRY(sum_edges(context, law, &sets, 2, &twice));
    rgm_put_figure(result, "edges_sd", RGM_EXACT, sqrt(fmax(twice.all - once.all, 0)));
    rgm_put_figure(result, "edges_between_blocks", RGM_EXACT, once.outer);
    if (options->flags & RGM_THEORY_PAIR) {
        rgm_put_figure(
            result, "edge_probability", RGM_EXACT,
            place_probability(law, place_of(law, options->source), place_of(law, options->target)));
    }
    return put_degree_forms(context, model, &sets, options, result);
}
