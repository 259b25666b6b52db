/* Meets each triangle once in the oriented rows, whose entries then carry the arcs' directions. */
#include "stats/closure.h"

#include "core/pace.h"
#include "graph/oriented.h"
#include "stats/bit_matrix.h"

/* The byte for an entry v in the row of u has three pairs of bits: which arcs exist, which close a
 * transitive triple, and which are on a cycle of three. In each pair the lower bit is for u->v, and
 * the higher for v->u. */
enum {
    ARCS = 3,
    TRANSITIVE_SHIFT = 2,
    CYCLIC_SHIFT = 4,
    CODES = 64
};

/* What a triangle adds, given the arcs of its edges uv, uw and vw. */
typedef struct {
    uint8_t transitive;
    uint8_t cyclic;
    uint8_t marks[3];
} pattern;

static void add_mark(pattern *self, unsigned from, unsigned to, unsigned shift)
{
    self->marks[from + to - 1] |= (uint8_t)(1U << (shift + (from > to)));
}

static bool has_arc(unsigned code, unsigned from, unsigned to)
{
    return code >> (2 * (from + to - 1) + (from > to)) & 1;
}

static pattern pattern_of(unsigned code)
{
    static const uint8_t orders[6][3] = {{0, 1, 2}, {0, 2, 1}, {1, 0, 2},
                                         {1, 2, 0}, {2, 0, 1}, {2, 1, 0}};
    pattern self = {0};
    for (size_t order = 0; order < RGM_COUNT_OF(orders); order++) {
        unsigned i = orders[order][0];
        unsigned j = orders[order][1];
        unsigned k = orders[order][2];
        if (!has_arc(code, i, j) || !has_arc(code, j, k)) {
            continue;
        }
        if (has_arc(code, i, k)) {
            self.transitive++;
            add_mark(&self, i, k, TRANSITIVE_SHIFT);
        }
        if (has_arc(code, k, i)) {
            self.cyclic = (uint8_t)(self.cyclic + (i == 0));
            add_mark(&self, k, i, CYCLIC_SHIFT);
        }
    }
    return self;
}

typedef struct {
    const rgm_adjacency *rows;
    const rgm_adjacency *heads; /* NULL if undirected. */
    const uint32_t *level_of;
    uint8_t *entries;
    uint32_t *place_of; /* Each node's place in the current row, from 1; 0 if it is not there. */
    pattern patterns[CODES];
} search;

/* An edge's arcs are looked up on first use, since most edges of a sparse graph are in no triangle.
 */
static inline unsigned arcs_of(search *self, uint64_t node, uint64_t entry)
{
    if (!self->entries[entry]) {
        rgm_node other = self->rows->neighbors[entry];
        bool forward = !self->heads || rgm_row_has(self->heads, node, other);
        bool backward = !self->heads || !forward || rgm_row_has(self->heads, other, (rgm_node)node);
        self->entries[entry] = (uint8_t)(forward | backward << 1);
    }
    return self->entries[entry] & ARCS;
}

/* Returns the number of steps taken. */
static uint64_t search_row(search *self, uint64_t u, rgm_closure *closure)
{
    const uint64_t *offsets = self->rows->offsets;
    const rgm_node *neighbors = self->rows->neighbors;
    uint32_t *place_of = self->place_of;
    for (uint64_t uv = offsets[u]; uv < offsets[u + 1]; uv++) {
        bool alike = !self->level_of || self->level_of[neighbors[uv]] == self->level_of[u];
        place_of[neighbors[uv]] = alike ? (uint32_t)(uv - offsets[u] + 1) : 0;
    }
    uint64_t steps = 1;
    for (uint64_t uv = offsets[u]; uv < offsets[u + 1]; uv++) {
        rgm_node v = neighbors[uv];
        uint64_t end = place_of[v] ? offsets[(uint64_t)v + 1] : offsets[v];
        steps += 1 + end - offsets[v];
        for (uint64_t vw = offsets[v]; vw < end; vw++) {
            if (!place_of[neighbors[vw]]) {
                continue;
            }
            uint64_t uw = offsets[u] + place_of[neighbors[vw]] - 1;
            pattern found = self->patterns[arcs_of(self, u, uv) | arcs_of(self, u, uw) << 2 |
                                           arcs_of(self, v, vw) << 4];
            closure->transitive_triples += found.transitive;
            closure->cyclic_triples += found.cyclic;
            self->entries[uv] |= found.marks[0];
            self->entries[uw] |= found.marks[1];
            self->entries[vw] |= found.marks[2];
        }
    }
    for (uint64_t uv = offsets[u]; uv < offsets[u + 1]; uv++) {
        place_of[neighbors[uv]] = 0;
    }
    return steps;
}

