/* The terms of short paths and of their absence: twopath, threetrail, cycle, b1nodematch, isolates
 * and isolatededges. */
#include "term/families/paths.h"

#include "core/pace.h"
#include "graph/adjacency.h"
#include "stats/closure.h"
#include "term/binding.h"
#include "term/survey.h"

#include <rgm/stats.h>

static void change_two_paths(const rgm_term *term, const rgm_toggle_graph *graph, rgm_node tail,
                             rgm_node head, bool present, double *change)
{
    (void)term;
    change[0] += rgm_two_paths_through(graph, tail, head, present);
}

static rgm_status measure_two_paths(const rgm_term *term, rgm_survey *survey, double *values)
{
    (void)term;
    if (survey->graph->directed) {
        return rgm_count_directed_two_paths(survey->context, survey->graph, values);
    }
    const uint64_t *degrees;
    RGM_TRY(rgm_survey_degrees(survey, RGM_ALL, &degrees));
    rgm_wide paths = 0;
    RGM_FOR_POLLED (survey->context, node, survey->graph->n) {
        paths += degrees[node] * (degrees[node] - 1) / 2;
    }
    values[0] = (double)paths;
    return RGM_OK;
}

static rgm_status bind_two_paths(rgm_binding *binding, rgm_term *term)
{
    (void)term;
    return rgm_bind_one_value(binding, measure_two_paths, change_two_paths);
}

/* A trail's middle arc points right. Each bit of its kind turns one outer arc to the left. An
 * undirected graph's trails are counted as if both were turned. */
enum {
    LAST_TURNED = 1,
    FIRST_TURNED = 2,
    TRAIL_KINDS = 4
};

/* How many arcs on that `side` of `node` can extend a trail. If the extension is `turned`, that
 * side also holds the trail's own arc, which does not count. */
static inline double extensions(const rgm_toggle_graph *graph, rgm_side side, rgm_node node,
                                bool turned)
{
    return (double)rgm_toggle_degree(graph, side, node) - turned;
}

static double change_of_trails(const rgm_toggle_graph *graph, rgm_node tail, rgm_node head,
                               bool present, uint64_t kind)
{
    bool first = kind & FIRST_TURNED;
    bool last = kind & LAST_TURNED;
    rgm_side first_side = first ? RGM_SIDE_OUT : RGM_SIDE_IN;
    rgm_side last_side = last ? RGM_SIDE_IN : RGM_SIDE_OUT;
    double count = extensions(graph, first_side, tail, first && present) *
                   extensions(graph, last_side, head, last && present);
    /* The toggled arc as the first of a trail, whose last arc must be another. */
    rgm_node start = first ? tail : head;
    const rgm_node *ends = rgm_toggle_neighbors(graph, RGM_SIDE_OUT, start);
    for (uint32_t i = 0; i < rgm_toggle_degree(graph, RGM_SIDE_OUT, start); i++) {
        if (ends[i] != head) {
            count += extensions(graph, last_side, ends[i], last || (ends[i] == tail && present));
        }
    }
    rgm_node end = last ? head : tail;
    const rgm_node *starts = rgm_toggle_neighbors(graph, RGM_SIDE_IN, end);
    for (uint32_t i = 0; i < rgm_toggle_degree(graph, RGM_SIDE_IN, end); i++) {
        if (starts[i] != tail) {
            count +=
                extensions(graph, first_side, starts[i], first || (starts[i] == head && present));
        }
    }
    /* A trail whose arcs all point right, with the toggled arc in the middle, must not use the
     * reverse arc as both its first and its last. */
    return count - (kind == 0 && rgm_toggle_has(graph, head, tail));
}

static void change_trails(const rgm_term *term, const rgm_toggle_graph *graph, rgm_node tail,
                          rgm_node head, bool present, double *change)
{
    const uint64_t *kinds = term->data;
    for (size_t i = 0; i < term->count; i++) {
        change[i] += change_of_trails(graph, tail, head, present, kinds[i]);
    }
}

static rgm_status measure_trails(const rgm_term *term, rgm_survey *survey, double *values)
{
    const uint64_t *kinds = term->data;
    const rgm_simple_edges *edges;
    const uint64_t *in;
    const uint64_t *out;
    const uint64_t *whole;
    RGM_TRY(rgm_survey_edges(survey, &edges));
    RGM_TRY(rgm_survey_degrees(survey, RGM_IN, &in));
    RGM_TRY(rgm_survey_degrees(survey, RGM_OUT, &out));
    for (size_t i = 0; i < term->count; i++) {
        rgm_wide count = 0;
        RGM_FOR_POLLED (survey->context, edge, edges->count) {
            const rgm_node *ends = edges->ends + 2 * edge;
            count += (rgm_wide)(kinds[i] & FIRST_TURNED ? out[ends[0]] - 1 : in[ends[0]]) *
                     (kinds[i] & LAST_TURNED ? in[ends[1]] - 1 : out[ends[1]]);
        }
        if (kinds[i] == 0) {
            RGM_TRY(rgm_survey_degrees(survey, RGM_ALL, &whole));
            RGM_FOR_POLLED (survey->context, node, survey->graph->n) {
                count -= in[node] + out[node] - whole[node];
            }
        }
        values[i] = (double)count;
    }
    return RGM_OK;
}

