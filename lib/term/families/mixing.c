/* The dyad-independent terms that compare the two ends of an edge: by a table of their levels
 * (nodemix, mm, absdiffcat), or by the difference of their numbers (absdiff, diff). */
#include "core/pace.h"
#include "term/binding.h"

#include <stdlib.h>

enum {
    MOST_LEVELS = 1000, /* The table has a cell for each two. */
    NODEMIX = 0,
    MIXING_MATRIX = 1
};

/* The tail, or the end in the first mode, gives the row. */
typedef struct {
    const uint32_t *of_node;
    const uint8_t *modes;
    uint64_t rows;
    uint64_t columns;
    uint32_t *cells; /* Down the columns: the value that a cell adds to, from 1, or 0 for none. */
} table;

static void change_table(const rgm_term *term, const struct rgm_toggle_graph *graph, rgm_node tail,
                         rgm_node head, bool present, double *change)
{
    (void)graph, (void)present;
    const table *self = term->data;
    bool swap = self->modes && self->modes[tail];
    uint32_t row = self->of_node[swap ? head : tail];
    uint32_t column = self->of_node[swap ? tail : head];
    if (row < self->rows && column < self->columns && self->cells[column * self->rows + row]) {
        change[self->cells[column * self->rows + row] - 1]++;
    }
}

/* Makes the term a table with no cell in use. NULL on failure. */
static table *new_table(rgm_binding *binding, const rgm_factor *rows, const rgm_factor *columns)
{
    uint64_t levels = rgm_max(rows->count, columns->count);
    if (levels > MOST_LEVELS) {
        rgm_refuse(binding, "'%.80s' has %" PRIu64 " levels, and %d is the most", rows->label,
                   levels, MOST_LEVELS);
    }
    table *self = rgm_term_memory(binding, 1, sizeof *self);
    uint32_t *cells = rgm_term_memory(binding, rows->count * columns->count, sizeof *cells);
    uint32_t *of_node = rgm_term_memory(binding, binding->graph->n, sizeof *of_node);
    if (!of_node) {
        return NULL;
    }
    for (uint64_t node = 0; node < binding->graph->n; node++) {
        of_node[node] = (binding->modes && binding->modes[node] ? columns : rows)->of_node[node];
    }
    *self = (table){of_node, binding->modes, rows->count, columns->count, cells};
    rgm_depend_on_levels(binding->term, &(rgm_factor){.count = levels, .of_node = of_node});
    binding->term->data = self;
    binding->term->change = change_table;
    return self;
}

/* Lists the cells down the columns, or down their upper triangle, each with its text "row.column".
 * Then `levels2` chooses among them. */
static rgm_status choose_cells(rgm_binding *binding, const rgm_factor *rows,
                               const rgm_factor *columns, table *self)
{
    rgm_context *context = binding->context;
    bool triangle = !binding->graph->directed && !binding->modes;
    RGM_POOL(scratch);
    uint64_t *listed =
        rgm_pool_array(context, &scratch, rows->count * columns->count, sizeof *listed);
    const char **texts =
        rgm_pool_array(context, &scratch, rows->count * columns->count, sizeof *texts);
    RGM_TRY(scratch.status);
    uint64_t count = 0;
    RGM_FOR_POLLED (context, cell, rows->count * columns->count) {
        if (!triangle || cell % rows->count <= cell / rows->count) {
            texts[count] = rgm_term_text(binding, "%s.%s", rows->texts[cell % rows->count],
                                         columns->texts[cell / rows->count]);
            listed[count++] = cell;
        }
    }
    rgm_counts chosen = rgm_choose(binding, "levels2", texts, count, RGM_DROP_FIRST_LEVEL);
    if (count == 1 && chosen.count == 0) {
        rgm_refuse(binding, "there is one cell, and the first is dropped; write levels2=TRUE");
    }
    for (size_t i = 0; i < chosen.count; i++) {
        uint64_t row = listed[chosen.items[i]] % rows->count;
        uint64_t column = listed[chosen.items[i]] / rows->count;
        self->cells[column * rows->count + row] = (uint32_t)i + 1;
        if (triangle) {
            self->cells[row * rows->count + column] = (uint32_t)i + 1;
        }
        if (binding->term->type->variant == NODEMIX) {
            rgm_name_value(binding, "mix.%s.%s", rows->label, texts[chosen.items[i]]);
        } else {
            rgm_name_value(binding, "mm[%s=%s,%s=%s]", rows->label, rows->texts[row], rows->label,
                           columns->texts[column]);
        }
    }
    return binding->status;
}

