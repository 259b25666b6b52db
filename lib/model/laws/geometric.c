/* The random geometric graph: n independent uniform points in the unit cube or torus, with an edge
 * between each two whose Euclidean distance is at most r. The nodes are numbered by position (see
 * point_grid.h), and a block is one slice of one pair of cells. */
#include "core/pace.h"
#include "core/text.h"
#include "model/kernels/point_grid.h"
#include "model/theory.h"
#include "model/theory/close_pair.h"
#include "numeric/special.h"

#include <math.h>

enum {
    N,
    R,
    DIMENSION,
    TORUS
};

enum {
    /* Two cells' coordinates then take about 1 MiB, and comparing them a few milliseconds. */
    LARGEST_DIMENSION = 256,
    DEFAULT_DIMENSION = 2
};

static rgm_status draw(rgm_context *context, const rgm_blocks *blocks, rgm_edge_list *edges)
{
    const rgm_point_grid *grid = blocks->model->state;
    rgm_point_source source = {.grid = grid, .key = blocks->key};
    RGM_CELL(cell);
    RGM_CELL(partner);
    uint64_t end = blocks->first + blocks->count;
    for (uint64_t block = blocks->first; block < end;) {
        uint64_t meeting = block / grid->slices;
        uint64_t index = meeting / grid->steps;
        uint64_t step = meeting % grid->steps;
        RGM_TRY(rgm_poll(context));
        if (step == 0 || block == blocks->first) {
            RGM_TRY(rgm_cell_draw(context, &source, index, &cell));
        }
        uint64_t partner_index;
        bool inside = rgm_point_grid_step(grid, index, step, &partner_index);
        if (inside && step > 0) {
            RGM_TRY(rgm_cell_draw(context, &source, partner_index, &partner));
        }
        uint64_t stop = rgm_min(end, (meeting + 1) * grid->slices);
        for (; inside && block < stop; block++) {
            RGM_TRY(rgm_cells_join(context, grid, &cell, block % grid->slices,
                                   step > 0 ? &partner : &cell, edges));
        }
        block = stop;
    }
    return RGM_OK;
}

/* The points are drawn again from the sample's key, so a sample need not keep them. */
static rgm_status reveal(rgm_context *context, const rgm_model *model, rgm_key key,
                         rgm_attributes *attributes)
{
    const rgm_point_grid *grid = model->state;
    RGM_TRY(rgm_memory_require(context, (double)grid->n * grid->dimension * sizeof(double),
                               "the table of points"));
    uint32_t dimension = grid->dimension;
    double *columns[LARGEST_DIMENSION];
    for (uint32_t axis = 0; axis < dimension; axis++) {
        char name[RGM_REAL_TEXT_SIZE];
        rgm_format(name, sizeof name, "x%" PRIu32, axis + 1);
        RGM_OWNED(rgm_attribute) column = NULL;
        RGM_TRY(rgm_attribute_new(context, name, RGM_ATTRIBUTE_REAL, grid->n, &column));
        RGM_TRY(rgm_attributes_put(context, attributes, column));
        columns[axis] = column->reals;
    }
    rgm_point_source source = {.grid = grid, .key = key};
    RGM_CELL(cell);
    for (uint64_t index = 0, placed = 0; index < grid->cells; index++, placed += cell.count) {
        RGM_TRY(rgm_progress(context, "placing points", (double)index / (double)grid->cells));
        RGM_TRY(rgm_cell_draw(context, &source, index, &cell));
        for (uint32_t axis = 0; axis < dimension; axis++) {
            RGM_TRY(rgm_copy_polled(context, columns[axis] + placed,
                                    cell.coordinates + axis * cell.stride,
                                    cell.count * sizeof(double)));
        }
    }
    return RGM_OK;
}

static double degree_probability(const void *user, uint64_t degree)
{
    const rgm_model *model = user;
    double p = model->expected_edges / fmax((double)rgm_pair_count(model->n, 0), 1);
    return exp(rgm_log_binomial_probability(degree, model->n - 1, p));
}

static void put_figure(rgm_result *result, rgm_exactness kind, const char *name, double value,
                       bool holds_in_cube)
{
    if (kind == RGM_EXACT) {
        rgm_put_figure(result, name, kind, value);
    } else {
        rgm_put_limit(result, name, value, holds_in_cube,
                      "few points near the cube's faces, or the torus");
    }
}

/* On the torus every point is alike, so a node's edges are independent. In the cube the same
 * figures are the limit for small r. */