static rgm_status bind_trails(rgm_binding *binding, rgm_term *term)
{
    static const char *const names[TRAIL_KINDS] = {"RRR", "RRL", "LRR", "LRL"};
    static const uint64_t undirected = FIRST_TURNED | LAST_TURNED;
    if (!binding->graph->directed) {
        if (rgm_given(binding, "levels")) {
            return rgm_refuse(binding, "levels needs a directed graph");
        }
        term->data = &undirected;
        return rgm_bind_one_value(binding, measure_trails, change_trails);
    }
    rgm_counts kinds = rgm_choose(binding, "levels", names, TRAIL_KINDS, RGM_KEEP_ALL_LEVELS);
    for (size_t i = 0; i < kinds.count; i++) {
        rgm_name_value(binding, "threetrail.%s", names[kinds.items[i]]);
    }
    term->data = kinds.items;
    term->measure = measure_trails;
    term->change = change_trails;
    return binding->status;
}

enum {
    LONGEST_CYCLE = 32,
    /* A change cannot be cancelled, and its time grows as the degree to the power k - 2. */
    LONGEST_CYCLE_OF_ERGM = 8
};

typedef struct {
    rgm_counts lengths;
    unsigned longest;
} cycles;

typedef struct {
    const rgm_toggle_graph *graph;
    unsigned longest;
    rgm_node path[LONGEST_CYCLE]; /* It starts with the toggled edge's tail and head. */
    uint64_t counts[LONGEST_CYCLE + 1];
} path_search;

/* Counts the cycles that start with the first `length` nodes of the path, and are longer. */
static void extend_path(path_search *self, unsigned length)
{
    const rgm_toggle_graph *graph = self->graph;
    rgm_node last = self->path[length - 1];
    const rgm_node *neighbors = rgm_toggle_neighbors(graph, RGM_SIDE_OUT, last);
    for (uint32_t i = 0; i < rgm_toggle_degree(graph, RGM_SIDE_OUT, last); i++) {
        bool is_new = true;
        for (unsigned j = 0; j + 1 < length; j++) {
            is_new &= self->path[j] != neighbors[i];
        }
        self->counts[length + 1] +=
            is_new && rgm_toggle_is_neighbor(graph, RGM_SIDE_IN, self->path[0], neighbors[i]);
        if (is_new && length + 1 < self->longest) {
            self->path[length] = neighbors[i];
            extend_path(self, length + 1);
        }
    }
}

static void change_cycles(const rgm_term *term, const rgm_toggle_graph *graph, rgm_node tail,
                          rgm_node head, bool present, double *change)
{
    (void)present;
    const cycles *self = term->data;
    path_search search = {graph, self->longest, {tail, head}};
    search.counts[2] = rgm_toggle_has(graph, head, tail);
    if (self->longest > 2) {
        extend_path(&search, 2);
    }
    for (size_t i = 0; i < term->count; i++) {
        change[i] += (double)search.counts[self->lengths.items[i]];
    }
}

/* Finds each cycle from its least node. */
typedef struct {
    rgm_context *context;
    const rgm_adjacency *rows;
    unsigned longest;
    rgm_node least;
    bool *on_path;
    bool *closes; /* Whether a node has an edge to the least. */
    uint64_t spent;
    uint64_t counts[LONGEST_CYCLE + 1];
} cycle_search;

static rgm_status search_cycles(cycle_search *self, rgm_node last, unsigned length)
{
    const rgm_node *row = rgm_row(self->rows, last);
    uint64_t degree = rgm_degree(self->rows, last);
    self->on_path[last] = true;
    for (uint64_t i = degree; i-- > 0 && row[i] > self->least;) {
        if (!self->on_path[row[i]]) {
            self->counts[length + 1] += self->closes[row[i]];
            if (length + 1 < self->longest) {
                RGM_TRY(search_cycles(self, row[i], length + 1));
            }
        }
    }
    self->on_path[last] = false;
    return rgm_spend(self->context, &self->spent, 1 + degree);
}

