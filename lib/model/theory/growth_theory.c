/* Follows the rate equations of Krapivsky, Redner and Leyvraz (2000): the expected number of nodes
 * of each degree, as each node arrives. They take the total weight to be its expected value. */
#include "model/theory/growth_theory.h"

#include "core/pace.h"

#include <math.h>

enum {
    /* The time grows as the square of the steps: this takes a tenth of a second at worst. */
    MOST_STEPS = 8192,
    /* The limit holds once the graph has this many times m nodes, so that the first clique is a
     * small part of it. */
    NODES_PER_PICK = 100,
    /* Above exponent 1 a few hubs take nearly all the edges, but only as fast as n^(exponent - 1)
     * grows. The limit holds once that is this many times m. */
    TAKEOVER = 50
};

/* Fewer nodes of one degree than this are dropped, which keeps the range of degrees short. */
static const double NO_NODES = 1e-12;

typedef struct {
    double *nodes; /* By degree. */
    double *weights;
    uint64_t end; /* Past the greatest degree that occurs. */
} population;

/* The factor that makes weights the chances of `picks` distinct picks. No chance may pass 1, so
 * what the heaviest nodes cannot take goes to the others. */
static double chance_per_weight(const population *all, double picks)
{
    double factor = 0;
    for (double capped_before = -1;;) {
        double capped = 0;
        double weight = 0;
        for (uint64_t degree = 0; degree < all->end; degree++) {
            bool is_capped = factor * all->weights[degree] >= 1;
            capped += is_capped ? all->nodes[degree] : 0;
            weight += is_capped ? 0 : all->nodes[degree] * all->weights[degree];
        }
        if (capped <= capped_before + 1e-3 || weight <= 0) {
            return factor;
        }
        capped_before = capped;
        factor = fmax((picks - capped) / weight, factor);
    }
}

static void pick(population *all, double picks)
{
    double factor = chance_per_weight(all, picks);
    for (uint64_t degree = all->end; degree-- > 0;) {
        double promoted = all->nodes[degree] * fmin(factor * all->weights[degree], 1);
        promoted = promoted < NO_NODES ? 0 : promoted;
        all->nodes[degree] -= promoted;
        all->nodes[degree + 1] += promoted;
    }
    all->end += all->nodes[all->end] > 0;
}

static uint64_t clique_size(uint64_t n, rgm_growth_law law)
{
    return law.from_one_node ? 1 : rgm_min(n, law.m + 1);
}

static rgm_status grow(rgm_context *context, const rgm_model *model, rgm_growth_law law,
                       population *all)
{
    uint64_t clique = clique_size(model->n, law);
    for (uint64_t node = 0; node < clique; node++) {
        all->nodes[law.by_in_degree ? node : clique - 1]++;
    }
    all->end = clique;
    /* Independent picks may repeat, so they are made one at a time. */
    uint64_t rounds = model->flags & RGM_MULTI ? law.m : 1;
    uint64_t spent = 0;
    for (uint64_t node = clique; node < model->n; node++) {
        for (uint64_t round = 0; round < rounds; round++) {
            RGM_TRY(rgm_spend(context, &spent, all->end));
            pick(all, (double)law.m / (double)rounds);
        }
        all->nodes[law.by_in_degree ? 0 : law.m]++;
    }
    return RGM_OK;
}

static bool limit_holds(uint64_t n, rgm_growth_law law)
{
    /* A large a hides the degrees for longer. */
    double lead = pow((double)n, law.exponent - 1) / (1 + fmax(law.a, 0));
    return n / NODES_PER_PICK >= law.m && (law.exponent <= 1 || lead >= TAKEOVER * (double)law.m);
}

/* When several distinct picks go by steep weights, the equations take the first clique's nodes to
 * be picked more surely than they are. The bounds come from simulation. */
static bool overrates_clique(const rgm_model *model, rgm_growth_law law)
{
    return law.exponent > 2 && law.m > 3 && !law.by_in_degree && !(model->flags & RGM_MULTI) &&
           model->n > law.m + 1 && model->n / NODES_PER_PICK < law.m;
}

rgm_status rgm_put_growth_degrees(rgm_context *context, const rgm_model *model, rgm_growth_law law,
                                  const rgm_theory_options *options, rgm_result *result,
                                  bool *use_limit)
{
    const char *table = law.by_in_degree ? "in_degrees" : "degrees";
    double steps = (double)model->n * (model->flags & RGM_MULTI ? fmax((double)law.m, 1) : 1);
    *use_limit = steps > MOST_STEPS && limit_holds(model->n, law);
    if (steps > MOST_STEPS || overrates_clique(model, law)) {
        if (!*use_limit) {
            rgm_note_no_table(result, table, "the graph is still far from its limit");
        }
        return RGM_OK;
    }
    RGM_POOL(pool);
    uint64_t room = (uint64_t)steps + 2;
    population all = {rgm_pool_zeroed(context, &pool, room, sizeof(double)),
                      rgm_pool_zeroed(context, &pool, room, sizeof(double))};
    RGM_TRY(pool.status);
    uint64_t first = law.by_in_degree ? 0 : rgm_min(law.m, model->n - 1);
    for (uint64_t degree = first; degree < room; degree++) {
        all.weights[degree] = pow((double)degree, law.exponent) + law.a;
    }
    RGM_TRY(grow(context, model, law, &all));
    rgm_exactness kind = model->n == clique_size(model->n, law) ? RGM_EXACT : RGM_ASYMPTOTIC;
    for (uint64_t degree = first; degree < all.end && degree - first < options->rows; degree++) {
        rgm_put_degree_row(result, table, kind, degree, all.nodes[degree] / (double)model->n);
    }
    return RGM_OK;
}

void rgm_put_growth_out_degrees(rgm_result *result, uint64_t n, rgm_growth_law law,
                                const rgm_theory_options *options)
{
    uint64_t most = law.from_one_node && n > 1 ? law.m : rgm_min(law.m, n - 1);
    uint64_t with_fewer = law.from_one_node ? rgm_min(most, 1) : most;
    for (uint64_t degree = 0; degree < rgm_min(with_fewer, options->rows - 1); degree++) {
        rgm_put_degree_row(result, "degrees", RGM_EXACT, degree, 1 / (double)n);
    }
    rgm_put_degree_row(result, "degrees", RGM_EXACT, most, (double)(n - with_fewer) / (double)n);
}
