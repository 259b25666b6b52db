/* The picture of a graph's matrix. Two modes have their rows and columns by falling degree, which
 * is the order in which a nested matrix is a triangle, and the one that NODF assumes. One mode
 * keeps the nodes' own order, as that of a brain atlas. */
#include "picture.h"

#include <math.h>
#include <stdio.h>

enum {
    ROWS,
    COLUMNS
};

enum {
    /* More rows or columns than this share cells, since each would be under three pixels. */
    MOST_CELLS = 140,
    MOST_NAMED_ROWS = 80,
    LONGEST_NAME = 24,
    /* In pixels. */
    LARGEST_CELL = 24,
    NAME_SIZE = 9,
    NAME_PITCH = 10,
    UNNAMED_HEIGHT = 420,
    MARGIN = 14,
    AXIS_MARGIN = 34,
    TITLE_HEIGHT = 28,
    KEY_HEIGHT = 56
};

static const double NAME_LETTER_WIDTH = 0.56 * NAME_SIZE;
static const double LOG_SCALE_RATIO = 20;

typedef struct {
    rgm_node node;
    uint64_t degree;
    uint64_t partners; /* The sum of its neighbours' degrees. */
} line;

typedef struct {
    const rgm_graph *graph; /* Simple. */
    line *lines[2];
    size_t counts[2];
    size_t cells[2];
    rgm_node *places; /* Each node's row or column. */
    double *values;   /* For each cell, its weight or its share of edges. NaN if it has no edge. */
    bool shares_cells;
} matrix;

static void matrix_free(matrix *self)
{
    free(self->lines[ROWS]);
    free(self->lines[COLUMNS]);
    free(self->places);
    free(self->values);
}

/* Of two equal degrees, the one with the better-connected partners is further to the corner. */
static int compare_lines(const void *first, const void *second)
{
    const line *a = first;
    const line *b = second;
    if (a->degree != b->degree) {
        return a->degree > b->degree ? -1 : 1;
    }
    if (a->partners != b->partners) {
        return a->partners > b->partners ? -1 : 1;
    }
    return a->node < b->node ? -1 : 1;
}

static int order_lines(const invocation *call, matrix *self)
{
    const uint8_t *modes = rgm_graph_modes(self->graph);
    uint64_t n = rgm_graph_node_count(self->graph);
    const uint64_t *offsets;
    const rgm_node *neighbors;
    TRY_LIBRARY(call,
                rgm_graph_adjacency(call->context, self->graph, RGM_ALL, &offsets, &neighbors));
    self->lines[ROWS] = calloc(n, sizeof(line));
    self->lines[COLUMNS] = calloc(n, sizeof(line));
    self->places = calloc(n, sizeof *self->places);
    if (!self->lines[ROWS] || !self->lines[COLUMNS] || !self->places) {
        return fail(call, "out of memory");
    }
    for (rgm_node node = 0; node < n; node++) {
        line own = {node, offsets[node + 1] - offsets[node], 0};
        for (uint64_t i = offsets[node]; i < offsets[node + 1]; i++) {
            own.partners += offsets[neighbors[i] + 1] - offsets[neighbors[i]];
        }
        for (size_t side = ROWS; side <= COLUMNS; side++) {
            if (!modes || modes[node] == side) {
                self->lines[side][self->counts[side]++] = own;
            }
        }
    }
    for (size_t side = ROWS; side <= COLUMNS; side++) {
        if (modes) {
            qsort(self->lines[side], self->counts[side], sizeof(line), compare_lines);
        }
        for (size_t place = 0; place < self->counts[side]; place++) {
            self->places[self->lines[side][place].node] = (rgm_node)place;
        }
        self->cells[side] = self->counts[side] < MOST_CELLS ? self->counts[side] : MOST_CELLS;
        self->shares_cells |= self->counts[side] > MOST_CELLS;
    }
    return 0;
}

static size_t cell_of(const matrix *self, size_t side, size_t place)
{
    return self->counts[side] > MOST_CELLS ? place * MOST_CELLS / self->counts[side] : place;
}

/* How many rows or columns share the cell. */
static double lines_in(const matrix *self, size_t side, size_t cell)
{
    double each = (double)self->counts[side];
    double cells = (double)self->cells[side];
    return ceil((double)(cell + 1) * each / cells) - ceil((double)cell * each / cells);
}

