/* Orbits and roles against every subset of nodes. */
#include "census.h"
#include "motif/graphlets/graphlets.h"

#include <stdio.h>

enum {
    MAX_NODES = 24
};

typedef struct {
    uint32_t n;
    bool arcs[MAX_NODES][MAX_NODES];
} matrix;

static matrix matrix_of(const rgm_graph *graph, bool directed)
{
    matrix made = {(uint32_t)graph->n};
    for (const rgm_node *edge = graph->ends; edge < graph->ends + 2 * graph->edges; edge += 2) {
        made.arcs[edge[0]][edge[1]] = true;
        made.arcs[edge[1]][edge[0]] |= !directed;
    }
    return made;
}

/* A small graph, and the tallies that each of its induced copies adds to. */
typedef struct {
    uint32_t size;
    bool arcs[RGM_GRAPHLET_NODES][RGM_GRAPHLET_NODES];
    uint64_t at_node[RGM_GRAPHLET_NODES][MAX_NODES];
    uint64_t at_edge[MAX_NODES][MAX_NODES]; /* Of its nodes 0 and 1. */
} pattern;

/* Tallies each way to place the pattern's nodes so that they induce it. */
static uint64_t place(const matrix *graph, pattern *sought, uint32_t *nodes, uint32_t placed)
{
    if (placed == sought->size) {
        for (uint32_t i = 0; i < placed; i++) {
            sought->at_node[i][nodes[i]]++;
        }
        sought->at_edge[nodes[0]][nodes[1]]++;
        return 1;
    }
    uint64_t ways = 0;
    for (uint32_t node = 0; node < graph->n; node++) {
        bool fits = true;
        for (uint32_t i = 0; i < placed; i++) {
            fits &= nodes[i] != node && graph->arcs[nodes[i]][node] == sought->arcs[i][placed] &&
                    graph->arcs[node][nodes[i]] == sought->arcs[placed][i];
        }
        nodes[placed] = node;
        ways += fits ? place(graph, sought, nodes, placed + 1) : 0;
    }
    return ways;
}

/* Places the pattern with these `edges`, such as "01 12" or "0>1 1>2", in a graph and in itself. */
static void search(const matrix *graph, const char *edges, pattern *found, pattern *symmetries)
{
    *found = (pattern){0};
    size_t width = edges[1] == '>' ? 3 : 2;
    for (const char *edge = edges; *edge; edge += width + (edge[width] != '\0')) {
        uint32_t from = (uint32_t)(edge[0] - '0');
        uint32_t to = (uint32_t)(edge[width - 1] - '0');
        found->arcs[from][to] = true;
        found->arcs[to][from] |= width == 2;
        found->size = (uint32_t)rgm_max(found->size, rgm_max(from, to) + 1);
    }
    *symmetries = *found;
    matrix itself = {found->size};
    for (uint32_t i = 0; i < found->size; i++) {
        memcpy(itself.arcs[i], found->arcs[i], sizeof found->arcs[i]);
    }
    place(&itself, symmetries, (uint32_t[RGM_GRAPHLET_NODES]){0}, 0);
    place(graph, found, (uint32_t[RGM_GRAPHLET_NODES]){0}, 0);
}

static const uint64_t *numbered_column(const rgm_result *result, char letter, uint32_t orbit)
{
    char name[16];
    snprintf(name, sizeof name, "%c%" PRIu32, letter, orbit);
    const uint64_t *cells = rgm_result_column_data(result, "orbits", name);
    REQUIRE(cells);
    return cells;
}

/* From sparse to nearly complete, with self-loops and repeats. */
static rgm_graph *test_graph(int index, uint32_t n, bool directed)
{
    uint32_t edges[] = {n + n / 2, 3 * n, n * n / 3, n * n};
    context->isa = (rgm_isa)((uint32_t)index % (rgm_isa_detect() + 1));
    return random_graph(n, edges[index / 2], directed, index % 2);
}

