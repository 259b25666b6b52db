/* Closed forms of the two-mode models. The table `degrees` is for a uniform node of either mode. */
#include "core/pace.h"
#include "model/kernels/weight_law.h"
#include "model/laws/two_mode.h"
#include "model/theory/node_kinds.h"
#include "numeric/special.h"

#include <math.h>

static uint64_t mode_size(const rgm_model *model, int mode)
{
    return model->arguments[mode ? RGM_TWO_MODE_N2 : RGM_TWO_MODE_N1].integer;
}

/* The probability that exactly `edges` of `pairs` given pairs are edges. */
static double probability_among(const rgm_model *model, uint64_t pairs, uint64_t edges)
{
    const rgm_argument *p = &model->arguments[RGM_TWO_MODE_P];
    return exp(p->given
                   ? rgm_log_binomial_probability(edges, pairs, p->real)
                   : rgm_log_hypergeometric(edges, pairs, mode_size(model, 0) * mode_size(model, 1),
                                            model->arguments[RGM_TWO_MODE_M].integer));
}

static double degree_probability(const void *user, uint64_t degree)
{
    const rgm_model *model = user;
    double nodes = 0;
    for (int mode = 0; mode < 2; mode++) {
        if (mode_size(model, mode) > 0 && degree <= mode_size(model, !mode)) {
            nodes += (double)mode_size(model, mode) *
                     probability_among(model, mode_size(model, !mode), degree);
        }
    }
    return nodes / (double)model->n;
}

/* One pair is an edge with chance p, and two are with chance `both`. */
static rgm_node_kind uniform_kind(double nodes, double partners, double p, double both)
{
    return (rgm_node_kind){nodes, partners * p,
                           partners * (p * (1 - p) + (partners - 1) * (both - p * p))};
}

rgm_status rgm_two_mode_theory(rgm_context *context, const rgm_model *model,
                               const rgm_theory_options *options, rgm_result *result)
{
    double n1 = (double)mode_size(model, 0);
    double n2 = (double)mode_size(model, 1);
    double p = model->expected_edges / fmax(1, n1 * n2);
    double squares = n1 * (n1 - 1) / 2 * n2 * (n2 - 1) / 2;
    rgm_put_figure(result, "edges_sd", RGM_EXACT,
                   model->arguments[RGM_TWO_MODE_P].given ? sqrt(model->expected_edges * (1 - p))
                                                          : 0);
    if (options->flags & RGM_THEORY_PAIR) {
        const uint8_t *modes = model->nodes->modes;
        rgm_put_figure(result, "edge_probability", RGM_EXACT,
                       modes[options->source] != modes[options->target] ? p : 0);
    }
    rgm_put_figure(result, "isolated_nodes", RGM_EXACT,
                   (double)model->n * degree_probability(model, 0));
    double both = n1 * n2 >= 2 ? probability_among(model, 2, 2) : 0;
    rgm_node_kind kinds[] = {uniform_kind(n1, n2, p, both), uniform_kind(n2, n1, p, both)};
    rgm_put_clustering(result, RGM_EXACT, (rgm_node_kinds){kinds, 2}, 0);
    rgm_put_figure(result, "four_cycles", RGM_EXACT,
                   squares > 0 ? squares * probability_among(model, 4, 4) : 0);
    rgm_degree_law law = rgm_bell_law(fmin(n1, n2) * p, sqrt(fmin(n1, n2) * p * (1 - p)));
    law.last = rgm_bell_law(fmax(n1, n2) * p, sqrt(fmax(n1, n2) * p * (1 - p))).last;
    return rgm_put_degree_law(context, result, "degrees", RGM_EXACT, law, degree_probability, model,
                              options);
}

