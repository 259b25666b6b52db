/* The hyperbolic random graph (Krioukov et al. 2010): n independent points in a hyperbolic disk of
 * radius R, with uniform angles and a radial density in proportion to sinh(alpha r), where the
 * exponent is 2 alpha + 1. Two points at distance d are joined independently with probability
 * 1 / (1 + exp((d - R) / 2T)); at temperature T = 0, if d < R. The nodes are numbered by position
 * (see kernels/hyperbolic/disk.h). */
#include "core/pace.h"
#include "core/text.h"
#include "model/kernels/hyperbolic/disk.h"

enum {
    N,
    EXPONENT,
    MEAN_DEGREE,
    TEMPERATURE,
    RADIUS
};

/* Beyond these a double cannot tell the points apart, or sinh overflows. */
static const double LEAST_RADIUS = 0.0625;
static const double GREATEST_RADIUS = 60;
static const double LEAST_EXPONENT = 1.01;
static const double GREATEST_EXPONENT = 21;
static const double GREATEST_TEMPERATURE = 1e6;

static rgm_status share(rgm_context *context, const rgm_model *model, rgm_key key, rgm_pool *pool,
                        const void **shared)
{
    rgm_disk *disk = rgm_pool_array(context, pool, 1, sizeof *disk);
    RGM_TRY(pool->status);
    *shared = disk;
    return rgm_draw_disk(context, model->state, key, pool, disk);
}

static rgm_status draw(rgm_context *context, const rgm_blocks *blocks, rgm_edge_list *edges)
{
    const rgm_disk *disk = blocks->shared;
    for (uint64_t block = blocks->first; block < blocks->first + blocks->count; block++) {
        RGM_TRY(rgm_poll(context));
        rgm_disk_slice slice = rgm_slice_of_block(disk, block);
        if (disk->plan->law.temperature == 0) {
            RGM_TRY(rgm_join_by_threshold(context, disk, slice, edges));
        } else {
            rgm_stream stream;
            rgm_stream_open(&stream, context, blocks->key, block);
            RGM_TRY(rgm_join_by_thinning(context, disk, slice, &stream, edges));
        }
    }
    return RGM_OK;
}

static rgm_status reveal(rgm_context *context, const rgm_model *model, rgm_key key,
                         rgm_attributes *attributes)
{
    RGM_POOL(pool);
    rgm_disk disk;
    RGM_TRY(rgm_draw_disk(context, model->state, key, &pool, &disk));
    RGM_OWNED(rgm_attribute) radius = NULL;
    RGM_OWNED(rgm_attribute) angle = NULL;
    RGM_TRY(rgm_attribute_new(context, "radius", RGM_ATTRIBUTE_REAL, model->n, &radius));
    RGM_TRY(rgm_attribute_new(context, "angle", RGM_ATTRIBUTE_REAL, model->n, &angle));
    RGM_FOR_POLLED (context, node, model->n) {
        double x = disk.x[node];
        double y = disk.y[node];
        radius->reals[node] = 2 * asinh(sqrt((x * x + y * y) * disk.scale[node]));
        angle->reals[node] = 2 * M_PI * disk.turns[node];
    }
    RGM_TRY(rgm_attributes_put(context, attributes, radius));
    return rgm_attributes_put(context, attributes, angle);
}

static rgm_status theory(rgm_context *context, const rgm_model *model,
                         const rgm_theory_options *options, rgm_result *result)
{
    const rgm_disk_plan *plan = model->state;
    return rgm_put_hyperbolic_theory(context, &plan->law, model->n, options, result);
}

static rgm_status construct(rgm_context *context, const rgm_argument *arguments, uint32_t flags,
                            rgm_model **model)
{
    if (arguments[MEAN_DEGREE].given == arguments[RADIUS].given) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "hyperbolic takes either mean-degree or radius");
    }
    uint64_t n = arguments[N].integer;
    double exponent = arguments[EXPONENT].real;
    double temperature = arguments[TEMPERATURE].real;
    return arguments[RADIUS].given
               ? rgm_model_hyperbolic_by_radius(context, n, exponent, arguments[RADIUS].real,
                                                temperature, flags, model)
               : rgm_model_hyperbolic(context, n, exponent, arguments[MEAN_DEGREE].real,
                                      temperature, flags, model);
}

