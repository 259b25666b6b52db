/* McKay and Wormald's switchings (1990), with the incremental relaxation of Arman, Gao and Wormald
 * (2019). A uniform matching is uniform among those with its numbers of loops and double edges.
 * Each switching takes away one of these, and two rejections keep the law uniform in the new class:
 *
 * - forward: draw the defect and two edges uniformly, and reject if they do not fit;
 * - backward: the way back is a star u - x - v and then an edge or a second star. For each of the
 *   two, accept with probability (a lower bound for the class) / (its number of choices here).
 *
 *     loop     x-x, s-u, v-t       becomes   x-u, v-x, s-t
 *     double   x=y, s-u, t-v       becomes   x-u, x-v, s-y, t-y
 *
 * Read each dash as an arc to the right if the graph is directed. Unlike the papers, this counts
 * the choices over the whole graph, but only when the two bounds leave the outcome open. */
#include "rewire/exact/switching.h"

#include "core/pace.h"
#include <string.h>

/* Marks on the nodes that cannot be s, t or y on the way back. */
enum {
    NOT_S = 1,
    NOT_T = 2,
    NOT_Y = 4
};

typedef struct {
    rgm_node x, y, s, u, t, v;
} switching;

typedef struct {
    rgm_context *context;
    rgm_stream *stream;
    const rgm_stub_counts *counts;
    rgm_adjacency *const *rows;
    bool directed;
    rgm_edge_list *loops;
    rgm_edge_list *doubles;
    bool rejected;
} multigraph;

typedef enum {
    PATHS,
    EDGES,
    OUT_STARS,
    IN_STARS
} shape;

rgm_stub_counts rgm_count_stubs(const rgm_degrees *degrees)
{
    uint64_t largest = 0;
    rgm_wide stars[2] = {0};
    rgm_wide paths = 0;
    for (uint64_t node = 0; node < degrees->n; node++) {
        uint64_t out = degrees->out[node];
        uint64_t in = degrees->in[node];
        largest = rgm_max(largest, rgm_max(out, in));
        stars[RGM_OUT] += out * (out - 1);
        stars[RGM_IN] += in * (in - 1);
        paths += out * (in - !degrees->directed);
    }
    return (rgm_stub_counts){(double)largest,
                             (double)degrees->edges * (degrees->directed ? 1 : 2),
                             {(double)stars[RGM_OUT], (double)stars[RGM_IN]},
                             (double)paths};
}

static uint64_t multiplicity(const rgm_adjacency *rows, rgm_node node, rgm_node neighbor)
{
    uint64_t count = 0;
    for (uint64_t i = 0; i < rgm_degree(rows, node); i++) {
        count += rgm_row(rows, node)[i] == neighbor;
    }
    return count;
}

/* Counts a node's single edges by the NOT_S and NOT_T marks of their far ends. */
static void count_single_edges(const rgm_adjacency *rows, rgm_node node, const uint8_t *marks,
                               uint64_t by_mark[4])
{
    const rgm_node *row = rgm_row(rows, node);
    uint64_t degree = rgm_degree(rows, node);
    memset(by_mark, 0, 4 * sizeof *by_mark);
    for (uint64_t i = 0; i < degree; i++) {
        by_mark[marks[row[i]] & (NOT_S | NOT_T)] += row[i] != node &&
                                                    (i == 0 || row[i - 1] != row[i]) &&
                                                    (i + 1 == degree || row[i + 1] != row[i]);
    }
}

static uint64_t count_shapes_at(const multigraph *graph, shape kind, const uint8_t *marks,
                                rgm_node node)
{
    uint64_t near[4];
    count_single_edges(graph->rows[kind == IN_STARS], node, marks, near);
    if (kind == PATHS) {
        uint64_t in[4];
        count_single_edges(graph->rows[RGM_IN], node, marks, in);
        return multiplicity(graph->rows[RGM_OUT], node, node)
                   ? 0
                   : near[0] * (in[0] - !graph->directed);
    }
    if (kind == EDGES) {
        return marks[node] & NOT_S ? 0 : near[0] + near[NOT_S];
    }
    return marks[node] & NOT_Y ? 0 : (near[0] + near[NOT_T]) * (near[0] + near[NOT_S]) - near[0];
}

static void mark_neighbors(const rgm_adjacency *rows, rgm_node node, uint8_t mark, uint8_t *marks)
{
    for (uint64_t i = 0; i < rgm_degree(rows, node); i++) {
        marks[rgm_row(rows, node)[i]] |= mark;
    }
}