rgm_status rgm_two_mode_degrees_theory(rgm_context *context, const rgm_model *model,
                                       const rgm_theory_options *options, rgm_result *result)
{
    RGM_POOL(pool);
    uint32_t *nodes_of_degree = rgm_pool_zeroed(context, &pool, model->n, sizeof *nodes_of_degree);
    RGM_TRY(pool.status);
    for (int mode = 0; mode < 2; mode++) {
        const rgm_argument *degrees = &model->arguments[RGM_TWO_MODE_DEGREES + mode];
        RGM_FOR_POLLED (context, node, degrees->length) {
            nodes_of_degree[degrees->integers[node]]++;
        }
    }
    rgm_put_figure(result, "edges_sd", RGM_EXACT, 0);
    rgm_put_figure(result, "isolated_nodes", RGM_EXACT, nodes_of_degree[0]);
    rgm_put_figure(result, "triangles", RGM_EXACT, 0);
    uint64_t rows = 0;
    RGM_FOR_POLLED (context, degree, model->n) {
        if (nodes_of_degree[degree] > 0 && rows++ < options->rows) {
            rgm_put_degree_row(result, "degrees", RGM_EXACT, degree,
                               nodes_of_degree[degree] / (double)model->n);
        }
    }
    return RGM_OK;
}

static rgm_node_kind kind_of(const rgm_weight_law *law, rgm_weight_point own,
                             rgm_weight_summary partners)
{
    rgm_node_kind kind = {.nodes = own.nodes};
    for (size_t i = 0; i < partners.count; i++) {
        rgm_add_partners(&kind, partners.points[i].nodes,
                         law->link(own.weight, partners.points[i].weight, 0));
    }
    return kind;
}

rgm_status rgm_two_mode_beta_theory(rgm_context *context, const rgm_model *model,
                                    const rgm_theory_options *options, rgm_result *result)
{
    const rgm_weight_law *law = model->state;
    const rgm_weight_classes *sides[] = {&law->out, &law->in};
    RGM_POOL(pool);
    rgm_weight_summary summaries[2];
    RGM_TRY(rgm_summarise_weights(context, &pool, sides[0], &summaries[0]));
    RGM_TRY(rgm_summarise_weights(context, &pool, sides[1], &summaries[1]));
    /* The first kind is the nodes of weight 0, which are in no class. */
    size_t room =
        1 + rgm_max(summaries[0].count + summaries[1].count, sides[0]->count + sides[1]->count);
    rgm_node_kinds all = {rgm_pool_array(context, &pool, room, sizeof *all.kinds), 1};
    RGM_TRY(pool.status);
    all.kinds[0] = (rgm_node_kind){.nodes = (double)model->n};
    for (int mode = 0; mode < 2; mode++) {
        for (size_t i = 0; i < summaries[mode].count; i++) {
            all.kinds[all.count++] = kind_of(law, summaries[mode].points[i], summaries[!mode]);
            all.kinds[0].nodes -= summaries[mode].points[i].nodes;
            RGM_TRY(rgm_poll(context));
        }
    }
    rgm_put_figure(result, "edges_sd", RGM_EXACT, sqrt(fmax(0, rgm_sum_kinds(all).variance / 2)));
    rgm_put_clustering(result, RGM_EXACT, all, 0);
    if (options->flags & RGM_THEORY_PAIR) {
        rgm_node u = rgm_place_of(model, options->source);
        rgm_node v = rgm_place_of(model, options->target);
        rgm_put_figure(result, "edge_probability", RGM_EXACT,
                       law->tiling.probability(&law->tiling, u < v ? u : v, u < v ? v : u));
    }
    all.count = 1; /* The table of degrees needs finer kinds: one for each class of weights. */
    all.kinds[0] = (rgm_node_kind){.nodes = (double)model->n};
    for (int mode = 0; mode < 2; mode++) {
        for (size_t i = 0; i < sides[mode]->count; i++) {
            const rgm_weight_class *class = &sides[mode]->classes[i];
            rgm_weight_point own = {fmin(class->sum / class->count, class->most), class->count};
            all.kinds[all.count++] = kind_of(law, own, summaries[!mode]);
            all.kinds[0].nodes -= own.nodes;
            RGM_TRY(rgm_poll(context));
        }
    }
    return rgm_put_degree_mixture(context, result, "degrees", all, options);
}