const rgm_model_type rgm_hyperbolic_type = {
    .name = "hyperbolic",
    .summary = "points in a hyperbolic disk, joined if near: hubs and clustering at once",
    .example = "hyperbolic n=200 exponent=2.5 mean-degree=3 temperature=0.3",
    .parameters = {{"n", RGM_KIND_INTEGER, "the number of nodes"},
                   {"exponent", RGM_KIND_REAL, "of the degrees' power law, from 1.01 to 21"},
                   {"mean-degree", RGM_KIND_REAL, "the expected one, which sets the radius",
                    .optional = true},
                   {"temperature", RGM_KIND_REAL,
                    "0, the default, gives the most clustering, and 1 or more next to none",
                    .optional = true},
                   {"radius", RGM_KIND_REAL, "of the disk, in place of mean-degree",
                    .optional = true}},
    .traits = RGM_TRAIT_COSTLY_FIT | RGM_TRAIT_NO_REFIT,
    .construct = construct,
    .share = share,
    .draw = draw,
    .reveal = reveal,
    .theory = theory,
};

static rgm_status check_range(rgm_context *context, const char *name, double value, double least,
                              double most)
{
    char text[RGM_REAL_TEXT_SIZE];
    if (!(value >= least && value <= most)) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT, "%s is %s; it must be from %.4g to %.4g", name,
                        rgm_format_real(text, value), least, most);
    }
    return RGM_OK;
}

/* Sets the law's radius from the argument `size`, which is MEAN_DEGREE or RADIUS. */
static rgm_status settle_radius(rgm_context *context, const rgm_model *model, size_t size,
                                rgm_hyperbolic_law *law)
{
    double value = model->arguments[size].real;
    if (size == RADIUS) {
        law->radius = value;
        return check_range(context, "radius", value, LEAST_RADIUS, GREATEST_RADIUS);
    }
    double others = fmax((double)model->n - 1, 0);
    law->radius =
        rgm_hyperbolic_radius(context, *law, value / others, LEAST_RADIUS, GREATEST_RADIUS);
    if (value > 0 && !isnan(law->radius)) {
        return RGM_OK;
    }
    law->radius = GREATEST_RADIUS;
    double least = others * rgm_hyperbolic_density(context, law);
    law->radius = LEAST_RADIUS;
    char text[RGM_REAL_TEXT_SIZE];
    return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                    "mean-degree is %s; with these parameters it must be between %.3g and %.4g",
                    rgm_format_real(text, value), least,
                    others * rgm_hyperbolic_density(context, law));
}

static rgm_status make(rgm_context *context, uint64_t n, double exponent, size_t size, double value,
                       double temperature, uint32_t flags, rgm_model **model)
{
    RGM_OUTPUT(context, model);
    RGM_TRY(check_range(context, "exponent", exponent, LEAST_EXPONENT, GREATEST_EXPONENT));
    RGM_TRY(check_range(context, "temperature", temperature, 0, GREATEST_TEMPERATURE));
    rgm_argument arguments[RGM_MOST_PARAMETERS] = {
        rgm_integer_argument(n),
        rgm_real_argument(exponent), [TEMPERATURE] = rgm_real_argument(temperature)};
    arguments[size] = rgm_real_argument(value);
    RGM_OWNED(rgm_model) made = NULL;
    RGM_TRY(rgm_model_new(context, &rgm_hyperbolic_type, n, flags, arguments, &made));
    rgm_hyperbolic_law law = {(exponent - 1) / 2, .temperature = temperature};
    RGM_TRY(settle_radius(context, made, size, &law));
    made->expected_edges =
        size == RADIUS ? (double)rgm_pair_count(n, 0) * rgm_hyperbolic_density(context, &law)
                       : (double)n * value / 2;
    rgm_disk_plan *plan = rgm_pool_array(context, &made->memory, 1, sizeof *plan);
    RGM_TRY(made->memory.status);
    rgm_plan_disk(law, n, made->expected_edges, plan);
    made->state = plan;
    made->blocks = plan->bands[plan->band_count].first_block;
    *model = RGM_TAKE(made);
    return RGM_OK;
}

rgm_status rgm_model_hyperbolic(rgm_context *context, uint64_t n, double exponent,
                                double mean_degree, double temperature, uint32_t flags,
                                rgm_model **model)
{
    return make(context, n, exponent, MEAN_DEGREE, mean_degree, temperature, flags, model);
}

rgm_status rgm_model_hyperbolic_by_radius(rgm_context *context, uint64_t n, double exponent,
                                          double radius, double temperature, uint32_t flags,
                                          rgm_model **model)
{
    return make(context, n, exponent, RADIUS, radius, temperature, flags, model);
}
