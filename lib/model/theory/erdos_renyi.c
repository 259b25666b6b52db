/* Degrees leave out loops. Triangles, distances and components ignore direction too. */
#include "model/theory/erdos_renyi.h"

#include "core/pace.h"
#include "graph/adjacency.h"
#include "numeric/solve.h"
#include "numeric/special.h"

#include <math.h>

enum {
    /* The exact probability of being connected takes n^3/6 steps. */
    MOST_NODES_FOR_EXACT_CONNECTION = 200,
    MOST_TREE_SIZES = 1 << 14,
    /* With fewer, a fixed number of edges is too far from independent ones. */
    FEWEST_FIXED_EDGES = 30
};

/* Within this many widths of the critical window from the threshold, the largest component is
 * neither a tree nor the giant. */
static const double WINDOWS_FROM_THRESHOLD = 1.5;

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

/* The probability that G(n, joined) is connected, from the law of a breadth-first search: it is
 * connected if the queue never empties early. All terms are positive, unlike those of Gilbert's
 * recursion. */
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

/* The expected number of components that are trees of `size` nodes. */
static double expected_trees(uint64_t n, double joined, uint64_t size)
{
    double k = (double)size;
    double absent_pairs = k * ((double)n - k) + (k - 1) * (k - 2) / 2;
    return exp(rgm_log_choose(n, size) + (k - 2) * log(k) + (k - 1) * log(joined) +
               absent_pairs * log1p(-joined));
}

/* Below the threshold nearly every component is a tree, and the large ones are nearly Poisson in
 * number (Erdos and Renyi 1960). This sums P(largest >= size), from sizes too large to occur. */
static rgm_status largest_tree(rgm_context *context, uint64_t n, double joined, double *largest)
{
    uint64_t bound = 2;
    while (bound < n && (double)bound * expected_trees(n, joined, bound) > 1e-6) {
        bound = rgm_min(2 * bound, n);
    }
    /* The counts change slowly with the size, so a long range is summed in strides. */
    uint64_t stride = rgm_divide_up(bound, MOST_TREE_SIZES);
    double trees = 0;
    *largest = 1;
    RGM_FOR_POLLED (context, step, joined > 0 ? (rgm_min(bound, n) - 1) / stride : 0) {
        trees += (double)stride * expected_trees(n, joined, bound - step * stride);
        *largest -= (double)stride * expm1(-trees);
    }
    return RGM_OK;
}

/* `excess` is the mean degree's distance from 1, in widths of the critical window. */
static rgm_status put_largest_component(rgm_context *context, const rgm_model *model, double joined,
                                        double excess, rgm_result *result)
{
    double n = (double)model->n;
    double degree = (n - 1) * joined;
    double largest = NAN;
    if (excess >= WINDOWS_FROM_THRESHOLD) {
        largest = n * rgm_find_root(giant_equation, &degree, 1e-300, 1, 0);
    } else if (excess <= -WINDOWS_FROM_THRESHOLD) {
        RGM_TRY(largest_tree(context, model->n, joined, &largest));
    }
    static const char needs[] = "a mean degree further from 1, or more nodes";
    rgm_put_limit(result, "largest_component_share", largest / n, !isnan(largest), needs);
    rgm_put_limit(result, "largest_component", largest, !isnan(largest), needs);
    return RGM_OK;
}

static void put_connection(const rgm_model *model, const rgm_erdos_renyi *law, double joined,
                           double isolated, rgm_result *result)
{
    static const char name[] = "probability_connected";
    bool small = model->n <= MOST_NODES_FOR_EXACT_CONNECTION;
    if (law->independent && small) {
        rgm_put_figure(result, name, RGM_EXACT, probability_connected(model->n, joined));
    } else if (!law->independent &&
               (model->n < 2 || model->expected_edges + 1 < (double)model->n)) {
        rgm_put_figure(result, name, RGM_EXACT, model->n < 2);
    } else {
        /* The last obstacles are isolated nodes, whose number is nearly Poisson. */
        bool holds = !small || isolated <= 0.05;
        rgm_put_limit(result, name, exp(-isolated), holds, "more nodes, or more edges");
        if (holds && isolated > 1) {
            rgm_put_note(result, "%s is right to within 0.03, and not in proportion.", name);
        }
    }
}

static void put_clustering(const rgm_model *model, const rgm_erdos_renyi *law, double joined,
                           rgm_result *result)
{
    double n = (double)model->n;
    double two_paths = n * (n - 1) * (n - 2) / 2 * joined * joined;
    rgm_put_transitivity(result, two_paths * joined / 3, two_paths);
    /* A node counts only if it has two neighbours or more. */
    double clustering = n < 3 ? 0 : joined * rgm_beta_cdf(joined, 2, n - 2);
    if (law->independent) {
        rgm_put_figure(result, "mean_clustering", RGM_EXACT, clustering);
    } else {
        rgm_put_limit(result, "mean_clustering", clustering,
                      model->expected_edges >= FEWEST_FIXED_EDGES, "more edges");
    }
}

static rgm_status put_phase(rgm_context *context, const rgm_model *model,
                            const rgm_erdos_renyi *law, rgm_result *result)
{
    uint64_t arcs_per_pair = model->flags & RGM_DIRECTED ? 2 : 1;
    double n = (double)model->n;
    double joined = n < 2 ? 0 : -expm1(law->log_probability_among(model, arcs_per_pair, 0));
    double degree = (n - 1) * joined;
    double isolated = n * exp(law->log_probability_among(model, arcs_per_pair * (model->n - 1), 0));
    double excess = (degree - 1) * cbrt(n);
    rgm_put_text(result, NULL, "regime",
                 joined > log(n) / n ? "connected"
                 : excess >= 1       ? "supercritical"
                 : excess > -1       ? "critical"
                                     : "subcritical");
    rgm_put_figure(result, "isolated_nodes", RGM_EXACT, isolated);
    put_clustering(model, law, joined, result);
    bool paths_are_many = degree >= 3 || (degree >= 2 && n >= 1000);
    rgm_put_limit(result, "mean_distance", paths_are_many ? mean_distance(n, joined) : NAN,
                  paths_are_many, "a mean degree of 3, or of 2 from 1,000 nodes on");
    rgm_put_figure(result, "giant_threshold", RGM_ASYMPTOTIC, 1 / n / (double)arcs_per_pair);
    rgm_put_figure(result, "connected_threshold", RGM_ASYMPTOTIC,
                   log(n) / n / (double)arcs_per_pair);
    RGM_TRY(put_largest_component(context, model, joined, excess, result));
    put_connection(model, law, joined, isolated, result);
    return RGM_OK;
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
    RGM_TRY(put_phase(context, model, law, result));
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
