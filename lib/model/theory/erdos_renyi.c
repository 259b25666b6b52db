/* Degrees leave out loops. Triangles, distances and components ignore direction too. */
#include "model/theory/erdos_renyi.h"

#include "graph/adjacency.h"
#include "numeric/solve.h"
#include "numeric/special.h"

#include <math.h>

enum {
    /* The exact probability of being connected takes n^3/6 steps. */
    MOST_NODES_FOR_EXACT_CONNECTION = 200
};

typedef struct {
    const rgm_model *model;
    const rgm_erdos_renyi *law;
    uint64_t pairs;
} pairs_view;

static double probability_among(const void *user, uint64_t edges)
{
    const pairs_view *view = user;
    return exp(view->law->log_probability_among(view->model, view->pairs, edges));
}

static rgm_degree_law bell_among(const pairs_view *view, uint64_t all_pairs, double *sd)
{
    double p = view->law->p;
    double pairs = (double)view->pairs;
    double others = (double)(all_pairs - view->pairs) / fmax((double)all_pairs - 1, 1);
    *sd = sqrt(pairs * p * (1 - p) * (view->law->independent ? 1 : others));
    rgm_degree_law bell = rgm_bell_law(pairs * p, *sd);
    bell.last = rgm_min(bell.last, view->pairs);
    bell.first = rgm_min(bell.first, bell.last);
    return bell;
}

static double expected_triangles(const rgm_model *model, const rgm_erdos_renyi *law)
{
    if (model->n < 3) {
        return 0;
    }
    double triples = exp(rgm_log_choose(model->n, 3));
    if (!(model->flags & RGM_DIRECTED)) {
        return triples * exp(law->log_probability_among(model, 3, 3));
    }
    /* Of the ways to place 3, 4, 5 or 6 arcs on three nodes, the share that joins every two. */
    static const double joins_all[] = {8.0 / 20, 12.0 / 15, 1, 1};
    double sum = 0;
    for (uint64_t arcs = 3; arcs <= 6; arcs++) {
        sum += joins_all[arcs - 3] * exp(law->log_probability_among(model, 6, arcs));
    }
    return triples * sum;
}

static double giant_equation(double share, void *mean_degree)
{
    return -expm1(-*(double *)mean_degree * share) / share - 1;
}

/* Explores from one node, a node a step. The graph is connected if the queue never runs dry. All
 * terms are positive, unlike those of Gilbert's recursion. */
static double probability_connected(uint64_t n, double joined)
{
    double unseen[MOST_NODES_FOR_EXACT_CONNECTION] = {0};
    double finds[MOST_NODES_FOR_EXACT_CONNECTION];
    unseen[n - 1] = 1;
    for (uint64_t explored = 1; explored < n; explored++) {
        finds[0] = 1;
        for (uint64_t count = 1; count <= n - explored; count++) {
            /* finds[j] is P(j of `count` nodes stay unseen), by Pascal's rule. */
            finds[count] = 0;
            for (uint64_t j = count; j > 0; j--) {
                finds[j] = finds[j] * joined + finds[j - 1] * (1 - joined);
            }
            finds[0] *= joined;
            double before = unseen[count];
            unseen[count] = 0;
            for (uint64_t j = 0; j <= count && j + explored < n; j++) {
                unseen[j] += before * finds[j];
            }
        }
    }
    return unseen[0];
}

/* Sums P(distance > d), taking the paths between two nodes as Poisson (Fronczak, Fronczak and
 * Holyst 2004). */
static double mean_distance(double n, double joined)
{
    double degree = (n - 1) * joined;
    double sum = 1;
    double paths = 0;
    double next_paths = degree * joined;
    while (paths < 40) {
        sum += (1 - joined) * exp(-paths);
        paths = next_paths;
        next_paths *= degree;
    }
    return sum;
}

