/* The terms that sum a function of the degree over the nodes: degree, degrange, concurrent, kstar,
 * gwdegree, altkstar and degree1.5, each also for in-degrees, out-degrees or one mode. */
#include "core/pace.h"
#include "term/binding.h"
#include "term/survey.h"
#include "term/toggle_graph.h"

/* A variant says whose degrees count. */
enum {
    ANY_NODE,
    IN_DEGREES,
    OUT_DEGREES,
    FIRST_MODE,
    SECOND_MODE
};

/* The changes that one more edge makes at low degrees are kept in a table of at most this many
 * numbers. The others are computed. */
enum {
    TABLE_SIZE = 2048
};

typedef struct degree_term degree_term;
typedef double degree_function(const degree_term *self, size_t index, uint64_t degree);

/* The term has `width` values for each of its `blocks`, such as the levels of `by`. A node adds its
 * `width` functions of its degree to one block, or to none. */
struct degree_term {
    degree_function *function;
    size_t width;
    const uint64_t *from; /* For each function, its k or its range. */
    const uint64_t *to;
    double parameter;

    uint32_t whose;
    uint64_t blocks;
    const uint32_t *block_of; /* NULL puts every node in block 0. */
    const uint32_t *alike;    /* If set, an edge counts only if its ends are equal here. */
    const double *steps;      /* For each degree below `tabulated`, what one more edge adds. */
    uint64_t tabulated;
};

static double in_range(const degree_term *self, size_t index, uint64_t degree)
{
    return self->from[index] <= degree && degree < self->to[index];
}

static double stars(const degree_term *self, size_t index, uint64_t degree)
{
    uint64_t k = self->from[index];
    double count = k <= degree;
    for (uint64_t i = 0; k <= degree && i < rgm_min(k, degree - k) && isfinite(count); i++) {
        count = count * (double)(degree - i) / (double)(i + 1);
    }
    return count;
}

static double geometric(const degree_term *self, size_t index, uint64_t degree)
{
    return (index == 0 ? rgm_geometric_weight : rgm_geometric_slope)(self->parameter, degree);
}

static double alternating_stars(const degree_term *self, size_t index, uint64_t degree)
{
    (void)index;
    double lambda = self->parameter;
    return degree < 2 ? 0 : lambda * ((double)degree - rgm_geometric_weight(log(lambda), degree));
}

static double power_and_half(const degree_term *self, size_t index, uint64_t degree)
{
    (void)self, (void)index;
    return (double)degree * sqrt((double)degree);
}

static double step(const degree_term *self, size_t index, uint64_t degree)
{
    return self->function(self, index, degree + 1) - self->function(self, index, degree);
}

RGM_INLINE void change_at_end(const degree_term *self, const rgm_toggle_graph *graph, rgm_side side,
                              rgm_node node, bool present, double *change)
{
    uint32_t block = self->block_of ? self->block_of[node] : 0;
    if (block >= self->blocks) {
        return;
    }
    uint32_t degree = rgm_toggle_degree(graph, side, node);
    if (self->alike) {
        const rgm_node *neighbors = rgm_toggle_neighbors(graph, side, node);
        for (uint32_t i = degree; i-- > 0;) {
            degree -= self->alike[neighbors[i]] != self->alike[node];
        }
    }
    degree -= present;
    change += block * self->width;
    for (size_t i = 0; i < self->width; i++) {
        change[i] += degree < self->tabulated ? self->steps[degree * self->width + i]
                                              : step(self, i, degree);
    }
}

static void change_degrees(const rgm_term *term, const rgm_toggle_graph *graph, rgm_node tail,
                           rgm_node head, bool present, double *change)
{
    const degree_term *self = term->data;
    if (self->alike && self->alike[tail] != self->alike[head]) {
        return;
    }
    if (self->whose != IN_DEGREES) {
        change_at_end(self, graph, RGM_SIDE_OUT, tail, present, change);
    }
    if (self->whose != OUT_DEGREES) {
        change_at_end(self, graph, RGM_SIDE_IN, head, present, change);
    }
}

