/* Uniform over the n^(n-2) labelled trees. With RGM_DIRECTED the tree also has a uniform root, and
 * its arcs lead away from it.
 *
 * A random walk on the complete graph enters each node for the first time by an edge of a uniform
 * spanning tree. In order of discovery, node i is entered from min(U, i-1) with U uniform below n,
 * and the labels are a uniform permutation (Aldous 1990, algorithm 2). */
#include "model/theory.h"
#include "numeric/special.h"

#include <math.h>

enum {
    /* Random places are drawn this far ahead of their use, so that cache misses overlap. */
    BATCH = 512
};

static rgm_status draw_labels(rgm_context *context, rgm_stream *stream, uint64_t n,
                              rgm_node *labels)
{
    uint64_t places[BATCH];
    for (uint64_t first = 0; first < n; first += BATCH) {
        RGM_TRY(rgm_progress(context, "labelling a tree", (double)first / (double)n));
        size_t count = rgm_min(BATCH, n - first);
        rgm_stream_fill(stream, places, count);
        for (size_t i = 0; i < count; i++) {
            places[i] = rgm_word_below(places[i], first + i + 1, stream);
            labels[first + i] = (rgm_node)(first + i);
        }
        for (size_t i = 0; i < count; i++) {
            labels[first + i] = labels[places[i]];
            labels[places[i]] = (rgm_node)(first + i);
        }
    }
    return RGM_OK;
}

static rgm_status draw(rgm_context *context, const rgm_blocks *blocks, rgm_edge_list *edges)
{
    uint64_t n = blocks->model->n;
    if (n < 2) {
        return RGM_OK;
    }
    RGM_TRY(rgm_memory_require(context, (double)n * (RGM_EDGE_BYTES + sizeof(rgm_node)), "a tree"));
    RGM_POOL(pool);
    rgm_node *labels = rgm_pool_array(context, &pool, n, sizeof *labels);
    RGM_TRY(pool.status);
    RGM_TRY(rgm_edge_list_reserve(context, edges, n - 1));
    rgm_stream stream;
    rgm_stream_open(&stream, context, blocks->key, 0);
    RGM_TRY(draw_labels(context, &stream, n, labels));

    uint64_t parents[BATCH];
    for (uint64_t first = 1; first < n; first += BATCH) {
        RGM_TRY(rgm_progress(context, "growing a tree", (double)first / (double)n));
        size_t count = rgm_min(BATCH, n - first);
        rgm_stream_fill(&stream, parents, count);
        for (size_t i = 0; i < count; i++) {
            parents[i] = rgm_min(rgm_word_below(parents[i], n, &stream), first + i - 1);
        }
        rgm_node *ends = edges->ends + 2 * edges->count;
        edges->count += count;
        for (size_t i = 0; i < count; i++) {
            *ends++ = labels[parents[i]];
            *ends++ = labels[first + i];
        }
    }
    return RGM_OK;
}

/* A node's degree is one more than its count in the tree's Prufer code. Its children in a rooted
 * tree are its count in a code that is one longer. */
static double degree_probability(const void *user, uint64_t degree)
{
    const rgm_model *model = user;
    uint64_t own = !(model->flags & RGM_DIRECTED);
    return exp(
        rgm_log_binomial_probability(degree - own, model->n - 1 - own, 1 / (double)model->n));
}

/* The sum over k of P(distance >= k), which is (1 - 2/n)...(1 - k/n) (Meir and Moon 1970). */
static double mean_distance(double n)
{
    double sum = 0;
    double term = 1;
    for (uint32_t k = 2; term > 0x1p-60; k++) {
        sum += term;
        term *= 1 - k / n;
    }
    return sum;
}

static rgm_status theory(rgm_context *context, const rgm_model *model,
                         const rgm_theory_options *options, rgm_result *result)
{
    bool directed = model->flags & RGM_DIRECTED;
    double n = (double)model->n;
    if (directed) {
        rgm_put_degree_row(result, "in_degrees", RGM_EXACT, 0, 1 / n);
        rgm_put_degree_row(result, "in_degrees", RGM_EXACT, 1, 1 - 1 / n);
    }
    if (model->n == 1) {
        rgm_put_fixed_degree(result, "degrees", RGM_EXACT, 0);
        return RGM_OK;
    }
    rgm_put_figure(result, "edge_probability", RGM_EXACT, (directed ? 1 : 2) / n);
    rgm_put_figure(result, "triangles", RGM_EXACT, 0);
    rgm_put_figure(result, "leaves", RGM_EXACT, n * degree_probability(model, !directed));
    rgm_put_figure(result, "mean_distance", RGM_EXACT, mean_distance(n));
    rgm_degree_law law = {!directed, rgm_min(rgm_bell_law(2, 1).last, model->n - 1), false};
    return rgm_put_degree_law(context, result, "degrees", RGM_EXACT, law, degree_probability, model,
                              options);
}

static rgm_status construct(rgm_context *context, const rgm_argument *arguments, uint32_t flags,
                            rgm_model **model)
{
    return rgm_model_tree(context, arguments[0].integer, flags, model);
}

const rgm_model_type rgm_tree_type = {
    .name = "tree",
    .summary = "uniform over the labelled trees",
    .example = "tree n=100",
    .parameters = {{"n", RGM_KIND_INTEGER, "the number of nodes"}},
    .flags = RGM_DIRECTED,
    .construct = construct,
    .draw = draw,
    .theory = theory,
};

rgm_status rgm_model_tree(rgm_context *context, uint64_t n, uint32_t flags, rgm_model **model)
{
    RGM_OUTPUT(context, model);
    rgm_argument arguments[] = {rgm_integer_argument(n)};
    RGM_TRY(rgm_model_new(context, &rgm_tree_type, n, flags, arguments, model));
    (*model)->expected_edges = n > 0 ? (double)(n - 1) : 0;
    return RGM_OK;
}
