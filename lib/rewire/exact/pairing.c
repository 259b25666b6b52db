#include "rewire/exact/pairing.h"

#include "core/pace.h"
#include "graph/rows.h"
#include "random/shuffle.h"
#include "rewire/exact/switching.h"

#include <math.h>

enum {
    /* The chain costs about as much as e^3 attempts. A small graph can afford e^5. */
    CHEAP_REJECTIONS = 3,
    SMALL_GRAPH_REJECTIONS = 5,
    SMALL_GRAPH_EDGES = 32,
    /* If the estimate was right, this many attempts all fail less than once in 10^8 times. */
    MOST_ATTEMPTS = 400,
    SMALL_GRAPH_ATTEMPTS = 4000
};

rgm_status rgm_pair_stubs(rgm_context *context, rgm_stream *stream, const rgm_degrees *degrees,
                          rgm_edge_list *edges)
{
    rgm_node *ends;
    RGM_TRY(rgm_edge_list_extend(context, edges, degrees->edges, &ends));
    if (degrees->edges == 0) {
        return RGM_OK;
    }
    if (degrees->directed) {
        RGM_TRY(rgm_list_stubs(context, degrees->out, degrees->edges, 2, ends));
        RGM_TRY(rgm_list_stubs(context, degrees->in, degrees->edges, 2, ends + 1));
    } else {
        RGM_TRY(rgm_list_stubs(context, degrees->out, 2 * degrees->edges, 1, ends));
    }
    return rgm_match_stubs(context, stream, ends, degrees->edges, degrees->directed);
}

/* About the logarithm of the attempts needed: the expected loops and double edges, times the chance
 * that a switching is rejected. It errs high for uneven degrees. */
static double expected_rejections(const rgm_stub_counts *counts, bool directed)
{
    if (counts->stubs == 0) {
        return 0;
    }
    double out = counts->stars[RGM_OUT] / counts->stubs;
    double in = counts->stars[RGM_IN] / counts->stubs;
    double defects = (counts->paths / counts->stubs + out * in / 2) / (directed ? 1 : 2);
    double largest = counts->largest;
    double typical = fmin(out, in) + 1;
    double forward = 6 * largest * (largest + 2) / counts->stubs;
    double backward = 3 * (largest * largest * largest - typical * typical * typical) /
                      fmax(counts->stars[RGM_IN], 1);
    return defects * fmin(forward + backward, 1);
}

static rgm_status complement_degrees(rgm_context *context, rgm_pool *pool, rgm_degrees *degrees)
{
    uint64_t n = degrees->n;
    uint64_t *out = rgm_pool_array(context, pool, n, sizeof *out);
    uint64_t *in = degrees->directed ? rgm_pool_array(context, pool, n, sizeof *in) : out;
    RGM_TRY(pool->status);
    RGM_FOR_POLLED (context, node, n) {
        out[node] = n - 1 - degrees->out[node];
        in[node] = n - 1 - degrees->in[node];
    }
    *degrees = (rgm_degrees){n, out, in, degrees->directed,
                             rgm_pair_count(n, degrees->directed) - degrees->edges};
    return RGM_OK;
}

/* Writes each edge of a row once, and returns the end. It may write one edge beyond that. */
static rgm_node *list_row(const rgm_adjacency *rows, rgm_node node, bool directed, rgm_node *ends)
{
    const rgm_node *row = rgm_row(rows, node);
    for (uint64_t i = 0, degree = rgm_degree(rows, node); i < degree; i++) {
        ends[0] = node;
        ends[1] = row[i];
        ends += 2 * (size_t)(directed | (node < row[i]));
    }
    return ends;
}

static rgm_node *list_gaps(const rgm_adjacency *rows, rgm_node node, bool directed, rgm_node *ends)
{
    const rgm_node *next = rgm_row(rows, node);
    const rgm_node *end = next + rgm_degree(rows, node);
    for (rgm_node other = 0; other < rows->n; other++) {
        if (next < end && *next == other) {
            next++;
        } else if (directed ? other != node : other > node) {
            *ends++ = node;
            *ends++ = other;
        }
    }
    return ends;
}

typedef struct {
    rgm_degrees degrees; /* Of the complement, if `dense`. */
    bool dense;
    rgm_stub_counts counts;
    rgm_stream stream;
} sampler;

/* `spare` has room for the graph and one more edge. It holds the matching, and then the outcome. */
static rgm_status attempt(rgm_context *context, sampler *self, rgm_edge_list spare, bool *accepted)
{
    bool directed = self->degrees.directed;
    rgm_node *ends = spare.ends;
    RGM_TRY(rgm_pair_stubs(context, &self->stream, &self->degrees, &spare));
    const rgm_graph matching = {
        .n = self->degrees.n, .edges = spare.count, .ends = spare.ends, .directed = directed};
    RGM_OWNED(rgm_adjacency) out = rgm_allocate_zeroed(context, 1, sizeof *out);
    RGM_OWNED(rgm_adjacency) in = rgm_allocate_zeroed(context, 1, sizeof *in);
    if (!out || !in) {
        return RGM_ERROR_MEMORY;
    }
    RGM_TRY(rgm_build_rows(context, &matching, directed ? RGM_OUT : RGM_ALL, out));
    if (directed) {
        RGM_TRY(rgm_build_rows(context, &matching, RGM_IN, in));
    }
    rgm_adjacency *const rows[] = {out, directed ? in : out};
    RGM_TRY(rgm_switch_to_simple(context, &self->stream, &self->counts, rows, accepted));
    uint64_t spent = 0;
    for (rgm_node node = 0; *accepted && node < matching.n; node++) {
        RGM_TRY(rgm_spend(context, &spent, self->dense ? matching.n : 1 + rgm_degree(out, node)));
        ends = self->dense ? list_gaps(out, node, directed, ends)
                           : list_row(out, node, directed, ends);
    }
    return RGM_OK;
}

rgm_status rgm_sample_exactly(rgm_context *context, const rgm_degrees *degrees,
                              rgm_edge_list *edges, bool *sampled)
{
    *sampled = false;
    RGM_POOL(pool);
    sampler self = {.degrees = *degrees,
                    .dense = degrees->edges > rgm_pair_count(degrees->n, degrees->directed) / 2};
    rgm_stream_open(&self.stream, context, rgm_key_draw(context), 0);
    if (self.dense) {
        RGM_TRY(complement_degrees(context, &pool, &self.degrees));
    }
    self.counts = rgm_count_stubs(&self.degrees);
    bool small = self.degrees.edges <= SMALL_GRAPH_EDGES;
    if (expected_rejections(&self.counts, degrees->directed) >
        (small ? SMALL_GRAPH_REJECTIONS : CHEAP_REJECTIONS)) {
        return RGM_OK;
    }
    RGM_TRY(rgm_edge_list_reserve(context, edges, degrees->edges + 1));
    rgm_edge_list spare = {edges->ends + 2 * edges->count, 0, degrees->edges + 1};
    for (int left = small ? SMALL_GRAPH_ATTEMPTS : MOST_ATTEMPTS; left > 0 && !*sampled; left--) {
        RGM_TRY(attempt(context, &self, spare, sampled));
    }
    edges->count += *sampled ? degrees->edges : 0;
    return RGM_OK;
}