/* The backward rejection: accepts with probability `least` over the number of shapes of this kind
 * that the way back from `done` could choose. `most` bounds that number, and often spares counting
 * it. */
static rgm_status reject_backward(multigraph *graph, const switching *done, shape kind,
                                  double least, double most)
{
    double unit = rgm_random_unit(graph->stream);
    graph->rejected |= least <= 0;
    if (graph->rejected || unit * most < least) {
        return RGM_OK;
    }
    RGM_POOL(pool);
    uint64_t n = graph->rows[RGM_OUT]->n;
    uint8_t *marks = rgm_pool_zeroed(graph->context, &pool, n, sizeof *marks);
    RGM_TRY(pool.status);
    if (kind == EDGES || kind == IN_STARS) {
        marks[done->x] = marks[done->u] = marks[done->v] = NOT_S | NOT_T | NOT_Y;
        mark_neighbors(graph->rows[RGM_IN], done->u, NOT_S, marks);
        mark_neighbors(graph->rows[kind == IN_STARS], done->v, NOT_T, marks);
        mark_neighbors(graph->rows[RGM_OUT], done->x, NOT_Y, marks);
    }
    uint64_t choices = 0;
    uint64_t spent = 0;
    for (rgm_node node = 0; node < n; node++) {
        RGM_TRY(rgm_spend(graph->context, &spent, 1 + rgm_degree(graph->rows[RGM_OUT], node)));
        choices += count_shapes_at(graph, kind, marks, node);
    }
    graph->rejected = unit * (double)choices >= least;
    return RGM_OK;
}

/* Draws a uniform stub, and tells whether its edge is single. */
static bool draw_edge(const multigraph *graph, rgm_node *source, rgm_node *target)
{
    const rgm_adjacency *rows = graph->rows[RGM_OUT];
    uint64_t stub = rgm_random_below(graph->stream, rows->offsets[rows->n]);
    uint64_t low = 0;
    for (uint64_t high = rows->n; high - low > 1;) {
        uint64_t middle = (low + high) / 2;
        *(rows->offsets[middle] <= stub ? &low : &high) = middle;
    }
    *source = (rgm_node)low;
    *target = rows->neighbors[stub];
    return *source != *target && multiplicity(rows, *source, *target) == 1;
}

static void take_defect(multigraph *graph, rgm_edge_list *defects, switching *move)
{
    rgm_node *ends = defects->ends + 2 * rgm_random_below(graph->stream, defects->count);
    uint64_t side = graph->directed ? 0 : rgm_random_below(graph->stream, 2);
    move->x = ends[side];
    move->y = ends[!side];
    memmove(ends, defects->ends + 2 * --defects->count, RGM_EDGE_BYTES);
}

static bool are_distinct(const rgm_node *nodes, size_t count)
{
    bool distinct = true;
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < i; j++) {
            distinct &= nodes[i] != nodes[j];
        }
    }
    return distinct;
}

static bool joins(const multigraph *graph, rgm_node source, rgm_node target)
{
    return multiplicity(graph->rows[RGM_OUT], source, target) > 0;
}

/* Changes one entry of a row, and keeps the row sorted. */
static void replace(multigraph *graph, uint32_t direction, rgm_node node, rgm_node old,
                    rgm_node new)
{
    rgm_adjacency *rows = graph->rows[direction];
    rgm_node *row = rows->neighbors + rows->offsets[node];
    uint64_t place = 0;
    while (row[place] != old) {
        place++;
    }
    for (; place > 0 && row[place - 1] > new; place--) {
        row[place] = row[place - 1];
    }
    for (; place + 1 < rgm_degree(rows, node) && row[place + 1] < new; place++) {
        row[place] = row[place + 1];
    }
    row[place] = new;
}

/* Turns a-b and c-d into a-d and c-b. */
static void swap_targets(multigraph *graph, rgm_node a, rgm_node b, rgm_node c, rgm_node d)
{
    replace(graph, RGM_OUT, a, b, d);
    replace(graph, RGM_OUT, c, d, b);
    replace(graph, RGM_IN, b, a, c);
    replace(graph, RGM_IN, d, c, a);
}

/* The most stars or paths that the double edges can spoil. */
static double spoiled_by_doubles(const multigraph *graph)
{
    return (graph->directed ? 4 : 8) * graph->counts->largest * (double)graph->doubles->count;
}

