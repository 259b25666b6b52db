/* Censuses and listings with colours, with modes and of up to eight nodes, against every subset of
 * nodes in every order. */
#include "census.h"

#include <math.h>
#include <stdio.h>

enum {
    MAX_NODES = 16,
    MAX_SETS = 2000,
    LABEL_SIZE = 96
};

typedef struct {
    uint32_t size;
    uint32_t n;
    uint32_t edges;
    bool directed;
    bool two_mode;
    uint32_t node_colors;
    uint32_t edge_colors;
} request;

static const request requests[] = {{7, 10, 17, false},
                                   {7, 10, 45, false},
                                   {8, 10, 22, false},
                                   {6, 11, 30, true},
                                   {7, 10, 24, true},
                                   {8, 10, 20, true},
                                   {8, 9, 90, true},
                                   {3, 16, 60, true, false, 3},
                                   {3, 16, 70, true, false, 0, 3},
                                   {4, 13, 50, true, false, 2, 2},
                                   {4, 13, 40, false, false, 5, 7},
                                   {3, 16, 50, false, false, 2, 2},
                                   {5, 10, 30, true, false, 0, 3},
                                   {3, 16, 40, false, true},
                                   {4, 15, 40, false, true},
                                   {5, 14, 45, false, true},
                                   {6, 12, 40, false, true},
                                   {4, 14, 40, true, true},
                                   {4, 14, 40, false, true, 3, 2}};

typedef struct {
    request asked;
    uint8_t arcs[MAX_NODES][MAX_NODES]; /* A colour, from 1. */
    uint8_t codes[MAX_NODES];           /* Twice the colour, plus the mode. */
    rgm_graph *graph;
    rgm_census_options options;
    char labels[MAX_SETS][LABEL_SIZE]; /* Of each connected set. */
    size_t sets;
} example;

/* Every colour occurs, so a colour's letter is its number. Some edges are repeated. */
static void make_example(request asked, example *self)
{
    *self = (example){asked, .options = {sizeof self->options}};
    int64_t node_colors[MAX_NODES];
    uint8_t modes[MAX_NODES];
    for (uint32_t node = 0; node < asked.n; node++) {
        node_colors[node] = asked.node_colors ? node % asked.node_colors : 0;
        modes[node] = asked.two_mode && node >= asked.n / 2 - 1;
        self->codes[node] = (uint8_t)(2 * node_colors[node] + modes[node]);
    }
    rgm_node ends[200];
    int64_t edge_colors[100];
    for (uint32_t edge = 0, distinct = 0; edge < asked.edges;) {
        rgm_node u = ends[2 * edge] = (rgm_node)rgm_random_below(&context->stream, asked.n);
        rgm_node v = ends[2 * edge + 1] = (rgm_node)rgm_random_below(&context->stream, asked.n);
        if (u != v && (!asked.two_mode || modes[u] != modes[v])) {
            if (!self->arcs[u][v]) {
                self->arcs[u][v] = (uint8_t)(1 + distinct++ % rgm_max(asked.edge_colors, 1));
            }
            self->arcs[v][u] = asked.directed ? self->arcs[v][u] : self->arcs[u][v];
            edge_colors[edge++] = 1 + self->arcs[u][v];
        }
    }
    RGM_OWNED(rgm_graph) bare =
        make_graph(asked.n, asked.directed ? RGM_DIRECTED : 0, ends, asked.edges);
    RGM_OWNED(rgm_attribute) of_nodes = NULL;
    RGM_OWNED(rgm_attribute) of_edges = NULL;
    OK(rgm_attribute_from_integers(context, "type", node_colors, asked.n, &of_nodes));
    OK(rgm_attribute_from_integers(context, "sign", edge_colors, asked.edges, &of_edges));
    rgm_annotations changes = {sizeof changes,
                               .node_attributes = (const rgm_attribute *[]){of_nodes},
                               .node_attribute_count = 1,
                               .edge_attributes = (const rgm_attribute *[]){of_edges},
                               .edge_attribute_count = 1,
                               .modes = asked.two_mode ? modes : NULL};
    OK(rgm_graph_annotate(context, bare, &changes, &self->graph));
    self->options.node_colors = asked.node_colors ? "type" : NULL;
    self->options.edge_colors = asked.edge_colors ? "sign" : NULL;
}