static unsigned marked_arcs(unsigned entry, unsigned shift)
{
    return (entry >> shift & 1) + (entry >> (shift + 1) & 1);
}

rgm_status rgm_count_closure(rgm_context *context, const rgm_graph *graph, const uint32_t *level_of,
                             uint64_t levels, rgm_closure *closures)
{
    search self = {.level_of = level_of};
    RGM_TRY(rgm_graph_oriented(context, graph, &self.rows));
    if (graph->directed) {
        RGM_TRY(rgm_graph_simple(context, graph, RGM_OUT, &self.heads));
    }
    const uint64_t *offsets = self.rows->offsets;
    RGM_POOL(pool);
    self.entries = rgm_pool_touched(context, &pool, offsets[graph->n], sizeof *self.entries);
    self.place_of = rgm_pool_touched(context, &pool, graph->n, sizeof *self.place_of);
    RGM_TRY(pool.status);
    for (unsigned code = 0; code < CODES; code++) {
        self.patterns[code] = pattern_of(code);
    }
    memset(closures, 0, levels * sizeof *closures);
    uint64_t spent = 0;
    for (uint64_t u = 0; u < graph->n; u++) {
        uint32_t level = level_of ? level_of[u] : 0;
        RGM_TRY(rgm_spend(context, &spent,
                          level < levels ? search_row(&self, u, &closures[level]) : 1));
    }
    RGM_FOR_POLLED (context, u, graph->n) {
        uint32_t level = level_of ? level_of[u] : 0;
        for (uint64_t uv = offsets[u]; level < levels && uv < offsets[u + 1]; uv++) {
            closures[level].transitive_arcs += marked_arcs(self.entries[uv], TRANSITIVE_SHIFT);
            closures[level].cyclic_arcs += marked_arcs(self.entries[uv], CYCLIC_SHIFT);
        }
    }
    return RGM_OK;
}

rgm_status rgm_count_directed_two_paths(rgm_context *context, const rgm_graph *graph, double *count)
{
    RGM_POOL(pool);
    uint64_t *in;
    uint64_t *out;
    const rgm_adjacency *edges;
    RGM_TRY(rgm_simple_degrees(context, graph, RGM_IN, &pool, &in));
    RGM_TRY(rgm_simple_degrees(context, graph, RGM_OUT, &pool, &out));
    RGM_TRY(rgm_graph_oriented(context, graph, &edges));
    rgm_wide walks = 0;
    RGM_FOR_POLLED (context, node, graph->n) {
        uint64_t returned = in[node] + out[node] - edges->whole_degrees[node];
        walks += (rgm_wide)in[node] * out[node] - returned;
    }
    *count = (double)walks;
    return RGM_OK;
}

/* Adds the paths of two arcs that start at `node`, and those of them that an arc closes. */
RGM_KERNEL(void, count_paths_from, (heads, node, paths, closed), const rgm_bit_matrix *heads,
           uint64_t node, uint64_t *restrict paths, uint64_t *restrict closed)
{
    for (uint64_t word = 0; word < heads->words; word++) {
        for (uint64_t bits = rgm_bit_row(heads, node)[word]; bits; bits &= bits - 1) {
            uint64_t next = 64 * word + (uint64_t)__builtin_ctzll(bits);
            *paths +=
                rgm_shared_neighbors(heads, 1, next, next) - rgm_bits_joined(heads, next, node);
            *closed += rgm_shared_neighbors(heads, 1, node, next);
        }
    }
}

static rgm_status transitivity_in_matrix(rgm_context *context, const rgm_graph *graph,
                                         double *share)
{
    RGM_POOL(pool);
    rgm_bit_matrix heads;
    RGM_TRY(rgm_bit_matrix_of_arcs(context, graph, &pool, &heads));
    uint64_t paths = 0;
    uint64_t closed = 0;
    uint64_t spent = 0;
    for (uint64_t node = 0; node < graph->n; node++) {
        RGM_TRY(rgm_spend(context, &spent, heads.words * heads.words));
        count_paths_from[context->isa](&heads, node, &paths, &closed);
    }
    *share = paths > 0 ? (double)closed / (double)paths : NAN;
    return RGM_OK;
}

rgm_status rgm_directed_transitivity(rgm_context *context, const rgm_graph *graph, double *share)
{
    if (rgm_suits_bit_matrix(graph)) {
        return transitivity_in_matrix(context, graph, share);
    }
    rgm_closure closure;
    double paths;
    RGM_TRY(rgm_count_closure(context, graph, NULL, 1, &closure));
    RGM_TRY(rgm_count_directed_two_paths(context, graph, &paths));
    *share = paths > 0 ? (double)closure.transitive_triples / paths : NAN;
    return RGM_OK;
}
