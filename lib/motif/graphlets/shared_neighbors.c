/* Tallies the graphlets in which two nodes share several neighbours: the root, and a greater node
 * called its *partner*. Each node that matters gets a row of bits, one for each neighbour of the
 * root that it is joined to. A partner's row is then the set S that the two share, and the edges
 * within S are the bits that it has in common with the rows of S.
 *
 *     Within S              Graphlet            Orbits     If root and partner are joined
 *     three nodes           K2,3                49, 50
 *     an edge and a node    K2,3 and an edge    62 to 64   65 to 67
 *     a path of three       the wheel           68, 69     70, 71
 *
 * These maps are one to one, so that the many pairs that share under three neighbours have none.
 * The root has the lower degree, which keeps the rows short. The time is about the sum of the
 * squared degrees, times the words in a row where the graph is dense. */
#include "core/pace.h"
#include "motif/graphlets/tallies.h"

/* The maps at one of the root's neighbours, over all the partners. */
typedef struct {
    uint64_t in_triple;   /* Orbit 49. */
    uint64_t off_edge[2]; /* 62 and 65. */
    uint64_t on_edge[2];  /* 64 and 66. */
    uint64_t wheel_hub;   /* 69. */
    uint64_t path_end;    /* 70. */
} neighbor_maps;

enum {
    NEIGHBOR_WORDS = sizeof(neighbor_maps) / sizeof(uint64_t)
};

typedef struct {
    rgm_node root;
    const rgm_node *neighbors;
    const uint32_t *edges; /* From the root to those. */
    uint32_t degree;
    uint32_t least_shared; /* By a partner. */
    size_t partners;       /* They are in the tallier's `reached`. */
    bool any_share_three;
    uint64_t *partner_rows;
    uint64_t *house_floors; /* For each partner, its maps in orbit 51. */
    uint64_t *in_triangles; /* A row of the neighbours that have rows. The rest would be empty. */
    uint64_t *neighbor_rows;
    neighbor_maps *maps;
} surroundings;

uint64_t rgm_shared_neighbor_words(const rgm_numbered_graph *graph, rgm_node root)
{
    uint64_t degree = graph->degrees[root];
    uint64_t words = rgm_divide_up(degree, 64);
    uint64_t partners = graph->rows.n - 1 - root;
    return partners ? partners * (words + 1) + words + degree * (words + NEIGHBOR_WORDS) : 0;
}

/* Counts the paths to each greater node. A sorted row, read backwards, stops at the root. */
static rgm_status find_partners(rgm_context *worker, rgm_tallier *self, surroundings *around)
{
    const rgm_ranked rows = self->graph->rows;
    const rgm_path_counts paths = self->paths;
    const rgm_node root = around->root;
    const uint64_t enough = paths.base + around->least_shared;
    rgm_node *partners = self->reached;
    size_t count = 0;
    for (uint32_t i = 0; i < around->degree; i++) {
        rgm_node middle = around->neighbors[i];
        for (const rgm_node *end = rows.entries + rows.offsets[middle + 1] - 1; *end > root;
             end--) {
            uint64_t counted = rgm_max(paths.entries[*end], paths.base) + 1;
            paths.entries[*end] = counted;
            partners[count] = *end;
            count += counted == enough;
        }
        RGM_TRY(rgm_spend(worker, &self->steps, self->graph->degrees[middle]));
    }
    RGM_FOR_POLLED (worker, slot, count) {
        self->slots[partners[slot]] = (uint32_t)slot;
        around->any_share_three |= paths.entries[partners[slot]] >= paths.base + 3;
    }
    around->partners = count;
    return RGM_OK;
}

/* Fills the partners' rows. With `by_node`, a constant, it also tallies the house's floor, which is
 * a node of a 4-cycle with a triangle on a far edge. */
RGM_INLINE rgm_status fill_partner_rows(rgm_context *worker, rgm_tallier *self,
                                        const surroundings *around, size_t words, bool by_node)
{
    const rgm_ranked rows = self->graph->rows;
    const rgm_path_counts paths = self->paths;
    const uint64_t enough = paths.base + around->least_shared;
    const rgm_node root = around->root;
    for (uint32_t i = 0; i < around->degree; i++) {
        rgm_node middle = around->neighbors[i];
        uint64_t near_triangles = self->settled[around->edges[i]].triangles;
        uint64_t floors = 0;
        for (uint64_t arc = rows.offsets[middle + 1] - 1; rows.entries[arc] > root; arc--) {
            uint64_t counted = paths.entries[rows.entries[arc]];
            if (counted < enough) {
                continue;
            }
            size_t slot = self->slots[rows.entries[arc]];
            around->partner_rows[slot * words + i / 64] |= UINT64_C(1) << i % 64;
            if (by_node) {
                uint64_t others = counted - paths.base - 1;
                floors += others * self->settled[self->graph->edge_of[arc]].triangles;
                around->house_floors[slot] += others * near_triangles;
            }
        }
        if (floors > 0) {
            rgm_add_maps(self, 51, root, floors);
        }
        RGM_TRY(rgm_spend(worker, &self->steps, self->graph->degrees[middle]));
    }
    return RGM_OK;
}