typedef struct {
    uint64_t id;
    uint8_t colors[8 + 64]; /* The nodes' codes, then the arcs' colours. */
} ordering;

static ordering in_this_order(const example *self, const rgm_node *nodes)
{
    uint32_t size = self->asked.size;
    ordering made = {0};
    size_t length = size;
    for (uint32_t i = 0; i < size; i++) {
        made.colors[i] = self->codes[nodes[i]];
        for (uint32_t j = 0; j < size; j++) {
            uint8_t color = self->arcs[nodes[i]][nodes[j]];
            made.id |= (uint64_t)(color != 0) << (i * size + j);
            made.colors[length] = self->asked.directed || i < j ? color : 0;
            length += made.colors[length] != 0;
        }
    }
    return made;
}

static void find_least(const example *self, rgm_node *nodes, uint32_t fixed, ordering *least)
{
    if (fixed == self->asked.size) {
        ordering own = in_this_order(self, nodes);
        if (own.id < least->id ||
            (own.id == least->id && memcmp(own.colors, least->colors, sizeof own.colors) < 0)) {
            *least = own;
        }
    }
    for (uint32_t other = fixed; other < self->asked.size; other++) {
        rgm_node swapped[8];
        memcpy(swapped, nodes, sizeof swapped);
        swapped[fixed] = nodes[other];
        swapped[other] = nodes[fixed];
        find_least(self, swapped, fixed + 1, least);
    }
}

static void write_label(const request *asked, const ordering *order, char *label)
{
    label += snprintf(label, LABEL_SIZE, "%" PRIu64, order->id);
    for (int part = 0; part < 3; part++) {
        if (!(const uint32_t[]){asked->two_mode, asked->node_colors, asked->edge_colors}[part]) {
            continue;
        }
        *label++ = '/';
        const uint8_t *color = order->colors + (part == 2 ? asked->size : 0);
        for (; part == 2 ? *color : color < order->colors + asked->size; color++) {
            *label++ =
                (char)(const int[]){'1' + *color % 2, 'a' + *color / 2, 'a' + *color - 1}[part];
        }
    }
    *label = '\0';
}

static bool is_connected(const example *self, uint32_t set)
{
    uint32_t reached = set & -set;
    for (uint32_t step = 0; step < self->asked.size * MAX_NODES * MAX_NODES; step++) {
        uint32_t u = step % MAX_NODES;
        uint32_t v = step / MAX_NODES % MAX_NODES;
        reached |= reached >> u & 1 && (self->arcs[u][v] || self->arcs[v][u]) ? set & 1U << v : 0;
    }
    return reached == set;
}

static void label_all_sets(example *self)
{
    for (uint32_t set = 1; set < 1U << self->asked.n; set++) {
        if ((uint32_t)__builtin_popcount(set) == self->asked.size && is_connected(self, set)) {
            rgm_node nodes[8] = {0};
            for (uint32_t rest = set, i = 0; rest; rest &= rest - 1) {
                nodes[i++] = (rgm_node)__builtin_ctz(rest);
            }
            ordering least = {UINT64_MAX};
            find_least(self, nodes, 0, &least);
            REQUIRE(self->sets < MAX_SETS);
            write_label(&self->asked, &least, self->labels[self->sets++]);
        }
    }
    REQUIRE(self->sets > 0);
}

static const char *label_of(const rgm_result *census, size_t row)
{
    const char *label = rgm_result_text(census, "motifs", "class", row);
    return label ? label : rgm_result_text(census, "motifs", "id_text", row);
}

typedef struct {
    const example *source;
    const char *label;
    bool seen[1 << MAX_NODES];
} visit;

/* In the order given, the nodes must spell the class. */
static int check_instance(void *user, const rgm_node *nodes, uint32_t size, const char *label)
{
    visit *self = user;
    char spelled[LABEL_SIZE];
    ordering order = in_this_order(self->source, nodes);
    write_label(&self->source->asked, &order, spelled);
    REQUIRE(strcmp(spelled, self->label) == 0 && (!label || strcmp(label, spelled) == 0));
    uint32_t set = 0;
    for (uint32_t i = 0; i < size; i++) {
        set |= 1U << nodes[i];
    }
    REQUIRE(!self->seen[set]);
    self->seen[set] = true;
    return 0;
}

