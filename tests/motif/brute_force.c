/* Censuses against every subset of nodes, classed by the definition of an id. */
#include "census.h"

enum {
    MAX_NODES = 160,
    MAX_SIZE = 6
};

typedef struct {
    uint32_t n;
    uint32_t size;
    bool directed;
    bool induced;
    bool arcs[MAX_NODES][MAX_NODES];
    const uint64_t *ids;
    size_t classes;
    uint64_t *counts;
    uint32_t *known; /* For each set of arcs: 0, or 1 more than its row, or than `classes`. */
} brute_force;

typedef struct {
    uint32_t count;
    uint32_t from[MAX_SIZE * MAX_SIZE];
    uint32_t to[MAX_SIZE * MAX_SIZE];
} pair_list;

/* Over the orderings that keep the first `fixed` places. */
static uint64_t least_sum(const brute_force *brute, const pair_list *pairs, uint32_t mask,
                          uint32_t *places, uint32_t fixed)
{
    if (fixed == brute->size) {
        uint64_t sum = 0;
        for (; mask; mask &= mask - 1) {
            uint32_t i = places[pairs->from[__builtin_ctz(mask)]];
            uint32_t j = places[pairs->to[__builtin_ctz(mask)]];
            sum += UINT64_C(1) << (i * brute->size + j);
            sum += brute->directed ? 0 : UINT64_C(1) << (j * brute->size + i);
        }
        return sum;
    }
    uint64_t least = UINT64_MAX;
    for (uint32_t other = fixed; other < brute->size; other++) {
        uint32_t swapped[MAX_SIZE];
        memcpy(swapped, places, sizeof swapped);
        swapped[fixed] = places[other];
        swapped[other] = places[fixed];
        least = rgm_min(least, least_sum(brute, pairs, mask, swapped, fixed + 1));
    }
    return least;
}

static int compare_ids(const void *a, const void *b)
{
    return (*(const uint64_t *)a > *(const uint64_t *)b) -
           (*(const uint64_t *)a < *(const uint64_t *)b);
}

static void tally(brute_force *brute, const pair_list *pairs, uint32_t mask)
{
    if (!brute->known[mask]) {
        uint64_t id = least_sum(brute, pairs, mask, (uint32_t[]){0, 1, 2, 3, 4, 5}, 0);
        const uint64_t *found = bsearch(&id, brute->ids, brute->classes, sizeof id, compare_ids);
        uint32_t reached = 1;
        for (uint32_t step = 0; step < brute->size * pairs->count; step++) {
            uint32_t pair = step % pairs->count;
            uint32_t ends = 1U << pairs->from[pair] | 1U << pairs->to[pair];
            reached |= mask >> pair & 1 && reached & ends ? ends : 0;
        }
        REQUIRE((found != NULL) == (reached + 1 == 1U << brute->size || brute->classes == 16));
        brute->known[mask] = 1 + (uint32_t)(found ? (size_t)(found - brute->ids) : brute->classes);
    }
    brute->counts[brute->known[mask] - 1]++;
}

static void visit_subsets(brute_force *brute, const pair_list *pairs, uint32_t *nodes,
                          uint32_t chosen)
{
    if (chosen < brute->size) {
        for (uint32_t node = chosen ? nodes[chosen - 1] + 1 : 0; node < brute->n; node++) {
            nodes[chosen] = node;
            visit_subsets(brute, pairs, nodes, chosen + 1);
        }
        return;
    }
    uint32_t mask = 0;
    for (uint32_t pair = 0; pair < pairs->count; pair++) {
        mask |= (uint32_t)brute->arcs[nodes[pairs->from[pair]]][nodes[pairs->to[pair]]] << pair;
    }
    tally(brute, pairs, mask);
    for (uint32_t subset = mask; subset && !brute->induced;) {
        subset = (subset - 1) & mask;
        tally(brute, pairs, subset);
    }
}

