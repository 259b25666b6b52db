/* The nulls that keep the degrees and more, against classes that are found by brute force. */
#include "inference/starts.h"
#include "inference/support.h"

#include <math.h>
#include <string.h>

enum {
    MOST_NODES = 7,
    MOST_MEMBERS = 400,
    ARCS = RGM_DIRECTED,
    TWO_MODES = 1 << 8 /* The attribute A is then the mode. */
};

/* Every graph on n nodes with types from 1 to `types`. `values` holds the node attribute A. */
typedef struct {
    const char *null;
    unsigned n;
    uint32_t flags;
    unsigned types;
    const char *values;
} family;

static const family families[] = {
    {"degrees,mixing(A)", 6, 0, 1, "000111"},
    {"degrees,mixing(A)", 6, 0, 1, "001122"},
    {"degrees,mixing(A)", 4, ARCS, 1, "0011"},
    {"mutual,mixing(A)", 4, ARCS, 1, "0001"},
    {"joint-degrees", 6, 0, 1, "000000"},
    {"joint-degrees", 4, ARCS, 1, "0000"},
    {"joint-degrees", 7, TWO_MODES, 1, "0101010"},
    {"order(A)", 6, ARCS, 1, "305142"},
    {"order(A)", 6, ARCS, 1, "102102"},
    {"types(T)", 5, 0, 2, "00000"},
    {"types(T)", 4, 0, 3, "0000"},
    {"types(T)", 3, ARCS, 3, "000"},
    {"types(T)", 6, TWO_MODES, 2, "010101"},
    {"mutual,types(T)", 3, ARCS, 3, "000"},
    {"mixing(A),degrees,types(T)", 5, 0, 2, "00011"},
    {"order(A),types(T)", 5, ARCS, 2, "01223"},
};

/* Each pair's type, or 0. It is symmetric unless the graph is directed. */
typedef struct {
    uint8_t cells[MOST_NODES][MOST_NODES];
} matrix;

static bool is_pair(const family *of, unsigned u, unsigned v)
{
    if (strstr(of->null, "order")) {
        return of->values[u] > of->values[v];
    }
    return (of->flags & ARCS ? u != v : u < v) &&
           (!(of->flags & TWO_MODES) || of->values[u] != of->values[v]);
}

/* A graph's code has a digit for each pair. Returns false for the code after the last. */
static bool decode(const family *of, uint64_t code, matrix *graph)
{
    *graph = (matrix){0};
    for (unsigned u = 0; u < of->n; u++) {
        for (unsigned v = 0; v < of->n; v++) {
            if (is_pair(of, u, v)) {
                graph->cells[u][v] = (uint8_t)(code % (of->types + 1));
                graph->cells[v][u] = of->flags & ARCS ? graph->cells[v][u] : graph->cells[u][v];
                code /= of->types + 1;
            }
        }
    }
    return code == 0;
}

static uint64_t scramble(uint64_t word)
{
    for (int round = 0; round < 3; round++) {
        word = (word ^ word >> 29) * UINT64_C(0x9e3779b97f4a7c15) + 1;
    }
    return word;
}

/* A hash of what the null keeps: a sum over the arcs, of what each adds to its counts. */
static uint64_t class_of(const family *of, const matrix *graph)
{
    uint64_t classes[MOST_NODES] = {0};
    for (unsigned u = 0; u < of->n; u++) {
        bool by_value = of->flags & TWO_MODES || strstr(of->null, "mixing");
        classes[u] = by_value ? 64 * (uint64_t)(of->values[u] - '0') : 0;
        for (unsigned v = 0; strstr(of->null, "joint") && v < of->n; v++) {
            classes[u] += graph->cells[u][v] + 8U * graph->cells[v][u];
        }
    }
    bool mutual = strstr(of->null, "mutual");
    uint64_t hash = 0;
    for (uint64_t u = 0; u < of->n; u++) {
        for (uint64_t v = 0; v < of->n; v++) {
            uint64_t kind = (graph->cells[u][v] + 8U * mutual * graph->cells[v][u]) << 2;
            if (graph->cells[u][v]) {
                hash += scramble(u << 8 | kind) + scramble(v << 8 | kind | 1) +
                        scramble(classes[u] << 24 | classes[v] << 8 | kind | 2);
            }
        }
    }
    return hash;
}