static rgm_status find_degrees(const degree_term *self, rgm_survey *survey, rgm_pool *scratch,
                               const uint64_t **degrees)
{
    if (!self->alike) {
        return rgm_survey_degrees(survey, self->whose == IN_DEGREES ? RGM_IN : RGM_OUT, degrees);
    }
    const rgm_simple_edges *edges;
    RGM_TRY(rgm_survey_edges(survey, &edges));
    uint64_t *counts = rgm_pool_zeroed(survey->context, scratch, survey->graph->n, sizeof *counts);
    RGM_TRY(scratch->status);
    RGM_FOR_POLLED (survey->context, i, edges->count) {
        const rgm_node *ends = edges->ends + 2 * i;
        bool alike = self->alike[ends[0]] == self->alike[ends[1]];
        counts[ends[0]] += alike && self->whose != IN_DEGREES;
        counts[ends[1]] += alike && self->whose != OUT_DEGREES;
    }
    *degrees = counts;
    return RGM_OK;
}

/* From a histogram of each block's degrees, so that each function is computed once for a degree,
 * and the order of the nodes does not change the last bit. */
static rgm_status measure_degrees(const rgm_term *term, rgm_survey *survey, double *values)
{
    const degree_term *self = term->data;
    rgm_context *context = survey->context;
    uint64_t n = survey->graph->n;
    RGM_POOL(scratch);
    const uint64_t *degrees;
    RGM_TRY(find_degrees(self, survey, &scratch, &degrees));
    uint64_t *starts = rgm_pool_zeroed(context, &scratch, self->blocks + 2, sizeof *starts);
    RGM_TRY(scratch.status);
    RGM_FOR_POLLED (context, node, n) {
        uint64_t *size = &starts[1 + (self->block_of ? self->block_of[node] : 0)];
        if (degrees[node] >= *size) {
            *size = degrees[node] + 1;
        }
    }
    RGM_FOR_POLLED (context, block, self->blocks + 1) {
        starts[block + 1] += starts[block];
    }
    uint64_t *counts = rgm_pool_zeroed(context, &scratch, starts[self->blocks + 1], sizeof *counts);
    RGM_TRY(scratch.status);
    RGM_FOR_POLLED (context, node, n) {
        counts[starts[self->block_of ? self->block_of[node] : 0] + degrees[node]]++;
    }
    uint64_t spent = 0;
    for (uint64_t block = 0; block < self->blocks; block++, values += self->width) {
        for (uint64_t at = starts[block]; at < starts[block + 1]; at++) {
            for (size_t i = 0; counts[at] > 0 && i < self->width; i++) {
                values[i] += (double)counts[at] * self->function(self, i, at - starts[block]);
            }
            RGM_TRY(rgm_spend(context, &spent, counts[at] > 0 ? self->width : 1));
        }
    }
    return RGM_OK;
}

/* Makes `term` work from a copy of `shape`, with its steps tabulated. */
static rgm_status install(rgm_context *context, const degree_term *shape, rgm_pool *pool,
                          rgm_term *term)
{
    uint64_t tabulated = rgm_min(TABLE_SIZE / shape->width, TABLE_SIZE / 16);
    degree_term *self = rgm_pool_copy(context, pool, shape, 1, sizeof *self);
    double *steps = rgm_pool_array(context, pool, tabulated * shape->width, sizeof *steps);
    RGM_TRY(pool->status);
    for (uint64_t i = 0; i < tabulated * self->width; i++) {
        steps[i] = step(self, i % self->width, i / self->width);
    }
    self->steps = steps;
    self->tabulated = tabulated;
    term->data = self;
    term->measure = measure_degrees;
    term->change = change_degrees;
    return RGM_OK;
}

static const char *prefix_of(const rgm_term *term)
{
    return (const char *[]){"", "i", "o", "b1", "b2"}[term->type->variant];
}

static uint32_t mode_rules(const rgm_term *term)
{
    return (const uint32_t[]){0, 0, 0, RGM_OF_FIRST_MODE, RGM_OF_SECOND_MODE}[term->type->variant];
}

/* Reads the node attribute in the argument `name`, if one is given. With `alike`, an edge counts
 * only if its ends have the same level. Otherwise each level gets its own block of values. */
