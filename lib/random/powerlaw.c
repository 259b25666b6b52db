/* The continuous law is drawn by inversion. For the discrete one, the floor of a continuous draw is
 * accepted in inverse proportion to the weight of its unit cell (Devroye 1986, X.6.1). */
#include "random/powerlaw.h"

#include "core/arguments.h"
#include "core/memory.h"
#include "core/pace.h"
#include "core/parallel.h"
#include "numeric/logarithm.h"

#include <math.h>
#include <rgm/powerlaw.h>

enum {
    BLOCK = 8192,    /* The draws from each substream. Changing it changes every seeded result. */
    RUN = 256,       /* Logarithms that are taken at once. */
    HEAD = 256,      /* The most integers that are drawn from a table. */
    GUIDE_BITS = 10, /* The leading random bits that say where to look in it. */
    /* Redraws for an even sum of degrees. Each succeeds about half the time, unless the law is
     * nearly constant. */
    PARITY_TRIES = 64
};

static const double DRAW_NANOSECONDS = 6;

/* The integral of (x / k)^-alpha from k to k + 1. It is monotone in k, and tends to 1. */
static double cell_weight(double alpha, double k)
{
    return isinf(k) ? 1 : k * rgm_decay_integral(alpha - 1, log1p(1 / k));
}

rgm_power_sampler rgm_power_sampler_of(rgm_power_law law)
{
    return (rgm_power_sampler){
        .law = law,
        .reach = -expm1((1 - law.alpha) * (law.log_end - law.log_xmin)),
        .least_cell = cell_weight(law.alpha, law.alpha < 0 ? law.xmax : law.xmin),
    };
}

double rgm_power_quantile(const rgm_power_sampler *sampler, double depth)
{
    const rgm_power_law *law = &sampler->law;
    if (isinf(law->xmax)) {
        return depth / (law->alpha - 1);
    }
    double share = -expm1(-depth);
    double width = law->log_end - law->log_xmin;
    return law->alpha == 1 ? share * width
                           : fmin(width, log1p(-share * sampler->reach) / (1 - law->alpha));
}

static inline double value_at(const rgm_power_law *law, double t)
{
    double value = law->xmin * exp(t);
    if (law->discrete) {
        value = t < 0.01 ? law->xmin + floor(law->xmin * expm1(t)) : floor(value);
    }
    return value < law->xmax ? value : law->xmax;
}

double rgm_random_power(rgm_stream *stream, const rgm_power_sampler *sampler, double *log_value)
{
    const rgm_power_law *law = &sampler->law;
    for (;;) {
        double t = rgm_power_quantile(sampler, -rgm_log(rgm_random_unit(stream)));
        double value = value_at(law, t);
        if (law->discrete) {
            double unit = rgm_random_unit(stream);
            bool surely = law->alpha >= 0 && (value == law->xmin || unit <= sampler->least_cell);
            if (!surely && unit * cell_weight(law->alpha, value) > sampler->least_cell) {
                continue;
            }
        }
        if (log_value) {
            *log_value = isinf(value) ? law->log_xmin + t : log(value);
        }
        return value;
    }
}

/* A discrete law's first integers come from a table, and the rest from the law beyond them. */
typedef struct {
    double xmin;
    uint32_t head;
    double cumulative[HEAD + 1];
    uint16_t guide[1 << GUIDE_BITS];
    rgm_power_sampler rest;
    rgm_key key;
    uint64_t count;
    double *values;
} draws;

static void tabulate_head(draws *job, rgm_power_law law)
{
    job->head = (uint32_t)fmin(fmin(HEAD, (double)job->count / 16), law.xmax - law.xmin);
    double scale = 1 / (law.xmin * rgm_power_mass(&law));
    double sum = 0;
    for (uint32_t k = 0; k < job->head; k++) {
        sum += scale * exp(-law.alpha * log1p(k / law.xmin));
        job->cumulative[k] = sum;
    }
    job->cumulative[job->head] = INFINITY;
    uint16_t k = 0;
    for (int slot = 0; slot < 1 << GUIDE_BITS; slot++) {
        while (job->cumulative[k] * (1 << GUIDE_BITS) < slot) {
            k++;
        }
        job->guide[slot] = k;
    }
}

static double draw_discrete(rgm_stream *stream, const draws *job)
{
    uint64_t word = rgm_random_word(stream);
    uint32_t k = job->guide[word >> (64 - GUIDE_BITS)];
    while (job->cumulative[k] < rgm_word_to_unit(word)) {
        k++;
    }
    return k < job->head ? job->xmin + k : rgm_random_power(stream, &job->rest, NULL);
}

RGM_KERNEL(void, exponentials, (words, depths), const uint64_t *restrict words,
           double *restrict depths)
{
    for (int i = 0; i < RUN; i++) {
        depths[i] = -rgm_log(rgm_word_to_unit(words[i]));
    }
}

static void draw_continuous(rgm_stream *stream, const rgm_power_sampler *sampler, double *values,
                            size_t count)
{
    uint64_t words[RUN];
    double depths[RUN];
    for (size_t i = 0; i < count; i++) {
        if (i % RUN == 0) {
            rgm_stream_fill(stream, words, RUN);
            exponentials[stream->isa](words, depths);
        }
        values[i] = value_at(&sampler->law, rgm_power_quantile(sampler, depths[i % RUN]));
    }
}