static rgm_attribute *integers(const char *name, const int64_t *values, uint64_t length)
{
    rgm_attribute *attribute;
    OK(rgm_attribute_new(context, name, RGM_ATTRIBUTE_INTEGER, length, &attribute));
    memcpy(attribute->integers, values, length * sizeof *values);
    return attribute;
}

static rgm_graph *graph_of(const family *of, uint64_t code)
{
    matrix graph;
    decode(of, code, &graph);
    rgm_node ends[2 * MOST_NODES * MOST_NODES];
    int64_t types[MOST_NODES * MOST_NODES];
    int64_t values[MOST_NODES];
    uint8_t modes[MOST_NODES];
    size_t edges = 0;
    for (rgm_node u = 0; u < of->n; u++) {
        values[u] = modes[u] = (uint8_t)(of->values[u] - '0');
        for (rgm_node v = 0; v < of->n; v++) {
            ends[2 * edges] = u;
            ends[2 * edges + 1] = v;
            types[edges] = graph.cells[u][v];
            edges += graph.cells[u][v] && is_pair(of, u, v);
        }
    }
    RGM_OWNED(rgm_graph) bare = make_graph(of->n, of->flags & ARCS, ends, edges);
    RGM_OWNED(rgm_attribute) of_nodes = integers("A", values, of->n);
    RGM_OWNED(rgm_attribute) of_edges = integers("T", types, edges);
    rgm_annotations changes = {sizeof changes,
                               .node_attributes = (const rgm_attribute *[]){of_nodes},
                               .node_attribute_count = 1,
                               .edge_attributes = (const rgm_attribute *[]){of_edges},
                               .edge_attribute_count = 1,
                               .modes = of->flags & TWO_MODES ? modes : NULL};
    rgm_graph *annotated;
    OK(rgm_graph_annotate(context, bare, &changes, &annotated));
    return annotated;
}

static uint64_t code_of(const family *of, const rgm_graph *sample)
{
    const rgm_attribute *types = rgm_attributes_find(&sample->edge_attributes, "T");
    matrix graph = {0};
    for (uint64_t edge = 0; edge < sample->edges; edge++) {
        const rgm_node *ends = sample->ends + 2 * edge;
        bool turned = !sample->directed && ends[0] > ends[1];
        uint8_t *cell = &graph.cells[ends[turned]][ends[!turned]];
        REQUIRE(*cell == 0 && is_pair(of, ends[turned], ends[!turned]));
        *cell = types ? (uint8_t)types->integers[edge] : 1;
    }
    uint64_t code = 0;
    for (unsigned i = of->n * of->n; i-- > 0;) {
        if (is_pair(of, i / of->n, i % of->n)) {
            code = code * (of->types + 1) + graph.cells[i / of->n][i % of->n];
        }
    }
    return code;
}

typedef struct {
    uint64_t class_hash;
    uint64_t code;
} member;

typedef struct {
    const family *of;
    const member *members;
    size_t count;
} graph_class;

static int compare_members(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(member));
}

/* Lists the classes of two graphs or more, and puts the largest first. */
static size_t list_classes(const family *of, rgm_pool *pool, graph_class **classes)
{
    enum {
        MOST_GRAPHS = 59049
    };
    member *members = rgm_pool_array(context, pool, MOST_GRAPHS, sizeof *members);
    *classes = rgm_pool_array(context, pool, MOST_GRAPHS, sizeof **classes);
    OK(pool->status);
    size_t graphs = 0;
    for (matrix graph; decode(of, graphs, &graph); graphs++) {
        REQUIRE(graphs < MOST_GRAPHS);
        members[graphs] = (member){class_of(of, &graph), graphs};
    }
    qsort(members, graphs, sizeof *members, compare_members);
    size_t count = 0;
    for (size_t first = 0, last = 0; first < graphs; first = last) {
        while (last < graphs && members[last].class_hash == members[first].class_hash) {
            last++;
        }
        graph_class found = (*classes)[count] = (graph_class){of, members + first, last - first};
        if (found.count > (*classes)[0].count) {
            (*classes)[count] = (*classes)[0];
            (*classes)[0] = found;
        }
        count += found.count > 1;
    }
    REQUIRE(count > 0 && (*classes)[0].count <= MOST_MEMBERS);
    return count;
}