/* NULL if the cells do not show weights. */
static const double *shown_weights(const matrix *self)
{
    const rgm_attribute *weight = self->shares_cells ? NULL : rgm_graph_weight(self->graph);
    for (uint64_t i = 0; weight && i < rgm_attribute_length(weight); i++) {
        if (!isfinite(rgm_attribute_reals(weight)[i])) {
            return NULL;
        }
    }
    return weight ? rgm_attribute_reals(weight) : NULL;
}

/* `weight` is NULL if the cell shows its share of edges. */
static void add_to_cell(matrix *self, rgm_node of_row, rgm_node of_column, const double *weight)
{
    size_t row = cell_of(self, ROWS, self->places[of_row]);
    size_t column = cell_of(self, COLUMNS, self->places[of_column]);
    double *value = &self->values[row * self->cells[COLUMNS] + column];
    double share = 1 / (lines_in(self, ROWS, row) * lines_in(self, COLUMNS, column));
    *value = (isnan(*value) ? 0 : *value) + (weight ? *weight : share);
}

static int fill_cells(const invocation *call, matrix *self)
{
    size_t size = self->cells[ROWS] * self->cells[COLUMNS];
    self->values = malloc((size + 1) * sizeof *self->values);
    if (!self->values) {
        return fail(call, "out of memory");
    }
    for (size_t i = 0; i < size; i++) {
        self->values[i] = NAN;
    }
    const uint8_t *modes = rgm_graph_modes(self->graph);
    const rgm_node *ends = rgm_graph_edges(self->graph);
    const double *weights = shown_weights(self);
    bool is_symmetric = !modes && !(rgm_graph_flags(self->graph) & RGM_DIRECTED);
    for (uint64_t i = 0; i < rgm_graph_edge_count(self->graph); i++) {
        bool is_backward = modes && modes[ends[2 * i]];
        const double *weight = weights ? weights + i : NULL;
        add_to_cell(self, ends[2 * i + is_backward], ends[2 * i + !is_backward], weight);
        if (is_symmetric) {
            add_to_cell(self, ends[2 * i + 1], ends[2 * i], weight);
        }
    }
    return 0;
}

/* Adds a tic with its name for each row or column, and gives the widest name in pixels. */
static double add_names(const matrix *self, size_t side, text *tics)
{
    double widest = 0;
    for (size_t place = 0; place < self->counts[side]; place++) {
        pretty_number number;
        const char *name = node_label(self->graph, self->lines[side][place].node, &number);
        add(tics, place ? ", " : "");
        add_gnuplot_string(tics, name, LONGEST_NAME);
        add(tics, " %zu", place);
        widest = fmax(widest, name_width(name, LONGEST_NAME));
    }
    return MARGIN + NAME_LETTER_WIDTH * widest;
}

/* Adds the names of a side or else its count, and gives the margin that they need. */
static double add_axis(const matrix *self, size_t side, bool is_named, text *axes)
{
    const char *axis = side == ROWS ? "y" : "x2";
    if (!is_named) {
        add(axes, "set %slabel '%s %s, %s' offset %s\n", axis,
            pretty((double)self->counts[side]).digits, side == ROWS ? "rows" : "columns",
            rgm_graph_modes(self->graph) ? "by falling degree" : "in order",
            side == ROWS ? "0.5,0" : "0,-0.25");
        return AXIS_MARGIN;
    }
    add(axes, "set %stics scale 0 textcolor '" INK "' font ',%d' %s (", axis, NAME_SIZE,
        side == ROWS ? "offset 0.4,0" : "rotate by 90 left offset 0,-0.3");
    double margin = add_names(self, side, axes);
    add(axes, ")\n");
    return margin;
}

/* Starts the chart, since its height follows from the names. */
static void write_frame(const matrix *self, bool has_key, const picture *drawn, text *script)
{
    TEXT(axes);
    bool names_rows = self->counts[ROWS] <= MOST_NAMED_ROWS;
    double left = add_axis(self, ROWS, names_rows, &axes);
    double pitch =
        fmin(LARGEST_CELL, (PICTURE_WIDTH - MARGIN - left) / (double)self->cells[COLUMNS]);
    double top =
        add_axis(self, COLUMNS, pitch >= NAME_SIZE, &axes) + (drawn->title ? TITLE_HEIGHT : 0);
    double bottom = has_key ? KEY_HEIGHT : MARGIN;
    double body = names_rows ? fmax(pitch, NAME_PITCH) * (double)self->cells[ROWS] : UNNAMED_HEIGHT;
    double height = ceil(top + body + bottom);
    double right = left + pitch * (double)self->cells[COLUMNS];
    double shift = (PICTURE_WIDTH - MARGIN - right) / 2;
    start_chart(drawn, (int)height, script);
    add_chart_title(drawn, script);
    add(script, "unset tics\nunset grid\nunset key\nset border 15\n");
    add_text(script, &axes);
    set_margins(script, (left + shift) / PICTURE_WIDTH, (right + shift) / PICTURE_WIDTH,
                bottom / height, 1 - top / height);
    add(script,
        "set x2range [-0.5:%zu-0.5]\nset xrange [-0.5:%zu-0.5]\nset yrange [%zu-0.5:-0.5]\n"
        "set colorbox horizontal user origin 0.45,%g size 0.45,%g noborder\n",
        self->cells[COLUMNS], self->cells[COLUMNS], self->cells[ROWS], 0.55 * KEY_HEIGHT / height,
        0.2 * KEY_HEIGHT / height);
    add(script, "key_height = %g\n", 0.65 * KEY_HEIGHT / height);
}

