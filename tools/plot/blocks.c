/* The picture of a block model: the adjacency matrix with its nodes sorted by block, and each pair
 * of blocks shaded by its density. */
#include "picture.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

enum {
    /* In pixels. */
    SIDE = PICTURE_WIDTH - 176,
    LEFT_MARGIN = 78,
    AXIS_HEIGHT = 84,
    TITLE_HEIGHT = 34,
    LABEL_ROOM = 15,

    MOST_LINES = 60, /* More borders between blocks would hide the shades. */
    MOST_UNROTATED_NAMES =
        3, /* With more blocks the names are rotated, so that they do not collide. */
    LONGEST_NAME = 8
};

/* A block, as a band of rows and of columns. */
typedef struct {
    const rgm_result *fit;
    size_t row; /* In the table `blocks`. */
    uint64_t label;
    double nodes;
    bool on[2];      /* Whether it is among the rows, and the columns. */
    double first[2]; /* The nodes before it, on each of those axes. */
} band;

DEFINE_OWNED(band, free)

static uint64_t of_block(const band *self, const char *column)
{
    return rgm_result_integer(self->fit, "blocks", column, self->row);
}

static int compare_labels(const void *one, const void *other)
{
    uint64_t a = ((const band *)one)->label;
    uint64_t b = ((const band *)other)->label;
    return (a > b) - (a < b);
}

/* Blocks that the nested model groups are side by side. The highest level that differs decides. */
static int compare_groups(const void *one, const void *other)
{
    int order = compare_labels(one, other);
    for (unsigned level = 1;; level++) {
        char column[32];
        snprintf(column, sizeof column, "group%u", level);
        if (!rgm_result_column_data(((const band *)one)->fit, "blocks", column)) {
            return order;
        }
        uint64_t a = of_block(one, column);
        uint64_t b = of_block(other, column);
        order = a == b ? order : a > b ? 1 : -1;
    }
}

/* Leaves the bands in the order of their labels. A caller's own blocks keep that order. */
static void place_bands(const rgm_result *fit, bool found, band *bands, size_t count,
                        double ends[2])
{
    for (size_t row = 0; row < count; row++) {
        band *one = &bands[row];
        *one = (band){fit, row};
        one->label = of_block(one, "block");
        one->nodes = (double)of_block(one, "nodes");
        one->on[0] = of_block(one, "mode") != 2;
        one->on[1] = of_block(one, "mode") != 1;
    }
    qsort(bands, count, sizeof *bands, found ? compare_groups : compare_labels);
    for (size_t i = 0; i < 2 * count; i++) {
        bands[i / 2].first[i % 2] = ends[i % 2];
        ends[i % 2] += bands[i / 2].on[i % 2] ? bands[i / 2].nodes : 0;
    }
    qsort(bands, count, sizeof *bands, compare_labels);
}

static void write_cell(const band *row, const band *column, double density, text *script)
{
    add(script, "%.17g %.17g %.17g %.17g %.6g\n", column->first[1] + column->nodes / 2,
        row->first[0] + row->nodes / 2, column->nodes / 2, row->nodes / 2, density);
}

/* Gives the least and the greatest density in `range`. */
static void write_cells(const rgm_result *fit, const band *bands, size_t count, double range[2],
                        text *script)
{
    bool directed = rgm_result_integer(fit, NULL, "directed", 0);
    add(script, "$data << END\n");
    for (size_t i = 0; i < rgm_result_row_count(fit, "block_edges"); i++) {
        const band *ends[2];
        for (int end = 0; end < 2; end++) {
            band wanted = {
                .label = rgm_result_integer(fit, "block_edges", end ? "target" : "source", i)};
            ends[end] = bsearch(&wanted, bands, count, sizeof wanted, compare_labels);
        }
        bool within = ends[0] == ends[1];
        double pairs = ends[0]->nodes * (ends[1]->nodes - within) / (within && !directed ? 2 : 1);
        double density = (double)rgm_result_integer(fit, "block_edges", "edges", i) / pairs;
        range[0] = fmin(range[0], density);
        range[1] = fmax(range[1], density);
        for (int turn = 0; turn < (directed || within ? 1 : 2); turn++) {
            if (ends[turn]->on[0] && ends[1 - turn]->on[1]) {
                write_cell(ends[turn], ends[1 - turn], density, script);
            }
        }
    }
    add(script, "END\n");
}