static rgm_status bind_mixing(rgm_binding *binding, rgm_term *term)
{
    rgm_factor rows;
    rgm_factor columns;
    if (binding->modes && term->type->variant == NODEMIX) {
        if (rgm_given(binding, "levels")) {
            return rgm_refuse(binding, "with two modes, write b1levels and b2levels for levels");
        }
        rows = rgm_factor_argument(binding, "attr", "b1levels", RGM_OF_FIRST_MODE);
        columns = rgm_factor_argument(binding, "attr", "b2levels", RGM_OF_SECOND_MODE);
    } else {
        if (rgm_given(binding, "b1levels") || rgm_given(binding, "b2levels")) {
            return rgm_refuse(binding, "b1levels and b2levels need two modes; write levels");
        }
        rows = rgm_factor_argument(binding, term->type->variant == NODEMIX ? "attr" : "attrs",
                                   "levels", RGM_KEEP_ALL_LEVELS);
        columns = rows;
    }
    table *self = new_table(binding, &rows, &columns);
    RGM_TRY(binding->status);
    return choose_cells(binding, &rows, &columns, self);
}

static int by_value(const void *a, const void *b)
{
    double first = *(const double *)a;
    double second = *(const double *)b;
    return (first > second) - (first < second);
}

/* Rounded to the digits of its name, so that 0.3 - 0.2 and 0.2 - 0.1 are one category. */
static double gap_between(const double *numbers, uint64_t a, uint64_t b)
{
    double gap = fabs(numbers[a] - numbers[b]);
    if (gap != floor(gap)) {
        char digits[RGM_REAL_TEXT_SIZE];
        rgm_parse_real(digits, rgm_format(digits, sizeof digits, "%.12g", gap), &gap);
    }
    return gap;
}

static rgm_status bind_gap_categories(rgm_binding *binding, rgm_term *term)
{
    (void)term;
    rgm_context *context = binding->context;
    rgm_covariate covariate = rgm_covariate_argument(binding, "attr", RGM_KEEP_ALL_LEVELS);
    table *self = new_table(binding, &covariate.factor, &covariate.factor);
    RGM_TRY(binding->status);
    uint64_t cells = self->rows * self->rows;
    RGM_POOL(scratch);
    double *of_cell = rgm_pool_array(context, &scratch, cells, sizeof *of_cell);
    const char **texts = rgm_pool_array(context, &scratch, cells, sizeof *texts);
    uint32_t *value_of = rgm_pool_zeroed(context, &scratch, cells, sizeof *value_of);
    RGM_TRY(scratch.status);
    RGM_FOR_POLLED (context, cell, cells) {
        of_cell[cell] = gap_between(covariate.of_level, cell % self->rows, cell / self->rows);
    }
    double *gaps = rgm_pool_copy(context, &scratch, of_cell, cells, sizeof *gaps);
    RGM_TRY(scratch.status);
    qsort(gaps, cells, sizeof *gaps, by_value);
    uint64_t count = 0; /* gaps[0] is 0, which is no category. */
    RGM_FOR_POLLED (context, i, cells) {
        if (gaps[i] > gaps[count]) {
            texts[count] = rgm_term_text(binding, "%s", RGM_NUMBER_TEXT(gaps[i]));
            gaps[++count] = gaps[i];
        }
    }
    rgm_counts chosen = rgm_choose(binding, "levels", texts, count, RGM_KEEP_ALL_LEVELS);
    for (size_t i = 0; i < chosen.count; i++) {
        value_of[chosen.items[i] + 1] = (uint32_t)i + 1;
        rgm_name_value(binding, "absdiff.%s.%s", covariate.factor.label, texts[chosen.items[i]]);
    }
    RGM_FOR_POLLED (context, cell, cells) {
        const double *gap = bsearch(&of_cell[cell], gaps, count + 1, sizeof *gaps, by_value);
        self->cells[cell] = value_of[gap - gaps];
    }
    return binding->status;
}

/* What becomes of a negative or a positive difference. */
enum {
    IDENTITY,
    ABSOLUTE,
    POSITIVE_ONLY,
    NEGATIVE_ONLY
};

typedef struct {
    rgm_covariate covariate;
    const uint8_t *modes;
    bool reversed;
    uint32_t action;
    double power; /* 0 gives the sign. */
} difference;