static void assert_equals_brute_force(const rgm_graph *graph, uint32_t size, uint64_t flags)
{
    RGM_OWNED(rgm_result) result = census_of(graph, size, flags);
    brute_force brute = {.n = (uint32_t)graph->n,
                         .size = size,
                         .directed = graph->directed,
                         .induced = !(flags & RGM_CENSUS_NON_INDUCED),
                         .ids = column_of(result, "id"),
                         .classes = rgm_result_row_count(result, "motifs")};
    uint64_t edges = 0;
    uint64_t loops = 0;
    for (const rgm_node *edge = graph->ends; edge < graph->ends + 2 * graph->edges; edge += 2) {
        loops += edge[0] == edge[1];
        edges += edge[0] != edge[1] && !brute.arcs[edge[0]][edge[1]];
        brute.arcs[edge[0]][edge[1]] = true;
        brute.arcs[edge[1]][edge[0]] |= !graph->directed;
    }
    ck_assert_uint_eq(rgm_result_integer(result, NULL, "edges", 0), edges);
    ck_assert_uint_eq(rgm_result_integer(result, NULL, "loops_dropped", 0), loops);
    ck_assert_uint_eq(rgm_result_integer(result, NULL, "repeats_merged", 0),
                      graph->edges - edges - loops);
    pair_list pairs = {0};
    for (uint32_t from = 0; from < size; from++) {
        for (uint32_t to = graph->directed ? 0 : from; to < size; to++) {
            pairs.from[pairs.count] = from;
            pairs.to[pairs.count] = to;
            pairs.count += from != to;
        }
    }
    brute.counts = calloc(brute.classes + 1, sizeof *brute.counts);
    brute.known = calloc((size_t)1 << pairs.count, sizeof *brute.known);
    REQUIRE(brute.counts && brute.known);
    visit_subsets(&brute, &pairs, (uint32_t[MAX_SIZE]){0}, 0);
    REQUIRE(memcmp(brute.counts, column_of(result, "observed"), brute.classes * 8) == 0);
    free(brute.counts);
    free(brute.known);
}

TEST_EACH(induced_counts_equal_brute_force, RGM_COUNT_OF(kinds))
{
    static const uint32_t nodes[] = {[3] = 70, [4] = 34, [5] = 19, [6] = 15};
    uint32_t n = nodes[kinds[_i].size];
    uint32_t edges[] = {n, 3 * n, n * n / 3, n * n};
    for (size_t i = 0; i < 2 * RGM_COUNT_OF(edges); i++) {
        context->isa = (rgm_isa)(i % (rgm_isa_detect() + 1));
        RGM_OWNED(rgm_graph) graph = random_graph(n, edges[i / 2], kinds[_i].directed, i % 2);
        assert_equals_brute_force(graph, kinds[_i].size, 0);
    }
}

TEST_EACH(non_induced_counts_equal_brute_force, RGM_COUNT_OF(kinds))
{
    RGM_OWNED(rgm_graph) graph = random_graph(9, 40, kinds[_i].directed, true);
    assert_equals_brute_force(graph, kinds[_i].size, RGM_CENSUS_NON_INDUCED);
}

TEST(all_triads_equal_brute_force)
{
    for (uint32_t n = 1; n < 40; n += 1 + n / 4) {
        RGM_OWNED(rgm_graph) graph = random_graph(n, 1 + n * n / 2, true, n % 2);
        assert_equals_brute_force(graph, 3, RGM_CENSUS_ALL_TRIADS);
        assert_equals_brute_force(graph, 3, RGM_CENSUS_ALL_TRIADS | RGM_CENSUS_NON_INDUCED);
    }
}

/* Rows that pass one word of bits, and one batch of paths. */
TEST(long_rows_equal_brute_force)
{
    RGM_OWNED(rgm_graph) directed = random_graph(MAX_NODES, 20000, true, false);
    assert_equals_brute_force(directed, 3, 0);
    RGM_OWNED(rgm_graph) undirected = random_graph(90, 8000, false, false);
    assert_equals_brute_force(undirected, 4, 0);
}