static rgm_status enumerate_cycles(rgm_survey *survey, cycle_search *search)
{
    const rgm_graph *graph = survey->graph;
    const rgm_adjacency *tails;
    RGM_TRY(rgm_graph_simple(survey->context, graph, RGM_OUT, &search->rows));
    RGM_TRY(rgm_graph_simple(survey->context, graph, RGM_IN, &tails));
    RGM_POOL(scratch);
    search->on_path = rgm_pool_touched(survey->context, &scratch, graph->n, sizeof(bool));
    search->closes = rgm_pool_touched(survey->context, &scratch, graph->n, sizeof(bool));
    RGM_TRY(scratch.status);
    for (uint64_t node = 0; node < graph->n; node++) {
        for (uint64_t i = 0; i < rgm_degree(tails, node); i++) {
            search->closes[rgm_row(tails, node)[i]] = true;
        }
        search->least = (rgm_node)node;
        RGM_TRY(search_cycles(search, search->least, 1));
        for (uint64_t i = 0; i < rgm_degree(tails, node); i++) {
            search->closes[rgm_row(tails, node)[i]] = false;
        }
    }
    return RGM_OK;
}

static rgm_status measure_cycles(const rgm_term *term, rgm_survey *survey, double *values)
{
    const cycles *self = term->data;
    bool directed = survey->graph->directed;
    cycle_search search = {.context = survey->context, .longest = self->longest};
    bool enumerates = directed || self->longest > 4;
    if (enumerates) {
        RGM_TRY(enumerate_cycles(survey, &search));
    }
    for (size_t i = 0; i < term->count; i++) {
        uint64_t length = self->lengths.items[i];
        if (enumerates) {
            values[i] = (double)search.counts[length] / (directed ? 1 : 2);
        } else if (length == 3) {
            RGM_TRY(rgm_survey_triangles(survey, &values[i]));
        } else {
            RGM_TRY(rgm_count_four_cycles(survey->context, survey->graph, &search.counts[4]));
            values[i] = (double)search.counts[4];
        }
    }
    return RGM_OK;
}

static rgm_status bind_cycles(rgm_binding *binding, rgm_term *term)
{
    rgm_counts lengths = rgm_counts_argument(
        binding, "k", binding->graph->directed ? 2 : 3,
        binding->flags & RGM_FORMULA_OF_ERGM ? LONGEST_CYCLE_OF_ERGM : LONGEST_CYCLE);
    cycles *self = rgm_term_memory(binding, 1, sizeof *self);
    RGM_TRY(binding->status);
    self->lengths = lengths;
    for (size_t i = 0; i < lengths.count; i++) {
        self->longest = (unsigned)rgm_max(self->longest, lengths.items[i]);
        rgm_name_value(binding, "cycle%" PRIu64, lengths.items[i]);
    }
    term->data = self;
    term->closes_triangles = lengths.count == 1 && self->longest == 3;
    term->measure = measure_cycles;
    term->change = change_cycles;
    return binding->status;
}

/* Only the nodes of one mode have a level, and the other mode's are the two-paths' middles. */
static void change_matched_paths(const rgm_term *term, const rgm_toggle_graph *graph, rgm_node tail,
                                 rgm_node head, bool present, double *change)
{
    const rgm_match *match = term->data;
    const uint32_t *level_of = match->factor.of_node;
    rgm_node end = level_of[tail] < match->factor.count ? tail : head;
    rgm_node middle = end == tail ? head : tail;
    const rgm_node *neighbors = rgm_toggle_neighbors(graph, RGM_SIDE_OUT, middle);
    uint32_t count = 0;
    for (uint32_t i = 0; i < rgm_toggle_degree(graph, RGM_SIDE_OUT, middle); i++) {
        count += level_of[neighbors[i]] == level_of[end];
    }
    rgm_add_at_level(match, end, (double)count - present, change);
}

static rgm_status measure_matched_paths(const rgm_term *term, rgm_survey *survey, double *values)
{
    const rgm_match *match = term->data;
    const uint32_t *level_of = match->factor.of_node;
    const rgm_adjacency *rows;
    RGM_TRY(rgm_graph_simple(survey->context, survey->graph, RGM_ALL, &rows));
    RGM_POOL(scratch);
    uint32_t *met =
        rgm_pool_zeroed(survey->context, &scratch, match->factor.count + 1, sizeof *met);
    RGM_TRY(scratch.status);
    uint64_t spent = 0;
    for (uint64_t middle = 0; middle < rows->n; middle++) {
        const rgm_node *row = rgm_row(rows, middle);
        for (uint64_t i = 0; i < rgm_degree(rows, middle); i++) {
            rgm_add_at_level(match, row[i], met[level_of[row[i]]]++, values);
        }
        for (uint64_t i = 0; i < rgm_degree(rows, middle); i++) {
            met[level_of[row[i]]] = 0;
        }
        RGM_TRY(rgm_spend(survey->context, &spent, 1 + rgm_degree(rows, middle)));
    }
    return RGM_OK;
}