TEST_EACH(node_orbits_equal_brute_force, 8)
{
    RGM_OWNED(rgm_graph) graph = test_graph(_i, 15, _i == 3);
    matrix joined = matrix_of(graph, false);
    for (uint32_t size = 3; size <= 5; size++) {
        RGM_OWNED(rgm_result) result = NULL;
        OK(rgm_node_orbits(context, graph, size, &result));
        REQUIRE(!rgm_result_column_name(result, "orbits", 1 + rgm_orbit_count(size)));
        for (size_t g = 0; g < RGM_GRAPHLETS && rgm_graphlets[g].size <= size; g++) {
            pattern found;
            pattern symmetries;
            search(&joined, rgm_graphlets[g].edges, &found, &symmetries);
            for (uint32_t i = 0; i < found.size; i++) {
                const uint64_t *counts = numbered_column(result, 'o', rgm_graphlets[g].orbits[i]);
                for (uint32_t node = 0; node < joined.n; node++) {
                    REQUIRE(counts[node] * symmetries.at_node[i][i] == found.at_node[i][node]);
                }
            }
        }
    }
}

TEST_EACH(edge_orbits_equal_brute_force, 8)
{
    /* The edge in hand is 01. */
    static const char *const orbits[] = {"01 12",          "01 12 02",       "01 12 23",
                                         "01 02 13",       "01 02 03",       "01 12 23 03",
                                         "01 12 13 23",    "01 02 12 23",    "01 02 12 03",
                                         "01 02 03 12 23", "01 02 03 12 13", "01 02 03 12 13 23"};
    RGM_OWNED(rgm_graph) graph = test_graph(_i, MAX_NODES, _i == 3);
    matrix joined = matrix_of(graph, false);
    RGM_OWNED(rgm_result) result = NULL;
    OK(rgm_edge_orbits(context, graph, 4, &result));
    for (uint32_t orbit = 0; orbit < RGM_COUNT_OF(orbits); orbit++) {
        pattern found;
        pattern own;
        search(&joined, orbits[orbit], &found, &own);
        matrix unlisted = joined;
        for (size_t row = 0; row < rgm_result_row_count(result, "orbits"); row++) {
            uint64_t u = strtoul(rgm_result_text(result, "orbits", "source", row), NULL, 10);
            uint64_t v = strtoul(rgm_result_text(result, "orbits", "target", row), NULL, 10);
            REQUIRE(unlisted.arcs[u][v]);
            unlisted.arcs[u][v] = unlisted.arcs[v][u] = false;
            REQUIRE(numbered_column(result, 'e', orbit)[row] *
                        (own.at_edge[0][1] + own.at_edge[1][0]) ==
                    found.at_edge[u][v] + found.at_edge[v][u]);
        }
        for (uint32_t pair = 0; pair < MAX_NODES * MAX_NODES; pair++) {
            REQUIRE(pair % (MAX_NODES + 1) == 0 ||
                    !unlisted.arcs[pair / MAX_NODES][pair % MAX_NODES]);
        }
    }
}

TEST_EACH(triad_roles_equal_brute_force, 8)
{
    RGM_OWNED(rgm_graph) graph = test_graph(_i, MAX_NODES, true);
    matrix arcs = matrix_of(graph, true);
    RGM_OWNED(rgm_result) census = census_of(graph, 3, 0);
    RGM_OWNED(rgm_result) result = NULL;
    OK(rgm_triad_roles(context, graph, &result));
    size_t roles = 0;
    for (const char *name; (name = rgm_result_column_name(result, "orbits", 1 + roles)); roles++) {
        char triad[8];
        snprintf(triad, sizeof triad, "%.*s", (int)strlen(name) - 2, name);
        size_t i = (size_t)(name[strlen(name) - 1] - '0');
        pattern found;
        pattern symmetries;
        search(&arcs, rgm_result_text(census, "motifs", "edges", row_with(census, "triad", triad)),
               &found, &symmetries);
        for (uint32_t node = 0; node < arcs.n; node++) {
            REQUIRE(rgm_result_integer(result, "orbits", name, node) * symmetries.at_node[i][i] ==
                    found.at_node[i][node]);
        }
    }
    ck_assert_uint_eq(roles, 30);
}

/* Each class of a census of arcs, by the search, adds to one graphlet. The rows of the dense graph
 * pass three words of bits, and the other is large enough for threads. */