static void put_phase(const rgm_model *model, const rgm_erdos_renyi *law, rgm_result *result)
{
    bool directed = model->flags & RGM_DIRECTED;
    uint64_t arcs_per_pair = directed ? 2 : 1;
    double n = (double)model->n;
    double joined = n < 2 ? 0 : -expm1(law->log_probability_among(model, arcs_per_pair, 0));
    double degree = (n - 1) * joined;
    double isolated = n * exp(law->log_probability_among(model, arcs_per_pair * (model->n - 1), 0));
    double window = 1 / cbrt(n);
    rgm_put_text(result, NULL, "regime",
                 joined > log(n) / n    ? "connected"
                 : degree >= 1 + window ? "supercritical"
                 : degree > 1 - window  ? "critical"
                                        : "subcritical");
    double giant = degree > 1 ? rgm_find_root(giant_equation, &degree, 1e-300, 1, 0) : 0;
    rgm_put_figure(result, "isolated_nodes", RGM_EXACT, isolated);
    rgm_put_figure(result, "transitivity", RGM_ASYMPTOTIC, joined);
    /* A node counts only if it has two neighbours or more. */
    rgm_put_figure(result, "mean_clustering", law->independent ? RGM_EXACT : RGM_ASYMPTOTIC,
                   n < 3 ? 0 : joined * rgm_beta_cdf(joined, 2, n - 2));
    if (degree >= 1 + window) {
        rgm_put_figure(result, "mean_distance", RGM_ASYMPTOTIC, mean_distance(n, joined));
    }
    rgm_put_figure(result, "giant_threshold", RGM_ASYMPTOTIC, 1 / n / (double)arcs_per_pair);
    rgm_put_figure(result, "connected_threshold", RGM_ASYMPTOTIC,
                   log(n) / n / (double)arcs_per_pair);
    rgm_put_figure(result, "largest_component_share", RGM_ASYMPTOTIC, giant);
    rgm_put_figure(result, "largest_component", RGM_ASYMPTOTIC, giant * n);
    if (law->independent && model->n <= MOST_NODES_FOR_EXACT_CONNECTION) {
        rgm_put_figure(result, "probability_connected", RGM_EXACT,
                       probability_connected(model->n, joined));
    } else {
        bool too_few = !law->independent && model->expected_edges < n - 1;
        rgm_put_figure(result, "probability_connected", RGM_ASYMPTOTIC,
                       n < 2     ? 1
                       : too_few ? 0
                                 : exp(-isolated));
    }
}

static rgm_status put_graph_probability(rgm_context *context, const pairs_view *all,
                                        const rgm_graph *graph, rgm_result *result)
{
    const rgm_adjacency *simple;
    RGM_TRY(rgm_graph_simple(context, graph, RGM_OUT, &simple));
    uint64_t distinct = simple->offsets[graph->n] / (graph->directed ? 1 : 2);
    if (all->model->flags & RGM_LOOPS) {
        RGM_POOL(pool);
        bool *has_loop = rgm_pool_zeroed(context, &pool, graph->n, sizeof *has_loop);
        RGM_TRY(pool.status);
        for (const rgm_node *edge = graph->ends; edge < graph->ends + 2 * graph->edges; edge += 2) {
            distinct += edge[0] == edge[1] && !has_loop[edge[0]];
            has_loop[edge[0]] |= edge[0] == edge[1];
        }
    }
    double log_probability = -INFINITY;
    if (distinct == graph->edges) {
        log_probability = all->law->log_probability_among(all->model, all->pairs, distinct) -
                          rgm_log_choose(all->pairs, distinct);
    }
    rgm_put_log_figure(result, "probability_graph", RGM_EXACT, log_probability);
    return RGM_OK;
}

rgm_status rgm_put_erdos_renyi(rgm_context *context, const rgm_model *model,
                               const rgm_erdos_renyi *law, const rgm_theory_options *options,
                               rgm_result *result)
{
    pairs_view all = {model, law, rgm_pair_count(model->n, model->flags)};
    pairs_view of_node = {model, law, model->n - 1};
    double edges_sd;
    double degree_sd;
    rgm_degree_law edge_counts = bell_among(&all, all.pairs, &edges_sd);
    rgm_degree_law degrees = bell_among(&of_node, all.pairs, &degree_sd);
    rgm_put_figure(result, "edges_sd", RGM_EXACT, edges_sd);
    rgm_put_figure(result, "edge_probability", RGM_EXACT, law->p);
    rgm_put_log_figure(result, "probability_complete", RGM_EXACT,
                       law->log_probability_among(model, all.pairs, all.pairs));
    if (options->flags & RGM_THEORY_EDGES) {
        rgm_put_log_figure(result, "probability_edges", RGM_EXACT,
                           law->log_probability_among(model, all.pairs, options->edges));
    }
    if (options->graph) {
        RGM_TRY(put_graph_probability(context, &all, options->graph, result));
    }
    rgm_put_figure(result, "triangles", RGM_EXACT, expected_triangles(model, law));
    put_phase(model, law, result);
    if (model->flags & RGM_LOOPS) {
        rgm_put_note(result,
                     "The mean degree counts loops, and the law of the degrees leaves them out.");
    }
    RGM_TRY(rgm_put_degree_law(context, result, "degrees", RGM_EXACT, degrees, probability_among,
                               &of_node, options));
    if (model->flags & RGM_DIRECTED) {
        RGM_TRY(rgm_put_degree_law(context, result, "in_degrees", RGM_EXACT, degrees,
                                   probability_among, &of_node, options));
    }
    return rgm_put_degree_law(context, result, "edge_counts", RGM_EXACT, edge_counts,
                              probability_among, &all, options);
}