static void write_axis(const band *bands, size_t count, int axis, double end, text *script)
{
    const char *name = axis ? "x" : "y";
    add(script, "set %srange [%.17g:%.17g]\nset %stics scale 0 %s (\"\" -1", name, axis ? 0 : end,
        axis ? end : 0, name,
        axis && count > MOST_UNROTATED_NAMES && rgm_result_column_data(bands->fit, "blocks", "name")
            ? "rotate by 90 right"
            : "");
    for (const band *one = bands; one < bands + count; one++) {
        if (one->on[axis] && one->nodes / end * SIDE >= LABEL_ROOM) {
            char digits[32];
            snprintf(digits, sizeof digits, "%" PRIu64, one->label);
            const char *own = rgm_result_text(one->fit, "blocks", "name", one->row);
            add(script, ", ");
            add_gnuplot_string(script, own ? own : digits, LONGEST_NAME);
            add(script, " %.17g", one->first[axis] + one->nodes / 2);
        }
    }
    add(script, ")\n");
    for (const band *one = bands; one < bands + count && count <= MOST_LINES; one++) {
        if (one->on[axis] && one->first[axis] > 0) {
            add(script,
                axis ? "set arrow from first %.17g, graph 0 to first %.17g, graph 1"
                     : "set arrow from graph 0, first %.17g to graph 1, first %.17g",
                one->first[axis], one->first[axis]);
            add(script, " nohead front linewidth 0.4 linecolor '#BBBBBB'\n");
        }
    }
}

static void describe(const rgm_result *fit, const band *bands, text *script, text *caption)
{
    bool two_modes = of_block(bands, "mode") > 0;
    bool directed = rgm_result_integer(fit, NULL, "directed", 0);
    double count = (double)rgm_result_row_count(fit, "blocks");
    add(script,
        "set label 2 '%s block%s, %s nats; shade: density' at screen 0.5, screen 0 center offset "
        "0,0.8\n",
        pretty(count).digits, count == 1 ? "" : "s",
        pretty(rgm_result_real(fit, NULL, "description_length", 0)).digits);
    add(caption, "Each band is a block, as wide as its share of the nodes. A cell is darker the "
                 "more of its pairs are joined, on a log scale, and white if none is.");
    if (two_modes) {
        add(caption, " The rows are the first mode, and the columns the second%s.",
            directed ? "; arcs back to the first are left out" : "");
    } else if (directed) {
        add(caption, " Arcs go from a row to a column.");
    }
}

int draw_blocks(const invocation *call, const rgm_result *fit, bool found, picture *self)
{
    size_t count = rgm_result_row_count(fit, "blocks");
    if (rgm_result_row_count(fit, "block_edges") == 0) {
        return fail(call, "the graph has no edge, so there are no blocks to draw");
    }
    OWNED(band) bands = calloc(count, sizeof *bands);
    if (!bands) {
        return fail(call, "out of memory");
    }
    double ends[2] = {0};
    place_bands(fit, found, bands, count, ends);
    double height = SIDE + AXIS_HEIGHT + TITLE_HEIGHT;
    TEXT(script);
    start_chart(self, (int)height, &script);
    add_chart_title(self, &script);
    double range[2] = {1, 0};
    write_cells(fit, bands, count, range, &script);
    write_axis(bands, count, 0, ends[0], &script);
    write_axis(bands, count, 1, ends[1], &script);
    describe(fit, bands, &script, &self->caption);
    set_margins(&script, (double)LEFT_MARGIN / PICTURE_WIDTH,
                (double)(LEFT_MARGIN + SIDE) / PICTURE_WIDTH, AXIS_HEIGHT / height,
                (AXIS_HEIGHT + SIDE) / height);
    add(&script,
        "unset key\nunset grid\nset border 15 front\nset logscale cb\nset cbrange [%g:%g]\n"
        "set format cb '%%g'\nset palette defined (0 '#E3F1FA', 1 '" SKY "', 2 '" BLUE
        "', 3 '#002B45')\n"
        "plot $data using 1:2:3:4:5 with boxxyerror linecolor palette\n",
        pow(10, floor(log10(range[0]) - 1e-9)), pow(10, ceil(log10(range[1]))));
    return finish_chart(call, &script, self);
}