/* Adds the outcomes of runs from one member to `counts`. 0 trials is the default length. */
static void tally_runs(const graph_class *class, size_t from, uint64_t trials, size_t runs,
                       double *counts)
{
    RGM_OWNED(rgm_graph) graph = graph_of(class->of, class->members[from].code);
    RGM_NULL(null);
    null.trials = trials;
    OK(rgm_null_named(context, graph, class->of->null, &(rgm_fit_options){0}, 1, &null));
    REQUIRE(!null.is_single);
    __attribute__((cleanup(rgm_runner_clear))) rgm_runner runner = {0};
    for (size_t run = 0; run < runs; run++) {
        RGM_OWNED(rgm_graph) sample = NULL;
        OK(rgm_null_draw(context, &null, graph, &runner, &(rgm_run_facts){0}, &sample));
        member sought = {class->members->class_hash, code_of(class->of, sample)};
        const member *found =
            bsearch(&sought, class->members, class->count, sizeof sought, compare_members);
        REQUIRE(found);
        counts[found - class->members]++;
    }
}

static double uniform_p(const graph_class *class, uint64_t trials, size_t runs)
{
    double counts[MOST_MEMBERS] = {0};
    double chances[MOST_MEMBERS];
    for (size_t i = 0; i < class->count; i++) {
        chances[i] = 1 / (double)class->count;
    }
    tally_runs(class, 0, trials, runs, counts);
    return chi_square_p(counts, chances, class->count);
}

TEST_EACH(grouped_null_is_uniform_at_its_default_length, RGM_COUNT_OF(families))
{
    RGM_POOL(pool);
    graph_class *classes;
    list_classes(&families[_i], &pool, &classes);
    size_t runs = rgm_max(300, 8 * classes->count);
    ck_assert_double_gt(uniform_p(classes, 0, runs), TEST_LEVEL);
    ck_assert_double_lt(uniform_p(classes, 1, runs), TEST_LEVEL);
}

/* The moves are reversible, so what one graph reaches, all reach. */
TEST_EACH(grouped_chain_reaches_every_class_whole, RGM_COUNT_OF(families))
{
    RGM_POOL(pool);
    graph_class *classes;
    size_t count = list_classes(&families[_i], &pool, &classes);
    for (const graph_class *class = classes; class < classes + count; class ++) {
        double counts[MOST_MEMBERS] = {1};
        for (size_t unseen = 0, round = 0; unseen < class->count;) {
            if (counts[unseen] == 0) {
                REQUIRE(round++ < 1000);
                tally_runs(class, 0, 8 + 8 * round, 2 * class->count, counts);
            }
            unseen += counts[unseen] > 0;
        }
    }
}

/* One chi-square statistic for the symmetry of the transition matrices of some small classes. */
TEST_EACH(short_grouped_runs_are_reversible, RGM_COUNT_OF(families))
{
    enum {
        LARGEST = 8,
        CLASSES = 6
    };
    RGM_POOL(pool);
    graph_class *classes;
    size_t count = list_classes(&families[_i], &pool, &classes);
    double imbalance = 0;
    double pairs = 0;
    for (size_t c = 0, taken = 0; c < count && taken < CLASSES; c++) {
        size_t size = classes[c].count;
        if (size > LARGEST || (size < 3 && classes->count > 3)) {
            continue;
        }
        taken++;
        double moves[LARGEST][LARGEST] = {0};
        for (size_t i = 0; i < size; i++) {
            tally_runs(&classes[c], i, 3, 1000, moves[i]);
            for (size_t j = 0; j < i; j++) {
                double both = moves[i][j] + moves[j][i];
                imbalance += both > 0 ? pow(moves[i][j] - moves[j][i], 2) / both : 0;
                pairs += both > 0;
            }
        }
    }
    ck_assert_double_gt(pairs, 0);
    /* The bound of Laurent and Massart on the tail of chi-square. */
    double tail = -log(TEST_LEVEL);
    ck_assert_double_lt(imbalance, pairs + 2 * sqrt(pairs * tail) + 2 * tail);
}