static void change_difference(const rgm_term *term, const struct rgm_toggle_graph *graph,
                              rgm_node tail, rgm_node head, bool present, double *change)
{
    (void)graph, (void)present;
    const difference *self = term->data;
    const uint32_t *of_node = self->covariate.factor.of_node;
    double gap = self->covariate.of_level[of_node[tail]] - self->covariate.of_level[of_node[head]];
    if (self->action == ABSOLUTE) {
        gap = fabs(gap);
    } else if (self->reversed != (self->modes && self->modes[tail])) {
        gap = -gap;
    }
    if (self->action == (gap < 0 ? POSITIVE_ONLY : NEGATIVE_ONLY)) {
        return;
    }
    if (self->power == 0) {
        gap = (gap > 0) - (gap < 0);
    } else if (self->power != 1) {
        gap = self->power == 2 ? gap * gap : pow(gap, self->power);
    }
    change[0] += gap;
}

/* Reads `attr` and `pow`. NULL on failure. */
static difference *new_difference(rgm_binding *binding, uint32_t action, const char **power_text)
{
    rgm_covariate covariate = rgm_covariate_argument(binding, "attr", RGM_KEEP_ALL_LEVELS);
    double power = rgm_number_argument(binding, "pow", 1);
    bool has_sign = action == IDENTITY || action == NEGATIVE_ONLY;
    if (power < 0 || (has_sign && power != floor(power))) {
        rgm_refuse(binding, "pow is %g; it must be 0 or more%s", power,
                   has_sign ? ", and whole where a difference may be negative" : "");
    }
    *power_text = power == 1 ? "" : rgm_term_text(binding, "%s", RGM_NUMBER_TEXT(power));
    difference *self = rgm_term_memory(binding, 1, sizeof *self);
    if (self) {
        *self = (difference){covariate, binding->modes, false, action, power};
        rgm_depend_on_levels(binding->term, &covariate.factor);
        binding->term->data = self;
        binding->term->change = change_difference;
        binding->term->least = has_sign ? -INFINITY : 0;
    }
    return self;
}

static rgm_status bind_absdiff(rgm_binding *binding, rgm_term *term)
{
    (void)term;
    const char *power;
    const difference *self = new_difference(binding, ABSOLUTE, &power);
    RGM_TRY(binding->status);
    if (self->power == 0) {
        return rgm_refuse(binding, "pow is 0; it must be above 0");
    }
    rgm_name_value(binding, "absdiff%s.%s", power, self->covariate.factor.label);
    return binding->status;
}

static rgm_status bind_diff(rgm_binding *binding, rgm_term *term)
{
    (void)term;
    static const char *const actions[] = {"identity", "abs", "posonly", "negonly", NULL};
    static const char *const directions[] = {"t-h",   "h-t",   "tail-head", "head-tail",
                                             "b1-b2", "b2-b1", NULL};
    uint32_t action = rgm_choice_argument(binding, "sign.action", actions);
    uint32_t direction = rgm_choice_argument(binding, "dir", directions);
    if (action != ABSOLUTE && !binding->graph->directed && !binding->modes) {
        rgm_refuse(binding, "an undirected edge has no tail or head; write absdiff");
    }
    const char *power;
    difference *self = new_difference(binding, action, &power);
    RGM_TRY(binding->status);
    self->reversed = direction % 2;
    rgm_name_value(binding, "diff%s.%s%s%s.%s", power, action == IDENTITY ? "" : actions[action],
                   action > ABSOLUTE ? "." : "", action == ABSOLUTE ? "" : directions[direction],
                   self->covariate.factor.label);
    return binding->status;
}

const rgm_term_type rgm_mixing_terms[] = {
    {"nodemix", "attr; levels, levels2, b1levels, b2levels, na.rm",
     "the edges between each two levels, but for the first cell", RGM_FOR_ALL, bind_mixing,
     NODEMIX},
    {"mm", "attrs, levels, levels2", "nodemix, with other names", RGM_FOR_ALL, bind_mixing,
     MIXING_MATRIX},
    {"absdiff", "attr, pow", "the sum over edges of the absolute difference of a number",
     RGM_FOR_ALL, bind_absdiff},
    {"absdiffcat", "attr; levels", "the edges with each absolute difference but 0", RGM_FOR_ALL,
     bind_gap_categories},
    {"diff", "attr, pow, dir, sign.action",
     "the sum over arcs of the tail's number less the head's", RGM_FOR_ALL, bind_diff},
    {0}};