static rgm_status theory(rgm_context *context, const rgm_model *model,
                         const rgm_theory_options *options, rgm_result *result)
{
    const rgm_point_grid *grid = model->state;
    bool formula;
    double p = rgm_close_pair_probability(grid->dimension, grid->torus, grid->r, &formula);
    if (!formula) {
        rgm_put_note(result, "At this radius the chance that two points are joined is a numerical "
                             "integral, so the figures have only a few correct digits.");
    }
    rgm_exactness kind = grid->torus ? RGM_EXACT : RGM_ASYMPTOTIC;
    double n = (double)model->n;
    rgm_put_figure(result, "density", RGM_EXACT, p);
    if (grid->torus) {
        rgm_put_figure(result, "edges_sd", RGM_EXACT, sqrt(model->expected_edges * (1 - p)));
    }
    /* The share of a point's neighbours that the cube's faces cut off, on average. */
    double lost = grid->torus || p == 0 ? 0 : 1 - p / rgm_ball_volume(grid->dimension, grid->r);
    double degree = (n - 1) * p;
    /* A point on a face has half the neighbours, so it is far more often alone. */
    put_figure(result, kind, "isolated_nodes", n * degree_probability(model, 0),
               lost * exp(degree / 2) <= 0.15);
    if (3 * grid->r <= 1) { /* No triangle can go round the torus. */
        /* The chance that two points of a ball are within its radius of each other. */
        double closed = 1.5 * rgm_beta_cdf(0.75, (grid->dimension + 1) / 2.0, 0.5);
        double two_paths = n * (n - 1) * (n - 2) / 2 * p * p;
        put_figure(result, kind, "triangles", two_paths * closed / 3, lost <= 0.2);
        if (lost <= 0.2) {
            rgm_put_transitivity(result, two_paths * closed / 3, two_paths);
        } else {
            put_figure(result, kind, "transitivity", NAN, false);
        }
    }
    if (lost * fmax(degree, 1) > 0.5) {
        rgm_note_no_table(result, "degrees", "too many points are near the cube's faces");
        return RGM_OK;
    }
    rgm_degree_law law = rgm_bell_law(degree, sqrt(degree * (1 - p)));
    return rgm_put_degree_law(context, result, "degrees", kind, law, degree_probability, model,
                              options);
}

static rgm_status construct(rgm_context *context, const rgm_argument *arguments, uint32_t flags,
                            rgm_model **model)
{
    uint64_t dimension =
        arguments[DIMENSION].given ? arguments[DIMENSION].integer : DEFAULT_DIMENSION;
    if (arguments[TORUS].integer > 1) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT, "torus is %" PRIu64 "; it must be 0 or 1",
                        arguments[TORUS].integer);
    }
    return rgm_model_geometric(context, arguments[N].integer, arguments[R].real, dimension,
                               arguments[TORUS].integer ? RGM_TORUS : RGM_CUBE, flags, model);
}

const rgm_model_type rgm_geometric_type = {
    .name = "geometric",
    .summary = "uniform points in the unit cube or torus, joined within distance r",
    .example = "geometric n=100 r=0.2 dimension=2",
    .parameters = {{"n", RGM_KIND_INTEGER, "the number of nodes"},
                   {"r", RGM_KIND_REAL, "greatest length of an edge"},
                   {"dimension", RGM_KIND_INTEGER, "from 1 to 256 (default 2)", .optional = true},
                   {"torus", RGM_KIND_INTEGER,
                    "1, or the bare word, joins the cube's opposite faces", .optional = true,
                    .is_switch = true}},
    .traits = RGM_TRAIT_COSTLY_FIT,
    .construct = construct,
    .draw = draw,
    .reveal = reveal,
    .theory = theory,
};

rgm_status rgm_model_geometric(rgm_context *context, uint64_t n, double r, uint64_t dimension,
                               uint32_t space, uint32_t flags, rgm_model **model)
{
    RGM_OUTPUT(context, model);
    if (!(r >= 0 && isfinite(r))) {
        char text[RGM_REAL_TEXT_SIZE];
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT, "r is %s; it must be finite, and 0 or more",
                        rgm_format_real(text, r));
    }
    if (dimension < 1 || dimension > LARGEST_DIMENSION) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "dimension is %" PRIu64 "; it must be from 1 to %d", dimension,
                        LARGEST_DIMENSION);
    }
    if (space > RGM_TORUS) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "space is %" PRIu32 "; it must be RGM_CUBE or RGM_TORUS", space);
    }
    rgm_argument arguments[] = {rgm_integer_argument(n),
                                rgm_real_argument(r),
                                rgm_integer_argument(dimension),
                                {.given = space == RGM_TORUS, .integer = space}};
    RGM_OWNED(rgm_model) made = NULL;
    RGM_TRY(rgm_model_new(context, &rgm_geometric_type, n, flags, arguments, &made));
    rgm_point_grid grid = rgm_point_grid_plan(n, (uint32_t)dimension, space == RGM_TORUS, r);
    made->state = rgm_pool_copy(context, &made->memory, &grid, 1, sizeof grid);
    RGM_TRY(made->memory.status);
    bool exact;
    made->expected_edges = (double)rgm_pair_count(n, 0) *
                           rgm_close_pair_probability(grid.dimension, grid.torus, r, &exact);
    made->blocks = grid.cells * grid.steps * grid.slices;
    *model = RGM_TAKE(made);
    return RGM_OK;
}

rgm_status rgm_model_points(rgm_context *context, const rgm_model *model, rgm_result **result)
{
    RGM_OUTPUT(context, result);
    RGM_REQUIRE(context, model);
    if (model->type != &rgm_geometric_type) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT, "model is %s; only geometric has points",
                        model->type->name);
    }
    RGM_ATTRIBUTES(axes);
    RGM_TRY(reveal(context, model, rgm_key_draw(context), &axes));
    RGM_OWNED(rgm_result) built = rgm_result_new(context);
    for (size_t axis = 0; axis < axes.count; axis++) {
        RGM_TRY(rgm_poll(context));
        rgm_put_cells(built, "points", axes.items[axis]->name, RGM_TYPE_REAL,
                      axes.items[axis]->reals, model->n);
    }
    return rgm_result_finish(&built, result);
}