static rgm_status bind_matched_paths(rgm_binding *binding, rgm_term *term)
{
    rgm_required(binding, "attr");
    term->data = rgm_optional_match(binding, "attr", term->type->variant);
    RGM_TRY(binding->status);
    rgm_name_matches(binding, term->data, term->type->name);
    term->measure = measure_matched_paths;
    term->change = change_matched_paths;
    return binding->status;
}

static void change_isolates(const rgm_term *term, const rgm_toggle_graph *graph, rgm_node tail,
                            rgm_node head, bool present, double *change)
{
    (void)term;
    change[0] -= rgm_toggle_degree(graph, RGM_SIDE_OUT, tail) == present &&
                 (!graph->directed || rgm_toggle_degree(graph, RGM_SIDE_IN, tail) == 0);
    change[0] -= rgm_toggle_degree(graph, RGM_SIDE_IN, head) == present &&
                 (!graph->directed || rgm_toggle_degree(graph, RGM_SIDE_OUT, head) == 0);
}

static rgm_status measure_isolates(const rgm_term *term, rgm_survey *survey, double *values)
{
    (void)term;
    const uint64_t *in;
    const uint64_t *out;
    RGM_TRY(rgm_survey_degrees(survey, RGM_IN, &in));
    RGM_TRY(rgm_survey_degrees(survey, RGM_OUT, &out));
    uint64_t count = 0;
    RGM_FOR_POLLED (survey->context, node, survey->graph->n) {
        count += in[node] + out[node] == 0;
    }
    values[0] = (double)count;
    return RGM_OK;
}

static rgm_status bind_isolates(rgm_binding *binding, rgm_term *term)
{
    term->most = (double)binding->graph->n;
    return rgm_bind_one_value(binding, measure_isolates, change_isolates);
}

/* Whether `node` would be on an isolated edge if the toggled edge, from it to `other`, were
 * absent. */
static bool on_isolated_edge(const rgm_toggle_graph *graph, rgm_node node, rgm_node other,
                             bool present)
{
    if (rgm_toggle_degree(graph, RGM_SIDE_OUT, node) != 1U + present) {
        return false;
    }
    const rgm_node *neighbors = rgm_toggle_neighbors(graph, RGM_SIDE_OUT, node);
    return rgm_toggle_degree(graph, RGM_SIDE_OUT, neighbors[neighbors[0] == other]) == 1;
}

static void change_isolated_edges(const rgm_term *term, const rgm_toggle_graph *graph,
                                  rgm_node tail, rgm_node head, bool present, double *change)
{
    (void)term;
    change[0] += (rgm_two_paths_through(graph, tail, head, present) == 0) -
                 on_isolated_edge(graph, tail, head, present) -
                 on_isolated_edge(graph, head, tail, present);
}

static rgm_status measure_isolated_edges(const rgm_term *term, rgm_survey *survey, double *values)
{
    (void)term;
    const rgm_simple_edges *edges;
    const uint64_t *degrees;
    RGM_TRY(rgm_survey_edges(survey, &edges));
    RGM_TRY(rgm_survey_degrees(survey, RGM_ALL, &degrees));
    uint64_t count = 0;
    RGM_FOR_POLLED (survey->context, i, edges->count) {
        count += degrees[edges->ends[2 * i]] + degrees[edges->ends[2 * i + 1]] == 2;
    }
    values[0] = (double)count;
    return RGM_OK;
}

static rgm_status bind_isolated_edges(rgm_binding *binding, rgm_term *term)
{
    (void)term;
    return rgm_bind_one_value(binding, measure_isolated_edges, change_isolated_edges);
}

const rgm_term_type rgm_path_terms[] = {
    {"twopath", "", "the paths of two edges; if directed, i to j to another k", RGM_FOR_ALL,
     bind_two_paths},
    {"m2star", "", "twopath, under another name", RGM_FOR_DIRECTED, bind_two_paths,
     .instead = "write twopath"},
    {"threetrail", "; levels", "the walks along three different edges", RGM_FOR_ALL, bind_trails},
    {"cycle", "k", "the cycles of k nodes, chords allowed", RGM_FOR_ALL, bind_cycles},
    {"b1nodematch", "attr, diff; levels", "the two-paths between first-mode nodes of one level",
     RGM_FOR_TWO_MODES, bind_matched_paths, RGM_OF_FIRST_MODE, .instead = "write nodematch"},
    {"b2nodematch", "attr, diff; levels", "the two-paths between second-mode nodes of one level",
     RGM_FOR_TWO_MODES, bind_matched_paths, RGM_OF_SECOND_MODE, .instead = "write nodematch"},
    {"isolates", "", "the nodes with no edge", RGM_FOR_ALL, bind_isolates},
    {"isolatededges", "", "the edges whose ends have no other", RGM_FOR_NO_DIRECTION,
     bind_isolated_edges},
    {0}};