static rgm_factor read_blocks(rgm_binding *binding, const char *name, bool alike, degree_term *self)
{
    uint32_t rules = mode_rules(binding->term);
    rgm_factor factor = {0};
    if (rgm_given(binding, name) || rgm_given(binding, "levels")) {
        factor = rgm_factor_argument(binding, name, "levels", alike ? 0 : rules);
    }
    if (alike) {
        rgm_note_levels_left_out(binding);
    }
    self->whose = binding->term->type->variant;
    self->alike = alike ? factor.of_node : NULL;
    self->blocks = factor.of_node && !alike ? factor.count : 1;
    self->block_of = factor.of_node;
    if (self->alike || (rules && !factor.of_node)) {
        uint32_t *left_out = rgm_term_memory(binding, binding->graph->n, sizeof *left_out);
        for (uint64_t node = 0; left_out && node < binding->graph->n; node++) {
            left_out[node] = !rgm_follows_rules(binding, rules, node) ||
                             (self->alike && self->alike[node] == factor.count);
        }
        self->block_of = left_out;
    }
    return factor;
}

static rgm_status finish(rgm_binding *binding, const degree_term *self)
{
    RGM_TRY(binding->status);
    if (self->function == in_range) {
        binding->term->most = (double)binding->graph->n;
    }
    return install(binding->context, self, binding->memory, binding->term);
}

/* The ranges of one degree each, at these degrees. */
static degree_term single_degrees(rgm_binding *binding, rgm_counts degrees)
{
    uint64_t *to = rgm_term_memory(binding, degrees.count, sizeof *to);
    for (size_t i = 0; to && i < degrees.count; i++) {
        to[i] = degrees.items[i] + 1;
    }
    return (degree_term){in_range, to ? degrees.count : 0, degrees.items, to};
}

static const char *range_text(rgm_binding *binding, const degree_term *self, size_t index)
{
    if (self->to[index] == UINT64_MAX) {
        return rgm_term_text(binding, "%" PRIu64 "+", self->from[index]);
    }
    return rgm_term_text(binding, "%" PRIu64 "to%" PRIu64, self->from[index], self->to[index]);
}

/* statnet's names are irregular: degree1, deg1.Sex.F, deg1to3, deg1to3.SexF, deg1.homophily.Sex. */
static rgm_status finish_ranges(rgm_binding *binding, bool single, degree_term *self)
{
    bool homophily = rgm_flag_argument(binding, "homophily", false);
    if (homophily) {
        rgm_required(binding, "by");
    }
    rgm_factor by = read_blocks(binding, "by", homophily, self);
    const char *prefix = prefix_of(binding->term);
    for (uint64_t i = 0; binding->status == RGM_OK && i < self->blocks * self->width; i++) {
        const char *range = single ? rgm_term_text(binding, "%" PRIu64, self->from[i % self->width])
                                   : range_text(binding, self, i % self->width);
        if (!by.of_node) {
            rgm_name_value(binding, "%s%s%s", prefix, single ? "degree" : "deg", range);
        } else if (homophily) {
            rgm_name_value(binding, "%sdeg%s.homophily.%s", prefix, range, by.label);
        } else {
            rgm_name_value(binding, "%sdeg%s.%s%s%s", prefix, range, by.label, single ? "." : "",
                           by.texts[i / self->width]);
        }
    }
    return finish(binding, self);
}

static rgm_status bind_degree(rgm_binding *binding, rgm_term *term)
{
    (void)term;
    degree_term self = single_degrees(binding, rgm_counts_argument(binding, "d", 0, UINT32_MAX));
    return finish_ranges(binding, true, &self);
}

