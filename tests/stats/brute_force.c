/* Every statistic against its definition, worked out plainly on a matrix and lists. */
#include "support/suite.h"

#include <math.h>
#include <string.h>

typedef struct {
    size_t n;
    bool *arcs;
    rgm_node *lists; /* Room for n in each. */
    size_t *degrees;
} plain_graph;

static bool joined(const plain_graph *plain, size_t a, size_t b)
{
    return plain->arcs[a * plain->n + b] || plain->arcs[b * plain->n + a];
}

static plain_graph make_plain(const rgm_graph *graph)
{
    size_t n = graph->n;
    plain_graph plain = {n, calloc(n * n + 1, 1), malloc((n * n + 1) * sizeof(rgm_node)),
                         calloc(n + 1, sizeof(size_t))};
    for (uint64_t edge = 0; edge < graph->edges; edge++) {
        rgm_node a = graph->ends[2 * edge];
        rgm_node b = graph->ends[2 * edge + 1];
        if (a != b && !joined(&plain, a, b)) {
            plain.lists[a * n + plain.degrees[a]++] = b;
            plain.lists[b * n + plain.degrees[b]++] = a;
        }
        plain.arcs[a * n + b] = a != b;
    }
    return plain;
}

static void assert_value(const rgm_result *result, const char *name, double wanted)
{
    double got = rgm_result_real(result, NULL, name, 0);
    REQUIRE(rgm_result_column_type(result, NULL, name) != RGM_TYPE_NONE);
    if (isnan(wanted) ? !isnan(got) : !(fabs(got - wanted) <= 1e-11 * fmax(fabs(wanted), 1))) {
        ck_abort_msg("%s is %.15g, not %.15g", name, got, wanted);
    }
}

static void check_cycles(const rgm_graph *graph, const plain_graph *plain, const rgm_result *result)
{
    size_t n = plain->n;
    double *local = malloc((n + 1) * sizeof *local);
    double *paths = malloc((n + 1) * sizeof *paths);
    OK(rgm_local_clustering(context, graph, local));
    double closed = 0, open = 0, clustering = 0, squares = 0;
    for (size_t a = 0; a < n; a++) {
        memset(paths, 0, n * sizeof *paths);
        for (size_t i = 0; i < plain->degrees[a]; i++) {
            size_t b = plain->lists[a * n + i];
            for (size_t j = 0; j < plain->degrees[b]; j++) {
                size_t c = plain->lists[b * n + j];
                squares += c != a ? paths[c]++ : 0;
            }
        }
        double here = 0;
        for (size_t i = 0; i < plain->degrees[a]; i++) {
            here += paths[plain->lists[a * n + i]];
        }
        double pairs = (double)plain->degrees[a] * ((double)plain->degrees[a] - 1);
        REQUIRE(local[a] == (pairs > 0 ? here / pairs : 0));
        clustering += local[a];
        closed += here;
        open += pairs;
    }
    free(local);
    free(paths);
    assert_value(result, "triangles", closed / 6);
    assert_value(result, "four_cycles", squares / 4);
    assert_value(result, "transitivity", closed / open);
    assert_value(result, "mean_clustering", clustering / (double)n);
    uint64_t triangles;
    double value;
    OK(rgm_count_triangles(context, graph, &triangles));
    assert_value(result, "triangles", (double)triangles);
    OK(rgm_transitivity(context, graph, &value));
    assert_value(result, "transitivity", value);
}

static void check_paths(const plain_graph *plain, const rgm_node *labels, const rgm_result *result)
{
    size_t n = plain->n;
    size_t *queue = malloc((n + 1) * sizeof *queue);
    int *distances = malloc((n + 1) * sizeof *distances);
    double sum = 0, pairs = 0, diameter = 0, components = 0, largest = 0;
    for (size_t source = 0; source < n; source++) {
        memset(distances, -1, n * sizeof *distances);
        distances[queue[0] = source] = 0;
        size_t count = 1;
        size_t least = source;
        for (size_t head = 0; head < count; head++) {
            size_t node = queue[head];
            least = rgm_min(least, node);
            sum += distances[node];
            for (size_t i = 0; i < plain->degrees[node]; i++) {
                size_t next = plain->lists[node * n + i];
                if (distances[next] < 0) {
                    distances[queue[count++] = next] = distances[node] + 1;
                }
            }
        }
        REQUIRE(labels[source] == (least == source ? components++ : labels[least]));
        pairs += (double)count - 1;
        largest = fmax(largest, (double)count);
        diameter = fmax(diameter, distances[queue[count - 1]]);
    }
    free(queue);
    free(distances);
    assert_value(result, "components", components);
    assert_value(result, "largest_component", largest);
    assert_value(result, "joined_pairs", pairs / 2);
    assert_value(result, "mean_distance", sum / pairs);
    assert_value(result, "diameter", diameter);
}

static void check_degrees(const plain_graph *plain, bool directed, const rgm_result *result)
{
    double n = (double)plain->n;
    double ends = 0, sum = 0, squares = 0, products = 0, arcs = 0, mutual = 0;
    for (size_t a = 0; a < plain->n; a++) {
        double degree = (double)plain->degrees[a];
        for (size_t i = 0; i < plain->degrees[a]; i++) {
            size_t b = plain->lists[a * plain->n + i];
            ends++;
            sum += degree;
            squares += degree * degree;
            products += degree * (double)plain->degrees[b];
            arcs += plain->arcs[a * plain->n + b];
            mutual += plain->arcs[a * plain->n + b] && plain->arcs[b * plain->n + a];
        }
    }
    assert_value(result, "edges", directed ? arcs : ends / 2);
    assert_value(result, "reciprocity", directed ? mutual / arcs : NAN);
    assert_value(result, "mean_degree", ends / n);
    assert_value(result, "degree_sd", sqrt(n * sum - ends * ends) / n);
    assert_value(result, "assortativity",
                 (ends * products - sum * sum) / (ends * squares - sum * sum));
}

