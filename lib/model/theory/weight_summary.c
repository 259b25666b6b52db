/* Between two powers of two, a smooth function is close to the polynomial that meets it at the
 * Chebyshev points. That polynomial's sum over the weights is a fixed combination of its values at
 * those points, whose factors follow from the weights' Chebyshev moments. */
#include "core/pace.h"
#include "model/kernels/weight_classes.h"

#include <math.h>

enum {
    /* For a function whose poles are at 0 or below, each point divides the error by 5.8. */
    POINTS = 16,
    LANES = 8
};

typedef struct {
    const rgm_weight_class *classes;
    size_t count;
    double least, width; /* Of its weights. */
} octave;

/* Each lane keeps sums of its own, so that they are the same for any width of vector. */
RGM_KERNEL(void, add_moments, (weights, nodes, count, span, moments), const double *weights,
           const rgm_node *nodes, size_t count, octave span, double (*restrict moments)[LANES])
{
    for (size_t first = 0; first < count; first += LANES) {
        double x[LANES];
        double previous[LANES];
        double current[LANES];
        for (size_t lane = 0; lane < LANES; lane++) {
            x[lane] = weights[nodes[rgm_min(first + lane, count - 1)]];
        }
#pragma GCC unroll 1
        for (size_t lane = 0; lane < LANES; lane++) {
            x[lane] = 2 * ((x[lane] - span.least) / span.width) - 1;
            current[lane] = first + lane < count ? 1 : 0;
            previous[lane] = current[lane] * x[lane];
        }
        for (size_t k = 0; k < POINTS; k++) {
#pragma GCC unroll 1
            for (size_t lane = 0; lane < LANES; lane++) {
                moments[k][lane] += current[lane];
                double next = 2 * x[lane] * current[lane] - previous[lane];
                previous[lane] = current[lane];
                current[lane] = next;
            }
        }
    }
}

static rgm_status interpolate(rgm_context *context, const rgm_weight_classes *all,
                              const rgm_node *nodes, uint64_t count, octave span,
                              rgm_weight_point *points)
{
    double moments[POINTS][LANES] = {{0}};
    for (uint64_t first = 0; first < count; first += RGM_STEPS_PER_POLL) {
        RGM_TRY(rgm_poll(context));
        add_moments[context->isa](all->weights, nodes + first,
                                  rgm_min(RGM_STEPS_PER_POLL, count - first), span, moments);
    }
    for (int i = 0; i < POINTS; i++) {
        double angle = M_PI * (i + 0.5) / POINTS;
        points[i] = (rgm_weight_point){.weight = span.least + span.width * ((cos(angle) + 1) / 2)};
        for (int k = 0; k < POINTS; k++) {
            double factor = (k == 0 ? 1 : 2 * cos(k * angle)) / POINTS;
            for (int lane = 0; lane < LANES; lane++) {
                points[i].nodes += factor * moments[k][lane];
            }
        }
    }
    return RGM_OK;
}

static rgm_status summarise_octave(rgm_context *context, const rgm_weight_classes *all, octave span,
                                   rgm_weight_summary *summary)
{
    const rgm_node *nodes = all->nodes + span.classes[0].first;
    uint64_t count = 0;
    bool uniform = true;
    for (size_t i = 0; i < span.count; i++) {
        count += span.classes[i].count;
        uniform &= span.classes[i].least == span.classes[i].most;
    }
    rgm_weight_point *points = summary->points + summary->count;
    if (uniform) {
        for (size_t i = 0; i < span.count; i++) {
            points[i] = (rgm_weight_point){span.classes[i].most, span.classes[i].count};
        }
        summary->count += span.count;
    } else if (count <= POINTS) {
        for (size_t i = 0; i < count; i++) {
            points[i] = (rgm_weight_point){all->weights[nodes[i]], 1};
        }
        summary->count += count;
    } else {
        RGM_TRY(interpolate(context, all, nodes, count, span, points));
        summary->count += POINTS;
        summary->interpolated = true;
    }
    return RGM_OK;
}

rgm_status rgm_summarise_weights(rgm_context *context, rgm_pool *pool,
                                 const rgm_weight_classes *classes, rgm_weight_summary *summary)
{
    *summary = (rgm_weight_summary){0};
    summary->points =
        rgm_pool_array(context, pool, classes->count * POINTS, sizeof(rgm_weight_point));
    RGM_TRY(pool->status);
    for (size_t first = 0; first < classes->count;) {
        octave span = {classes->classes + first, 1};
        double base = ldexp(1, ilogb(span.classes[0].most));
        while (first + span.count < classes->count && span.classes[span.count].most >= base) {
            span.count++;
        }
        span.least = span.classes[span.count - 1].least;
        span.width = span.classes[0].most - span.least;
        RGM_TRY(summarise_octave(context, classes, span, summary));
        first += span.count;
    }
    return RGM_OK;
}