static rgm_status remove_loop(multigraph *graph)
{
    switching m;
    take_defect(graph, graph->loops, &m);
    graph->rejected = !draw_edge(graph, &m.s, &m.u) || !draw_edge(graph, &m.v, &m.t) ||
                      !are_distinct((rgm_node[]){m.x, m.s, m.t, m.u}, 4) ||
                      !are_distinct((rgm_node[]){m.x, m.s, m.t, m.v}, 4) ||
                      (m.u == m.v && !graph->directed) || joins(graph, m.x, m.u) ||
                      joins(graph, m.v, m.x) || joins(graph, m.s, m.t);
    if (graph->rejected) {
        return RGM_OK;
    }
    swap_targets(graph, m.x, m.x, m.s, m.u);
    swap_targets(graph, m.s, m.x, m.v, m.t);
    const rgm_stub_counts *counts = graph->counts;
    double d = counts->largest;
    double loops = (double)graph->loops->count;
    double paths = counts->paths - spoiled_by_doubles(graph) - loops * d * d;
    double edges =
        counts->stubs - (loops + 2 * (double)graph->doubles->count) * (graph->directed ? 1 : 2);
    RGM_TRY(reject_backward(graph, &m, PATHS, paths, counts->paths));
    return reject_backward(graph, &m, EDGES, edges - 2 * (d + 2) * d, edges);
}

static rgm_status remove_double(multigraph *graph)
{
    switching m;
    take_defect(graph, graph->doubles, &m);
    graph->rejected = !draw_edge(graph, &m.s, &m.u) || !draw_edge(graph, &m.t, &m.v) ||
                      !are_distinct((rgm_node[]){m.x, m.y, m.s, m.t, m.u, m.v}, 6) ||
                      joins(graph, m.x, m.u) || joins(graph, m.x, m.v) || joins(graph, m.s, m.y) ||
                      joins(graph, m.t, m.y);
    if (graph->rejected) {
        return RGM_OK;
    }
    swap_targets(graph, m.x, m.y, m.s, m.u);
    swap_targets(graph, m.x, m.y, m.t, m.v);
    const double *stars = graph->counts->stars;
    double d = graph->counts->largest;
    double spoiled = spoiled_by_doubles(graph);
    double too_near = (3 * d + 5) * d * (d - 1);
    RGM_TRY(reject_backward(graph, &m, OUT_STARS, stars[RGM_OUT] - spoiled, stars[RGM_OUT]));
    return reject_backward(graph, &m, IN_STARS, stars[RGM_IN] - spoiled - too_near, stars[RGM_IN]);
}

RGM_INLINE bool has_defect(const rgm_node *row, uint64_t degree, rgm_node node)
{
    uint32_t found = degree > 0 && row[0] == node;
    for (uint64_t i = 1; i < degree; i++) {
        found |= (row[i] == node) | (row[i] == row[i - 1]);
    }
    return found;
}

/* Lists the self-loops and the double edges. It rejects a matching with a triple edge or a double
 * self-loop. */
static rgm_status list_defects(multigraph *graph)
{
    const rgm_adjacency *rows = graph->rows[RGM_OUT];
    uint64_t spent = 0;
    for (rgm_node node = 0; node < rows->n && !graph->rejected; node++) {
        RGM_TRY(rgm_spend(graph->context, &spent, 1 + rgm_degree(rows, node)));
        const rgm_node *row = rgm_row(rows, node);
        uint64_t degree =
            has_defect(row, rgm_degree(rows, node), node) ? rgm_degree(rows, node) : 0;
        for (uint64_t i = 0, count; i < degree; i += count) {
            for (count = 1; i + count < degree && row[i + count] == row[i];) {
                count++;
            }
            graph->rejected |= count > (row[i] == node && graph->directed ? 1 : 2);
            if (row[i] == node) {
                RGM_TRY(rgm_edge_list_add(graph->context, graph->loops, node, node));
            } else if (count == 2 && (graph->directed || node < row[i])) {
                RGM_TRY(rgm_edge_list_add(graph->context, graph->doubles, node, row[i]));
            }
        }
    }
    return RGM_OK;
}

rgm_status rgm_switch_to_simple(rgm_context *context, rgm_stream *stream,
                                const rgm_stub_counts *counts, rgm_adjacency *const rows[2],
                                bool *accepted)
{
    RGM_EDGE_LIST(loops);
    RGM_EDGE_LIST(doubles);
    multigraph graph = {context, stream,  counts, rows, rows[RGM_OUT] != rows[RGM_IN],
                        &loops,  &doubles};
    RGM_TRY(list_defects(&graph));
    while (!graph.rejected && loops.count + doubles.count > 0) {
        RGM_TRY(rgm_poll(context));
        RGM_TRY(loops.count > 0 ? remove_loop(&graph) : remove_double(&graph));
    }
    *accepted = !graph.rejected;
    return RGM_OK;
}