TEST_EACH(large_graphs_agree_with_the_search_on_any_threads, 2)
{
    RGM_OWNED(rgm_graph) graph =
        _i ? random_graph(3000, 12000, false, true) : random_graph(260, 9000, false, true);
    rgm_node *ends = calloc(graph->edges, 2 * RGM_EDGE_BYTES);
    REQUIRE(ends);
    for (size_t end = 0; end < 2 * graph->edges; end++) {
        ends[end] = ends[4 * graph->edges - 1 - end] = graph->ends[end];
    }
    RGM_OWNED(rgm_graph) mutual = make_graph(graph->n, RGM_DIRECTED, ends, 2 * graph->edges);
    free(ends);
    RGM_OWNED(rgm_result) searched = census_of(mutual, 5, 0);
    OK(rgm_context_set_threads(context, 3));
    RGM_OWNED(rgm_result) census = census_of(graph, 5, 0);
    RGM_OWNED(rgm_result) orbits = NULL;
    OK(rgm_node_orbits(context, graph, 5, &orbits));
    for (size_t row = 0, match = 0; row < rgm_result_row_count(census, "motifs"); row++) {
        while (column_of(searched, "id")[match] != column_of(census, "id")[row]) {
            match++;
        }
        ck_assert_uint_eq(column_of(census, "observed")[row],
                          column_of(searched, "observed")[match]);
    }
    for (size_t g = RGM_GRAPHLETS - 21; g < RGM_GRAPHLETS; g++) {
        char edges[64] = "";
        for (const char *edge = rgm_graphlets[g].edges; *edge; edge += edge[2] ? 3 : 2) {
            snprintf(edges + strlen(edges), 5, "%c-%c%s", edge[0], edge[1], edge[2] ? " " : "");
        }
        for (uint32_t i = 0; i < 5; i++) {
            uint64_t alike = 0;
            uint64_t sum = 0;
            for (uint32_t j = 0; j < 5; j++) {
                alike += rgm_graphlets[g].orbits[j] == rgm_graphlets[g].orbits[i];
            }
            const uint64_t *counts = numbered_column(orbits, 'o', rgm_graphlets[g].orbits[i]);
            for (uint64_t node = 0; node < graph->n; node++) {
                sum += counts[node];
            }
            ck_assert_uint_eq(sum, alike * observed(census, "edges", edges));
        }
    }
}

TEST(a_large_clique_has_only_cliques)
{
    RGM_OWNED(rgm_graph) graph = random_graph(135, 200000, false, false);
    RGM_OWNED(rgm_result) result = NULL;
    OK(rgm_node_orbits(context, graph, 5, &result));
    for (uint32_t orbit = RGM_SMALL_ORBITS; orbit < RGM_ORBITS; orbit++) {
        for (size_t node = 0; node < graph->n; node++) {
            REQUIRE(numbered_column(result, 'o', orbit)[node] ==
                    (orbit == 72 ? 134 * 133 * 132 * 131 / 24 : 0));
        }
    }
}

TEST(a_hubs_stars_are_exact_until_they_overflow)
{
    RGM_OWNED(rgm_graph) largest = star(145056, 0);
    RGM_OWNED(rgm_result) result = NULL;
    OK(rgm_node_orbits(context, largest, 5, &result));
    REQUIRE(numbered_column(result, 'o', 23)[0] ==
            (rgm_wide)145056 * 145055 * 145054 * 145053 / 24);
    rgm_result *none;
    RGM_OWNED(rgm_graph) large = star(145057, 0);
    FAILS(rgm_node_orbits(context, large, 5, &none), RGM_ERROR_OVERFLOW, "node 0 is in orbit 23");
    FAILS(rgm_motif_census(context, large, 5, NULL, &none), RGM_ERROR_OVERFLOW, "id 1082430");
    RGM_OWNED(rgm_graph) huge = star(1 << 19, 0);
    FAILS(rgm_motif_census(context, huge, 5, NULL, &none), RGM_ERROR_OVERFLOW, "degree 524288");
}

TEST(bad_requests_for_orbits_are_refused)
{
    RGM_OWNED(rgm_graph) graph = GRAPH(3, 0, 0, 1);
    rgm_result *none;
    const rgm_status wrong = RGM_ERROR_ARGUMENT;
    FAILS(rgm_node_orbits(context, graph, 6, &none), wrong, "from 3 to 5");
    FAILS(rgm_edge_orbits(context, graph, 5, &none), wrong, "3 or 4");
    FAILS(rgm_triad_roles(context, graph, &none), wrong, "a directed graph");
    const rgm_graph *graphs[] = {graph, NULL};
    FAILS(rgm_graphlet_distances(context, 1, graphs, NULL, &none), wrong, "two graphs");
    FAILS(rgm_graphlet_distances(context, 2, graphs, NULL, &none), wrong, "graphs[1]");
}