TEST_EACH(counts_and_listings_equal_brute_force, RGM_COUNT_OF(requests))
{
    static example self;
    static visit visited;
    make_example(requests[_i], &self);
    RGM_OWNED(rgm_graph) graph = self.graph;
    label_all_sets(&self);
    RGM_OWNED(rgm_result) census = NULL;
    OK(rgm_motif_census(context, graph, self.asked.size, &self.options, &census));
    ck_assert_uint_eq(total_observed(census), self.sets);
    visited = (visit){&self};
    for (size_t row = 0; row < rgm_result_row_count(census, "motifs"); row++) {
        visited.label = label_of(census, row);
        uint64_t count = 0;
        for (size_t set = 0; set < self.sets; set++) {
            count += strcmp(self.labels[set], visited.label) == 0;
        }
        REQUIRE(column_of(census, "observed")[row] == count);
        RGM_OWNED(rgm_result) listing = NULL;
        OK(rgm_motif_visit(context, graph, self.asked.size, visited.label, &self.options, 0,
                           check_instance, &visited, &listing));
        REQUIRE(rgm_result_integer(listing, NULL, "listed", 0) == count);
    }
}

/* The census takes subsets of the induced classes' arcs, and the listing searches the graph. */
TEST_EACH(copies_that_are_not_induced_are_counted_as_they_are_listed, 4)
{
    static example self;
    make_example(requests[(const int[]){8, 10, 15, 17}[_i]], &self);
    RGM_OWNED(rgm_graph) graph = self.graph;
    self.options.flags = RGM_CENSUS_NON_INDUCED;
    RGM_OWNED(rgm_result) census = NULL;
    OK(rgm_motif_census(context, graph, self.asked.size, &self.options, &census));
    for (size_t row = 0; row < rgm_result_row_count(census, "motifs"); row++) {
        RGM_OWNED(rgm_result) listing = NULL;
        OK(rgm_motif_instances(context, graph, self.asked.size, label_of(census, row),
                               &self.options, 0, &listing));
        REQUIRE(rgm_result_row_count(listing, "instances") == column_of(census, "observed")[row]);
    }
}

TEST(two_modes_have_their_published_numbers_of_classes)
{
    static example self;
    make_example((request){3, 6, 1, false, true}, &self);
    RGM_OWNED(rgm_graph) graph = self.graph;
    for (uint32_t size = 3; size <= 6; size++) {
        RGM_OWNED(rgm_result) census = census_of(graph, size, 0);
        static const size_t classes[] = {2, 4, 10, 27};
        REQUIRE(rgm_result_row_count(census, "motifs") == classes[size - 3]);
    }
}

static rgm_result *sampled_census(const rgm_graph *graph, uint32_t size, double fraction)
{
    rgm_result *result;
    OK(rgm_motif_census(context, graph, size,
                        &(rgm_census_options){sizeof(rgm_census_options), .fraction = fraction},
                        &result));
    return result;
}

/* The estimates' mean and variance are as stated, to five standard errors, and two of their own
 * errors cover the count. An estimate that is 5% too high would fail the first. */
TEST_EACH(sampled_counts_are_unbiased_and_cover, 3)
{
    enum {
        RUNS = 400
    };
    uint32_t size = (const uint32_t[]){3, 4, 6}[_i];
    double fraction = (const double[]){0.5, 0.3, 0.08}[_i];
    RGM_OWNED(rgm_graph) graph = random_graph(_i < 2 ? 150 : 70, _i < 2 ? 600 : 150, _i == 1, true);
    RGM_OWNED(rgm_result) exact = census_of(graph, size, 0);
    double covered = 0;
    double intervals = 0;
    struct {
        double gaps, squares, variances;
    } sums[199] = {0};
    for (int run = 0; run < RUNS; run++) {
        RGM_OWNED(rgm_result) sample = sampled_census(graph, size, fraction);
        for (size_t row = 0; row < rgm_result_row_count(exact, "motifs"); row++) {
            double estimate = rgm_result_real(sample, "motifs", "observed", row);
            double error = rgm_result_real(sample, "motifs", "observed_error", row);
            double gap = estimate - (double)column_of(exact, "observed")[row];
            sums[row].gaps += gap;
            sums[row].squares += gap * gap;
            sums[row].variances += error * error;
            intervals += error < estimate / 5;
            covered += error < estimate / 5 && fabs(gap) <= 1.96 * error;
        }
    }
    bool has_power = false;
    for (size_t row = 0; row < rgm_result_row_count(exact, "motifs"); row++) {
        double count = (double)column_of(exact, "observed")[row];
        if (count * fraction >= 100) {
            REQUIRE(fabs(sums[row].gaps) < 5 * sqrt(sums[row].squares));
            REQUIRE(fabs(sums[row].squares / sums[row].variances - 1) < 5 * sqrt(2.0 / RUNS));
            has_power |= fabs(sums[row].gaps + 0.05 * count * RUNS) > 5 * sqrt(sums[row].squares);
        }
    }
    REQUIRE(has_power && intervals >= RUNS);
    ck_assert_double_eq_tol(covered / intervals, 0.95, 5 * sqrt(0.95 * 0.05 / RUNS));
}