/* The banner's far corner and the house's floor, where the 4-cycle has four distinct nodes. */
static rgm_status credit_four_cycles(rgm_context *worker, const rgm_tallier *self,
                                     const surroundings *around)
{
    const uint32_t *degrees = self->graph->degrees;
    RGM_FOR_POLLED (worker, slot, around->partners) {
        rgm_node partner = self->reached[slot];
        uint64_t shared = self->paths.entries[partner] - self->paths.base;
        rgm_add_maps(self, 36, around->root, shared * (shared - 1) * degrees[partner]);
        rgm_add_maps(self, 36, partner, shared * (shared - 1) * degrees[around->root]);
        if (around->house_floors[slot] > 0) {
            rgm_add_maps(self, 51, partner, around->house_floors[slot]);
        }
    }
    return RGM_OK;
}

RGM_INLINE rgm_status fill_neighbor_rows(rgm_context *worker, rgm_tallier *self,
                                         const surroundings *around, size_t words)
{
    const rgm_ranked rows = self->graph->rows;
    for (uint32_t i = 0; i < around->degree; i++) {
        if (self->settled[around->edges[i]].triangles == 0) {
            continue;
        }
        around->in_triangles[i / 64] |= UINT64_C(1) << i % 64;
        uint64_t *restrict bits = around->neighbor_rows + i * words;
        memset(bits, 0, words * sizeof *bits);
        /* Places rise along a sorted row, so one word is built at a time, in a register. */
        uint64_t word = 0;
        uint32_t last = 0;
        rgm_node middle = around->neighbors[i];
        for (uint64_t arc = rows.offsets[middle]; arc < rows.offsets[middle + 1]; arc++) {
            uint32_t place = self->places[rows.entries[arc]];
            uint32_t index = words == 1 ? 0 : (uint32_t)rgm_max(last, (place - (place != 0)) / 64);
            word = (index == last ? word : 0) | (uint64_t)(place != 0) << (place - 1) % 64;
            bits[last = index] = word;
        }
        RGM_TRY(rgm_spend(worker, &self->steps, self->graph->degrees[middle] + words));
    }
    return RGM_OK;
}