static rgm_status bind_range(rgm_binding *binding, rgm_term *term)
{
    (void)term;
    rgm_counts from = rgm_counts_argument(binding, "from", 0, UINT32_MAX);
    rgm_counts to = {(const uint64_t[]){UINT64_MAX}, 1};
    if (rgm_given(binding, "to")) {
        to = rgm_counts_argument(binding, "to", 1, UINT64_MAX);
    }
    size_t width = rgm_max(from.count, to.count);
    if (from.count != to.count && rgm_min(from.count, to.count) != 1) {
        rgm_refuse(binding, "from and to must have one number, or as many as each other");
    }
    uint64_t *bounds = rgm_term_memory(binding, 2 * width, sizeof *bounds);
    RGM_TRY(binding->status);
    for (size_t i = 0; i < width; i++) {
        bounds[i] = from.items[from.count > 1 ? i : 0];
        bounds[width + i] = to.items[to.count > 1 ? i : 0];
        if (bounds[i] >= bounds[width + i]) {
            return rgm_refuse(binding, "from must be below to, since a range excludes its end");
        }
    }
    return finish_ranges(binding, false, &(degree_term){in_range, width, bounds, bounds + width});
}

static rgm_status bind_concurrent(rgm_binding *binding, rgm_term *term)
{
    static const uint64_t bounds[] = {2, UINT64_MAX};
    degree_term self = {in_range, 1, bounds, bounds + 1};
    rgm_factor by = read_blocks(binding, "by", false, &self);
    if (!by.of_node) {
        rgm_name_value(binding, "%s", term->type->name);
    }
    for (uint64_t level = 0; level < by.count; level++) {
        rgm_name_value(binding, "%s.%s%s", term->type->name, by.label, by.texts[level]);
    }
    return finish(binding, &self);
}

static rgm_status bind_stars(rgm_binding *binding, rgm_term *term)
{
    rgm_counts k = rgm_counts_argument(binding, "k", 1, UINT32_MAX);
    degree_term self = {stars, k.count, k.items};
    rgm_factor alike = read_blocks(binding, "attr", true, &self);
    for (size_t i = 0; i < k.count; i++) {
        rgm_name_value(binding, "%s%" PRIu64 "%s%s", term->type->name, k.items[i],
                       alike.of_node ? "." : "", alike.of_node ? alike.label : "");
    }
    return finish(binding, &self);
}

static rgm_status geometric_at_decay(rgm_context *context, const rgm_term *term, double decay,
                                     rgm_pool *pool, rgm_term *fixed)
{
    degree_term self = *(const degree_term *)term->data;
    self.function = geometric;
    self.width = 2;
    self.parameter = decay;
    *fixed = (rgm_term){term->type,   term->text,       term->first,      2,
                        term->offset, .class_count = 1, .most = INFINITY, .decay = decay};
    return install(context, &self, pool, fixed);
}

static rgm_status bind_curved(rgm_binding *binding, rgm_term *term)
{
    if (rgm_given(binding, "attr") || rgm_given(binding, "levels")) {
        return rgm_refuse(binding, "with attr, the decay must be given, and fixed=TRUE");
    }
    uint64_t most = rgm_max(binding->graph->n, 1) - 1;
    if (mode_rules(term)) {
        most = rgm_mode_size(binding, term->type->variant == FIRST_MODE);
    }
    uint64_t count = rgm_min(rgm_cutoff_argument(binding, most), RGM_MOST_VALUES);
    uint64_t *degrees = rgm_term_memory(binding, count, sizeof *degrees);
    RGM_TRY(binding->status);
    for (uint64_t i = 0; i < count; i++) {
        degrees[i] = i + 1;
        rgm_name_value(binding, "%s#%" PRIu64, term->type->name, i + 1);
    }
    degree_term self = single_degrees(binding, (rgm_counts){degrees, count});
    read_blocks(binding, NULL, false, &self);
    term->curve = term->type->name;
    term->at_decay = geometric_at_decay;
    return finish(binding, &self);
}

static rgm_status bind_geometric(rgm_binding *binding, rgm_term *term)
{
    if (rgm_decay_arguments(binding)) {
        return bind_curved(binding, term);
    }
    degree_term self = {geometric, 1, .parameter = term->decay};
    rgm_factor by = read_blocks(binding, "attr", false, &self);
    const char *decay = RGM_NUMBER_TEXT(term->decay);
    if (!by.of_node) {
        rgm_name_value(binding, "gw%sdeg.fixed.%s", prefix_of(term), decay);
    }
    for (uint64_t level = 0; level < by.count; level++) {
        rgm_name_value(binding, "gw%sdeg%s.%s.%s", prefix_of(term), decay, by.label,
                       by.texts[level]);
    }
    return finish(binding, &self);
}