/* Large enough that hubs are shared among tasks. With one colour, the walk repeats the search. */
TEST(the_walk_agrees_with_the_search_and_on_any_threads)
{
    RGM_OWNED(rgm_graph) bare = random_graph(200, 700, false, true);
    RGM_OWNED(rgm_attribute) same = NULL;
    OK(rgm_attribute_from_integers(context, "same", (const int64_t[200]){0}, 200, &same));
    RGM_OWNED(rgm_graph) graph = NULL;
    OK(rgm_graph_annotate(context, bare,
                          &(rgm_annotations){sizeof(rgm_annotations),
                                             .node_attributes = (const rgm_attribute *[]){same},
                                             .node_attribute_count = 1},
                          &graph));
    RGM_OWNED(rgm_result) searched = census_of(graph, 6, 0);
    OK(rgm_context_set_seed(context, 1));
    OK(rgm_context_set_threads(context, 1));
    RGM_OWNED(rgm_result) alone = sampled_census(graph, 6, 0.2);
    OK(rgm_context_set_seed(context, 1));
    OK(rgm_context_set_threads(context, 3));
    RGM_OWNED(rgm_result) shared = sampled_census(graph, 6, 0.2);
    REQUIRE(!memcmp(column_of(alone, "observed"), column_of(shared, "observed"), 112 * 8));
    REQUIRE(
        !memcmp(column_of(alone, "observed_error"), column_of(shared, "observed_error"), 112 * 8));
    RGM_OWNED(rgm_result) walked = NULL;
    OK(rgm_motif_census(context, graph, 6,
                        &(rgm_census_options){sizeof(rgm_census_options), .node_colors = "same"},
                        &walked));
    ck_assert_uint_eq(total_observed(walked), total_observed(searched));
    for (size_t row = 0; row < rgm_result_row_count(walked, "motifs"); row++) {
        REQUIRE(column_of(walked, "observed")[row] ==
                observed(searched, "edges", rgm_result_text(walked, "motifs", "edges", row)));
    }
}

static int cancel_on_advice(void *user, const char *message, double seconds)
{
    *(bool *)user = strstr(message, "Sampling") && strstr(message, "fraction") && seconds > 3600;
    return 1;
}

static int ignore_instance(void *user, const rgm_node *nodes, uint32_t size, const char *label)
{
    (void)user, (void)nodes, (void)size, (void)label;
    return 0;
}

TEST(endless_work_names_sampling_at_the_start)
{
    RGM_OWNED(rgm_graph) graph = star(5000, 0);
    bool advised = false;
    rgm_result *none;
    OK(rgm_context_set_notice(context, cancel_on_advice, &advised));
    FAILS(rgm_motif_census(context, graph, 7, NULL, &none), RGM_ERROR_CANCELLED, "");
    REQUIRE(advised);
    advised = false;
    FAILS(rgm_motif_visit(context, graph, 5, "star", NULL, 0, ignore_instance, NULL, &none),
          RGM_ERROR_CANCELLED, "");
    REQUIRE(advised);
    FAILS(rgm_motif_instances(context, graph, 5, "star", NULL, 0, &none), RGM_ERROR_MEMORY,
          "limit");
    RGM_OWNED(rgm_result) first = NULL;
    OK(rgm_motif_instances(context, graph, 5, "star", NULL, 10, &first));
    REQUIRE(rgm_result_row_count(first, "instances") == 10 &&
            !rgm_result_integer(first, NULL, "complete", 0));
}
