/* Tallies from the triangles whose least node is the root. The root has O(sqrt m) greater
 * neighbours, so the graph among them fits in a matrix of bits, where its larger cliques are. */
#include "core/pace.h"
#include "motif/graphlets/tallies.h"
#include "stats/bit_matrix.h"

/* The root's greater neighbours, its edges to them, and the triangles that they make. */
typedef struct {
    rgm_node root;
    const rgm_node *nodes;
    const uint32_t *edges;
    uint32_t length;
    const rgm_triangle *triangles;
    size_t count;
} fan;

static rgm_status list_triangles(rgm_context *worker, rgm_tallier *self, rgm_node root, fan *found)
{
    const rgm_ranked rows = self->graph->rows;
    const uint32_t *edge_of = self->graph->edge_of;
    const rgm_node *nodes = rows.entries + rows.middles[root];
    uint32_t length = (uint32_t)(rows.offsets[root + 1] - rows.middles[root]);
    uint32_t *places = self->places;
    rgm_triangle *triangles = self->triangles;
    size_t count = 0;
    for (uint32_t i = 0; i < length; i++) {
        places[nodes[i]] = i + 1;
    }
    for (uint32_t i = 0; i + 1 < length; i++) {
        uint64_t start = rows.middles[nodes[i]];
        uint64_t end = rows.offsets[nodes[i] + 1];
        for (uint64_t arc = start; arc < end; arc++) {
            uint32_t place = places[rows.entries[arc]];
            triangles[count] = (rgm_triangle){i, place - 1, edge_of[arc]};
            count += place != 0;
        }
        RGM_TRY(rgm_spend(worker, &self->steps, 1 + end - start));
    }
    for (uint32_t i = 0; i < length; i++) {
        places[nodes[i]] = 0;
    }
    *found = (fan){root, nodes, edge_of + rows.middles[root], length, triangles, count};
    return RGM_OK;
}

/* Finds the cliques of five nodes that hold the root and `triangle`, and a greater fourth node.
 * The fifth may be anywhere, so each clique is found four times, and each of its nodes but the
 * root is among the first four in three of those. `found` has a count for each place. */
RGM_INLINE void find_five_cliques(const rgm_bit_matrix *matrix, size_t words, rgm_triangle triangle,
                                  uint64_t *restrict found)
{
    const uint64_t *first = matrix->bits + triangle.first * words;
    const uint64_t *second = matrix->bits + triangle.second * words;
    uint64_t total = 0;
    uint64_t later = UINT64_MAX << triangle.second % 64;
    for (size_t word = triangle.second / 64; word < words; word++, later = UINT64_MAX) {
        for (uint64_t rest = first[word] & second[word] & later; rest; rest &= rest - 1) {
            size_t place = 64 * word + (size_t)__builtin_ctzll(rest);
            const uint64_t *third = matrix->bits + place * words;
            uint64_t cliques = 0;
            for (size_t i = 0; i < words; i++) {
                cliques += (uint64_t)__builtin_popcountll(first[i] & second[i] & third[i]);
            }
            found[place] += cliques;
            total += cliques;
        }
    }
    found[triangle.first] += total;
    found[triangle.second] += total;
}

/* `words` is a constant where it is small. */
RGM_INLINE rgm_status tally_in_matrix(rgm_context *worker, rgm_tallier *self, const fan *around,
                                      size_t words)
{
    rgm_bit_matrix matrix = {around->length, words, self->bits};
    uint64_t *fours = self->bits + around->length * words;
    uint64_t *fives = fours + around->length;
    RGM_TRY(rgm_zero_polled(worker, self->bits, around->length * (words + 2) * sizeof *fours));
    RGM_FOR_POLLED (worker, i, around->count) {
        rgm_bits_toggle(&matrix, around->triangles[i].first, around->triangles[i].second);
    }
    for (size_t i = 0; i < around->count; i++) {
        rgm_triangle triangle = around->triangles[i];
        uint64_t cliques = rgm_shared_neighbors(&matrix, 1, triangle.first, triangle.second);
        self->edges[triangle.far_edge].cliques += (uint32_t)cliques;
        fours[triangle.first] += cliques;
        fours[triangle.second] += cliques;
        if (self->request.size == 5 && cliques > 1) {
            find_five_cliques(&matrix, words, triangle, fives);
        }
        RGM_TRY(rgm_spend(worker, &self->steps, (1 + cliques) * words));
    }
    for (uint32_t place = 0; place < around->length; place++) {
        self->edges[around->edges[place]].cliques += (uint32_t)(fours[place] / 2);
        if (fives[place] > 0) {
            /* A clique has 24 maps at each node. */
            rgm_add_maps(self, 72, around->nodes[place], fives[place] * (24 / 3));
            rgm_add_maps(self, 72, around->root, fives[place] * (24 / 12));
        }
    }
    return RGM_OK;
}