static void check_graph(const rgm_graph *graph)
{
    plain_graph plain = make_plain(graph);
    rgm_node *labels = malloc((graph->n + 1) * sizeof *labels);
    uint64_t count;
    uint64_t largest;
    double assortativity;
    /* Components take one route before the adjacency exists, and another after. */
    OK(rgm_components(context, graph, &count, &largest, labels));
    OK(rgm_assortativity(context, graph, &assortativity));
    RGM_OWNED(rgm_result) result = NULL;
    OK(rgm_stats(context, graph, NULL, &result));
    assert_value(result, "components", (double)count);
    assert_value(result, "largest_component", (double)largest);
    assert_value(result, "assortativity", assortativity);
    uint64_t diameter;
    OK(rgm_diameter(context, graph, &diameter));
    assert_value(result, "diameter", (double)diameter);
    check_cycles(graph, &plain, result);
    check_paths(&plain, labels, result);
    check_degrees(&plain, graph->directed, result);
    free(labels);
    free(plain.arcs);
    free(plain.lists);
    free(plain.degrees);
}

TEST(every_graph_of_up_to_five_nodes)
{
    for (rgm_node n = 0; n <= 5; n++) {
        for (uint32_t code = 0; code < 1U << rgm_pair_count(n, 0); code++) {
            rgm_node ends[20];
            size_t count = 0;
            for (rgm_node a = 0, pair = 0; a < n; a++) {
                for (rgm_node b = 0; b < a; b++, pair++) {
                    if (code >> pair & 1) {
                        ends[count++] = a;
                        ends[count++] = b;
                    }
                }
            }
            RGM_OWNED(rgm_graph) graph = make_graph(n, 0, ends, count / 2);
            check_graph(graph);
        }
    }
}

/* Between them they take each route: matrix and rows, short and long rows, one word and eight,
 * pushing and pulling, sweeps, and the closed forms. */
static const char *const specs[] = {
    "gnp n=64 p=0.1 directed loops",
    "gnp n=65 p=0.9",
    "gnp n=200 p=0.4 directed",
    "gnp n=600 p=0.1",
    "gnm n=1500 m=700",
    "gnm n=1500 m=1100 directed",
    "gnm n=1100 m=4000 loops",
    "barabasi-albert n=900 m=1",
    "barabasi-albert n=1300 m=6 multi",
    "price n=1200 c=5 a=0.3 multi",
    "watts-strogatz n=601 k=2 p=0",
    "watts-strogatz n=1100 k=2 p=0.02",
    "watts-strogatz n=1030 k=4 p=0",
    "watts-strogatz n=1500 k=4 p=0.001",
    "watts-strogatz n=2100 k=2 p=0.005",
    "geometric n=2000 r=0.003 dimension=1",
    "watts-strogatz n=2200 k=32 p=0.05 loops multi",
};

TEST_EACH(random_graphs, RGM_COUNT_OF(specs))
{
    RGM_OWNED(rgm_graph) graph = sample_of(specs[_i]);
    OK(rgm_context_set_threads(context, 3));
    check_graph(graph);
}

/* A wrong bound would miss the diameter of only a few graphs. The search from every node, which the
 * other tests check, is the reference. */
TEST(the_bounded_diameter_is_that_of_all_searches)
{
    const char *const sparse[] = {"gnm n=40 m=45", "gnm n=700 m=800", "geometric n=700 r=0.055",
                                  "watts-strogatz n=1100 k=4 p=0.002", "barabasi-albert n=600 m=2"};
    for (size_t i = 0; i < 60 * RGM_COUNT_OF(sparse); i++) {
        RGM_OWNED(rgm_graph) graph = sample_of(sparse[i % RGM_COUNT_OF(sparse)]);
        RGM_OWNED(rgm_result) result = NULL;
        uint64_t diameter;
        OK(rgm_distances(context, graph, NULL, &result));
        OK(rgm_diameter(context, graph, &diameter));
        assert_value(result, "diameter", (double)diameter);
    }
}

/* Overlapping cliques, with repeats, in many components that straddle the batches of sources. */
TEST_EACH(clumps_on_each_instruction_set, RGM_ISA_COUNT)
{
    const rgm_node n = 1700;
    RGM_EDGE_LIST(edges);
    for (int clique = 0; clique < 150; clique++) {
        rgm_node first = (rgm_node)rgm_random_below(&context->stream, n - 30);
        rgm_node size = 2 + (rgm_node)rgm_random_below(&context->stream, clique % 8 ? 12 : 28);
        for (rgm_node a = first; a < first + size; a++) {
            for (rgm_node b = first; b < a; b++) {
                OK(rgm_edge_list_add(context, &edges, a * 7 % n, b * 7 % n));
            }
        }
    }
    RGM_OWNED(rgm_graph) graph = make_graph(n, 0, edges.ends, edges.count);
    context->isa = (rgm_isa)rgm_min(context->isa, (uint64_t)_i);
    check_graph(graph);
}