/* Runs `place` over the bits that two rows share. */
#define FOR_SHARED_BITS(place, first, second, words)                                               \
    for (size_t place##_word = 0, (place) = 0; place##_word < (words); place##_word++)             \
        for (uint64_t place##_rest = (first)[place##_word] & (second)[place##_word];               \
             place##_rest &&                                                                       \
             ((place) = 64 * place##_word + (size_t)__builtin_ctzll(place##_rest), true);          \
             place##_rest &= place##_rest - 1)

/* Credits the shared neighbours. `inner_ends` is twice the edges among them. */
RGM_INLINE void credit_shared(const rgm_tallier *self, const surroundings *around,
                              const uint64_t *row, size_t words, rgm_node partner,
                              uint64_t inner_ends)
{
    uint64_t shared = self->paths.entries[partner] - self->paths.base;
    bool joined = self->places[partner] != 0;
    FOR_SHARED_BITS (place, row, row, words) {
        neighbor_maps *maps = &around->maps[place];
        uint64_t inner = self->shared_counts[place];
        maps->in_triple += 2 * (shared - 1) * (shared - 2);
        maps->off_edge[0] += 2 * (inner_ends - 2 * inner);
        maps->on_edge[0] += 2 * inner * (shared - 2);
        maps->wheel_hub += 2 * inner * (inner - 1);
        if (!joined) {
            continue;
        }
        maps->off_edge[1] += 2 * (inner_ends - 2 * inner);
        maps->on_edge[1] += 2 * inner * (shared - 2);
        /* The root, the partner and this node are a triangle, which is taken in one order. */
        if (inner > 1 && around->neighbors[place] > partner) {
            FOR_SHARED_BITS (end, row, around->neighbor_rows + place * words, words) {
                around->maps[end].path_end += 6 * (inner - 1);
            }
        }
    }
}

RGM_INLINE void add_to_both(const rgm_tallier *self, uint32_t orbit, rgm_node root,
                            rgm_node partner, uint64_t maps)
{
    if (maps > 0) {
        rgm_add_maps(self, orbit, root, maps);
        rgm_add_maps(self, orbit, partner, maps);
    }
}

RGM_INLINE rgm_status tally_partners(rgm_context *worker, rgm_tallier *self,
                                     const surroundings *around, size_t words)
{
    for (size_t slot = 0; slot < around->partners; slot++) {
        rgm_node partner = self->reached[slot];
        uint64_t shared = self->paths.entries[partner] - self->paths.base;
        if (shared < 3) {
            continue;
        }
        const uint64_t *row = around->partner_rows + slot * words;
        uint64_t inner_ends = 0;
        uint64_t inner_paths = 0;
        FOR_SHARED_BITS (place, row, around->in_triangles, words) {
            uint64_t inner = 0;
            for (size_t i = 0; i < words; i++) {
                inner += (uint64_t)__builtin_popcountll(row[i] &
                                                        around->neighbor_rows[place * words + i]);
            }
            self->shared_counts[place] = (uint32_t)inner;
            inner_ends += inner;
            inner_paths += inner * (inner - 1);
        }
        add_to_both(self, 50, around->root, partner, shared * (shared - 1) * (shared - 2));
        add_to_both(self, 63, around->root, partner, inner_ends * (shared - 2));
        add_to_both(self, 68, around->root, partner, inner_paths);
        if (self->places[partner] != 0) {
            add_to_both(self, 67, around->root, partner, inner_ends * (shared - 2));
            add_to_both(self, 71, around->root, partner, inner_paths);
        }
        if (self->request.by_node) {
            credit_shared(self, around, row, words, partner, inner_ends);
        }
        RGM_TRY(rgm_spend(worker, &self->steps, shared * words + inner_ends / 4));
    }
    return RGM_OK;
}

static void credit_neighbor(const rgm_tallier *self, rgm_node node, const neighbor_maps *maps)
{
    static const uint8_t orbits[NEIGHBOR_WORDS] = {49, 62, 65, 64, 66, 69, 70};
    uint64_t counts[NEIGHBOR_WORDS];
    memcpy(counts, maps, sizeof counts);
    for (size_t i = 0; i < NEIGHBOR_WORDS; i++) {
        if (counts[i] > 0) {
            rgm_add_maps(self, orbits[i], node, counts[i]);
        }
    }
}

/* `words` is a constant where it is small. */
RGM_INLINE rgm_status tally_in_rows(rgm_context *worker, rgm_tallier *self, surroundings *around,
                                    size_t words)
{
    around->partner_rows = self->bits;
    around->house_floors = around->partner_rows + around->partners * words;
    around->in_triangles = around->house_floors + around->partners;
    around->maps = (neighbor_maps *)(around->in_triangles + words);
    around->neighbor_rows = (uint64_t *)(around->maps + around->degree);
    RGM_TRY(rgm_zero_polled(worker, self->bits,
                            (size_t)(around->neighbor_rows - self->bits) * sizeof(uint64_t)));
    if (self->request.by_node) {
        RGM_TRY(fill_partner_rows(worker, self, around, words, true));
        RGM_TRY(credit_four_cycles(worker, self, around));
    } else {
        RGM_TRY(fill_partner_rows(worker, self, around, words, false));
    }
    if (!around->any_share_three) {
        return RGM_OK;
    }
    for (uint32_t i = 0; i < around->degree; i++) {
        self->places[around->neighbors[i]] = i + 1;
        self->shared_counts[i] = 0;
    }
    RGM_TRY(fill_neighbor_rows(worker, self, around, words));
    RGM_TRY(tally_partners(worker, self, around, words));
    for (uint32_t i = 0; i < around->degree; i++) {
        self->places[around->neighbors[i]] = 0;
        credit_neighbor(self, around->neighbors[i], &around->maps[i]);
    }
    return RGM_OK;
}

RGM_KERNEL(rgm_status, tally_surroundings, (worker, self, around), rgm_context *worker,
           rgm_tallier *self, surroundings *around)
{
    switch (rgm_divide_up(around->degree, 64)) {
    case 1:
        return tally_in_rows(worker, self, around, 1);
    case 2:
        return tally_in_rows(worker, self, around, 2);
    case 3:
        return tally_in_rows(worker, self, around, 3);
    default:
        return tally_in_rows(worker, self, around, rgm_divide_up(around->degree, 64));
    }
}

rgm_status rgm_tally_shared_neighbors(rgm_context *worker, rgm_tallier *self, rgm_node root)
{
    const rgm_numbered_graph *graph = self->graph;
    surroundings around = {.root = root,
                           .neighbors = graph->rows.entries + graph->rows.offsets[root],
                           .edges = graph->edge_of + graph->rows.offsets[root],
                           .degree = graph->degrees[root],
                           .least_shared = self->request.by_node ? 2 : 3};
    if (around.degree < around.least_shared) {
        return RGM_OK;
    }
    RGM_TRY(find_partners(worker, self, &around));
    if (around.partners > 0) {
        RGM_TRY(tally_surroundings[worker->isa](worker, self, &around));
    }
    self->paths.base += around.degree;
    return RGM_OK;
}