static rgm_status bind_alternating(rgm_binding *binding, rgm_term *term)
{
    if (!rgm_flag_argument(binding, "fixed", false)) {
        rgm_refuse(binding, "write altkstar(2, fixed=TRUE) to hold lambda at 2, or "
                            "gwdegree(fixed=FALSE) to estimate its logarithm");
    }
    degree_term self = {alternating_stars, 1,
                        .parameter = rgm_number_argument(binding, "lambda", NAN)};
    if (self.parameter < 0.5) {
        rgm_refuse(binding, "lambda is %g; it must be at least 0.5", self.parameter);
    }
    read_blocks(binding, NULL, false, &self);
    rgm_name_value(binding, "%s.%s", term->type->name, RGM_NUMBER_TEXT(self.parameter));
    return finish(binding, &self);
}

static rgm_status bind_power(rgm_binding *binding, rgm_term *term)
{
    degree_term self = {power_and_half, 1};
    read_blocks(binding, NULL, false, &self);
    rgm_name_value(binding, "%s", term->type->name);
    return finish(binding, &self);
}

/* A term of undirected graphs, and its forms for in-degrees and out-degrees. */
#define BY_DIRECTION(name, in, out, arguments, summary, suits, bind)                                \
    {name, arguments, summary, suits, bind, ANY_NODE, "write " in " or " out},                      \
        {in, arguments, name " for in-degrees", RGM_FOR_DIRECTED, bind, IN_DEGREES, "write " name}, \
    {                                                                                               \
        out, arguments, name " for out-degrees", RGM_FOR_DIRECTED, bind, OUT_DEGREES,               \
            "write " name                                                                           \
    }

#define BY_MODE(name, first, second, arguments, bind)                                              \
    {first,      arguments,    name " for the first mode", RGM_FOR_TWO_MODES, bind,                \
     FIRST_MODE, "write " name},                                                                   \
    {                                                                                              \
        second, arguments, name " for the second mode", RGM_FOR_TWO_MODES, bind, SECOND_MODE,      \
            "write " name                                                                          \
    }

const rgm_term_type rgm_degree_terms[] = {
    BY_DIRECTION("degree", "idegree", "odegree", "d, by, homophily, levels",
                 "the nodes of each degree d", RGM_FOR_NO_DIRECTION, bind_degree),
    BY_MODE("degree", "b1degree", "b2degree", "d, by, levels", bind_degree),
    BY_DIRECTION("degrange", "idegrange", "odegrange", "from, to, by, homophily, levels",
                 "the nodes whose degree is at least from, and below to", RGM_FOR_NO_DIRECTION,
                 bind_range),
    BY_MODE("degrange", "b1degrange", "b2degrange", "from, to, by, homophily, levels", bind_range),
    {"concurrent", "by, levels", "the nodes of degree 2 or more", RGM_FOR_NO_DIRECTION,
     bind_concurrent, ANY_NODE, "write idegrange(2) or odegrange(2)"},
    BY_MODE("concurrent", "b1concurrent", "b2concurrent", "by, levels", bind_concurrent),
    BY_DIRECTION("kstar", "istar", "ostar", "k, attr, levels", "the stars of k edges",
                 RGM_FOR_NO_DIRECTION, bind_stars),
    BY_MODE("kstar", "b1star", "b2star", "k, attr, levels", bind_stars),
    BY_DIRECTION("gwdegree", "gwidegree", "gwodegree", "decay, fixed, attr, cutoff, levels",
                 "the nodes, geometrically weighted by degree", RGM_FOR_NO_DIRECTION,
                 bind_geometric),
    BY_MODE("gwdegree", "gwb1degree", "gwb2degree", "decay, fixed, attr, cutoff, levels",
            bind_geometric),
    {"altkstar", "lambda, fixed", "the alternating sum of k-stars", RGM_FOR_NO_DIRECTION,
     bind_alternating, ANY_NODE, "write gwidegree or gwodegree"},
    BY_DIRECTION("degree1.5", "idegree1.5", "odegree1.5", "",
                 "the sum of the degrees to the power 1.5", RGM_FOR_NO_DIRECTION, bind_power),
    {0}};