RGM_KERNEL(rgm_status, tally_larger_cliques, (worker, self, around), rgm_context *worker,
           rgm_tallier *self, const fan *around)
{
    switch (rgm_divide_up(around->length, 64)) {
    case 1:
        return tally_in_matrix(worker, self, around, 1);
    case 2:
        return tally_in_matrix(worker, self, around, 2);
    default:
        return tally_in_matrix(worker, self, around, rgm_divide_up(around->length, 64));
    }
}

static void add_triangle(rgm_edge_tally *edge, uint32_t apex_degree)
{
    edge->triangles++;
    edge->apex_degrees += apex_degree;
}

rgm_status rgm_tally_cliques(rgm_context *worker, rgm_tallier *self, rgm_node root)
{
    const uint32_t *degrees = self->graph->degrees;
    fan around;
    RGM_TRY(list_triangles(worker, self, root, &around));
    RGM_FOR_POLLED (worker, i, around.count) {
        rgm_triangle at = around.triangles[i];
        add_triangle(&self->edges[around.edges[at.first]], degrees[around.nodes[at.second]]);
        add_triangle(&self->edges[around.edges[at.second]], degrees[around.nodes[at.first]]);
        add_triangle(&self->edges[at.far_edge], degrees[root]);
    }
    return around.count >= 3 ? tally_larger_cliques[worker->isa](worker, self, &around) : RGM_OK;
}

/* Whether one of the root's edges to greater nodes is in a triangle. */
static bool has_triangles(const rgm_tallier *self, rgm_node root)
{
    const rgm_ranked *rows = &self->graph->rows;
    uint32_t any = 0;
    for (uint64_t arc = rows->middles[root]; arc < rows->offsets[root + 1]; arc++) {
        any |= self->settled[self->graph->edge_of[arc]].triangles;
    }
    return any != 0;
}

rgm_status rgm_tally_beside(rgm_context *worker, rgm_tallier *self, rgm_node root)
{
    fan around = {0};
    if (has_triangles(self, root)) {
        RGM_TRY(list_triangles(worker, self, root, &around));
    }
    RGM_FOR_POLLED (worker, i, around.count) {
        /* The triangle is a < b < c. */
        uint32_t ab = around.edges[around.triangles[i].first];
        uint32_t ac = around.edges[around.triangles[i].second];
        uint32_t bc = around.triangles[i].far_edge;
        uint32_t on_ab = self->settled[ab].triangles;
        uint32_t on_ac = self->settled[ac].triangles;
        uint32_t on_bc = self->settled[bc].triangles;
        self->edges[ab].beside[0] += on_ac;
        self->edges[ab].beside[1] += on_bc;
        self->edges[ac].beside[0] += on_ab;
        self->edges[ac].beside[1] += on_bc;
        self->edges[bc].beside[0] += on_ab;
        self->edges[bc].beside[1] += on_ac;
    }
    return RGM_OK;
}

/* The maps that send a node to the apex of a triangle, and all the rest near its far edge. */
typedef struct {
    uint64_t kites;
    uint64_t houses;
    uint64_t books;
    uint64_t gems;
} apex_maps;

RGM_INLINE void add_far_edge(apex_maps *maps, const rgm_edge_tally *edge, uint64_t end_degrees)
{
    maps->kites += 2 * (uint64_t)edge->apex_degrees;
    maps->houses += 2 * (edge->cycles + end_degrees - 1);
    maps->books += 2 * (uint64_t)edge->triangles * edge->triangles;
    maps->gems += (uint64_t)edge->beside[0] + edge->beside[1];
}

static void add_apex_maps(const rgm_tallier *self, rgm_node apex, const apex_maps *maps)
{
    rgm_add_maps(self, 46, apex, maps->kites);
    rgm_add_maps(self, 52, apex, maps->houses);
    rgm_add_maps(self, 54, apex, maps->books);
    rgm_add_maps(self, 59, apex, maps->gems);
}

rgm_status rgm_tally_far_edges(rgm_context *worker, rgm_tallier *self, rgm_node root)
{
    if (!has_triangles(self, root)) {
        return RGM_OK;
    }
    fan around;
    RGM_TRY(list_triangles(worker, self, root, &around));
    const uint32_t *degrees = self->graph->degrees;
    const rgm_edge_tally *edges = self->settled;
    /* By place: the maps at that node, and then those at the root with it as the second node. */
    apex_maps *maps = (apex_maps *)self->bits;
    memset(maps, 0, 2 * around.length * sizeof *maps);
    RGM_FOR_POLLED (worker, i, around.count) {
        rgm_triangle at = around.triangles[i];
        uint64_t first = degrees[around.nodes[at.first]];
        uint64_t second = degrees[around.nodes[at.second]];
        add_far_edge(&maps[2 * at.first], &edges[around.edges[at.second]], degrees[root] + second);
        add_far_edge(&maps[2 * at.second], &edges[around.edges[at.first]], degrees[root] + first);
        add_far_edge(&maps[2 * at.second + 1], &edges[at.far_edge], first + second);
    }
    for (uint32_t place = 0; place < around.length; place++) {
        add_apex_maps(self, around.nodes[place], &maps[2 * place]);
        add_apex_maps(self, root, &maps[2 * place + 1]);
    }
    return RGM_OK;
}