static rgm_status draw_block(rgm_context *worker, void *shared, uint64_t block)
{
    const draws *job = shared;
    double *values = job->values + block * BLOCK;
    size_t count = rgm_min(BLOCK, job->count - block * BLOCK);
    rgm_stream stream;
    rgm_stream_open(&stream, worker, job->key, block);
    if (job->rest.law.discrete) {
        for (size_t i = 0; i < count; i++) {
            values[i] = draw_discrete(&stream, job);
        }
    } else {
        draw_continuous(&stream, &job->rest, values, count);
    }
    for (size_t i = 0; i < count; i++) {
        if (isinf(values[i])) {
            return RGM_FAIL(worker, RGM_ERROR_OVERFLOW,
                            "a draw passes the largest double; raise alpha (%g) or set xmax",
                            job->rest.law.alpha);
        }
    }
    return RGM_OK;
}

static rgm_status draw_all(rgm_context *context, rgm_power_law law, rgm_key key, uint64_t count,
                           double *values)
{
    draws job = {.xmin = law.xmin, .key = key, .count = count, .values = values};
    if (law.discrete) {
        tabulate_head(&job, law);
    }
    double next = law.xmin + job.head;
    job.rest = rgm_power_sampler_of(rgm_power_law_from(law, next, log(next)));
    uint64_t blocks = rgm_divide_up(count, BLOCK);
    uint32_t workers = rgm_worker_count(context, blocks, DRAW_NANOSECONDS * (double)count);
    return rgm_parallel_for(context, "drawing from a power law", blocks, workers, draw_block, &job);
}

rgm_status rgm_check_power_range(rgm_context *context, double xmin, double xmax, bool discrete)
{
    if (!(xmin >= 0 && isfinite(xmin))) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT, "xmin is %g; it must be above 0, and finite",
                        xmin);
    }
    if (!(xmax == 0 || xmax > xmin)) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT, "xmax is %g; it must be above xmin (%g)", xmax,
                        xmin);
    }
    if (discrete && (xmin != floor(xmin) || xmax != floor(xmax))) {
        bool low = xmin != floor(xmin);
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "%s is %g; it must be a whole number, unless the law is continuous",
                        low ? "xmin" : "xmax", low ? xmin : xmax);
    }
    return RGM_OK;
}

rgm_status rgm_check_power_values(rgm_context *context, const double *values, uint64_t count)
{
    RGM_REQUIRE(context, context);
    if (count > 0) {
        RGM_REQUIRE(context, values);
    }
    if (count > PTRDIFF_MAX / sizeof *values) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT, "count is %" PRIu64 "; no array is that long",
                        count);
    }
    return RGM_OK;
}

static rgm_status make_law(rgm_context *context, double alpha, double xmin, double xmax,
                           bool discrete, rgm_power_law *law)
{
    if (xmin == 0) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT, "xmin is 0; it must be above 0");
    }
    RGM_TRY(rgm_check_power_range(context, xmin, xmax == xmin ? 0 : xmax, discrete));
    *law = rgm_power_law_of(alpha, xmin, xmax == 0 ? INFINITY : xmax, discrete);
    if (!(alpha > rgm_power_least_alpha(law) && isfinite(alpha))) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "alpha is %g; it must be finite, and above %g %s", alpha,
                        rgm_power_least_alpha(law),
                        isinf(law->xmax) ? "unless there is an xmax" : "on this range");
    }
    return RGM_OK;
}

rgm_status rgm_powerlaw_sample(rgm_context *context, double alpha, double xmin, double xmax,
                               uint32_t flags, uint64_t count, double *values)
{
    RGM_TRY(rgm_check_power_values(context, values, count));
    RGM_TRY(rgm_check_bits(context, "flags", flags, RGM_POWERLAW_CONTINUOUS));
    rgm_power_law law;
    RGM_TRY(make_law(context, alpha, xmin, xmax, !(flags & RGM_POWERLAW_CONTINUOUS), &law));
    return draw_all(context, law, rgm_key_draw(context), count, values);
}

rgm_status rgm_powerlaw_degrees(rgm_context *context, uint64_t n, double alpha, uint64_t xmin,
                                uint64_t xmax, uint64_t seed, bool even, uint64_t *degrees)
{
    if (xmax > UINT32_MAX || (xmax == 0 && xmin >= n)) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT, "%s is %" PRIu64 "; it must be below %" PRIu64,
                        xmax ? "xmax" : "xmin", xmax ? xmax : xmin, xmax ? UINT64_C(1) << 32 : n);
    }
    rgm_power_law law;
    RGM_TRY(make_law(context, alpha, (double)xmin, (double)(xmax ? xmax : n - 1), true, &law));
    RGM_POOL(pool);
    double *values = rgm_pool_array(context, &pool, n, sizeof *values);
    RGM_TRY(pool.status);
    for (uint64_t attempt = 0; attempt < PARITY_TRIES; attempt++) {
        RGM_TRY(draw_all(context, law, (rgm_key){seed, 0, attempt + 1}, n, values));
        uint64_t sum = 0;
        RGM_FOR_POLLED (context, node, n) {
            degrees[node] = (uint64_t)values[node];
            sum += degrees[node];
        }
        if (!even || sum % 2 == 0) {
            return RGM_OK;
        }
    }
    return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                    "n is %" PRIu64 "; that many of these degrees almost never have an even sum",
                    n);
}