static void write_key(const matrix *self, double low, double high, text *script)
{
    bool is_log = low > 0 && high > LOG_SCALE_RATIO * low;
    add(script, "set palette defined (0 '#B8DDF3', 1 '" BLUE "', 2 '#00263B')\n");
    add(script, "set cbrange [%.17g:%.17g]\n%s", low, high, is_log ? "set logscale cb\n" : "");
    double middle = is_log ? sqrt(low * high) : (low + high) / 2;
    add(script, "set cbtics scale 0 offset 0,0.4 ('%s' %.17g, ", pretty(low).digits, low);
    add(script, "'%s' %.17g, '%s' %.17g)\nset label ", pretty(middle).digits, middle,
        pretty(high).digits, high);
    add_gnuplot_string(script,
                       self->shares_cells ? "share of pairs joined"
                                          : rgm_attribute_name(rgm_graph_weight(self->graph)),
                       LONGEST_NAME);
    add(script, " at screen 0.42, screen key_height right\n");
}

static void describe(const matrix *self, text *caption)
{
    if (rgm_graph_modes(self->graph)) {
        add(caption,
            "The %s rows are the first mode and the %s columns the second, each by falling degree. "
            "A nested matrix is filled towards its top left corner.",
            pretty((double)self->counts[ROWS]).digits,
            pretty((double)self->counts[COLUMNS]).digits);
    } else {
        add(caption, "The rows and the columns are the nodes, in their own order.%s",
            rgm_graph_flags(self->graph) & RGM_DIRECTED ? " An arc goes from its row to its column."
                                                        : "");
    }
    add(caption, self->shares_cells ? " Several rows or columns share each cell." : "");
}

static int draw_cells(const invocation *call, const matrix *self, picture *drawn)
{
    TEXT(cells);
    TEXT(script);
    double low = INFINITY;
    double high = -INFINITY;
    for (size_t i = 0; i < self->cells[ROWS] * self->cells[COLUMNS]; i++) {
        if (!isnan(self->values[i])) {
            add(&cells, "%zu %zu %.17g\n", i % self->cells[COLUMNS], i / self->cells[COLUMNS],
                self->values[i]);
            low = fmin(low, self->values[i]);
            high = fmax(high, self->values[i]);
        }
    }
    bool has_key = low < high && (self->shares_cells || shown_weights(self));
    write_frame(self, has_key, drawn, &script);
    if (has_key) {
        write_key(self, low, high, &script);
    }
    add(&script, "$data << END\n");
    add_text(&script, &cells);
    double half = self->shares_cells ? 0.5 : 0.45;
    add(&script, "END\nplot $data using 1:2:(%g):(%g)%s with boxxyerror linecolor %s\n", half, half,
        has_key ? ":3" : "", has_key ? "palette" : "'" BLUE "'");
    describe(self, &drawn->caption);
    return finish_chart(call, &script, drawn);
}

static int fill_and_draw(const invocation *call, matrix *self, picture *drawn)
{
    TRY(order_lines(call, self));
    TRY(fill_cells(call, self));
    return draw_cells(call, self, drawn);
}

int draw_matrix(invocation *call, const rgm_graph *graph, picture *self)
{
    if (rgm_graph_edge_count(graph) == 0) {
        return fail(call, "the graph has no edges, so there is nothing to draw");
    }
    OWNED(rgm_graph) simple = NULL;
    TRY_LIBRARY(call, rgm_graph_simplify(call->context, graph, &simple));
    matrix cells = {simple};
    int status = fill_and_draw(call, &cells, self);
    matrix_free(&cells);
    return status;
}
