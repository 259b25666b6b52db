#include "numeric/special.h"
#include "numeric/zeta.h"
#include "support/law.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    CONTINUOUS = RGM_POWERLAW_CONTINUOUS,
    NO_BOOTSTRAP = RGM_POWERLAW_NO_BOOTSTRAP,
    NO_RIVALS = RGM_POWERLAW_NO_RIVALS,
    MOST_VALUES = 20000
};

#define OPTIONS(...) (&(rgm_powerlaw_options){.size = sizeof(rgm_powerlaw_options), __VA_ARGS__})
#define LIST(...)                                                                                  \
    (const double[]){__VA_ARGS__}, sizeof((const double[]){__VA_ARGS__}) / sizeof(double)
#define VALUE(fit, name) rgm_result_real(fit, NULL, name, 0)
#define SUPPORT(fit) rgm_result_text(fit, NULL, "support", 0)

static double values[MOST_VALUES];

static rgm_result *fit_of(const double *numbers, size_t count, const rgm_powerlaw_options *options)
{
    rgm_result *fit;
    OK(rgm_powerlaw_fit(context, numbers, count, options, &fit));
    return fit;
}

TEST(small_samples_give_the_exact_maximum)
{
    RGM_OWNED(rgm_result) ones =
        fit_of(LIST(1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 3, 5), OPTIONS(.xmin = 1));
    ck_assert_double_eq_tol(VALUE(ones, "alpha"), 2.366015, 1e-6);
    ck_assert_double_eq_tol(VALUE(ones, "ks"), 0.050749, 1e-6);
    ck_assert_str_eq(SUPPORT(ones), "inconclusive");
    RGM_OWNED(rgm_result) zeros = fit_of(LIST(8, 8, 3, 0, 0, 0, 0), OPTIONS(.xmin = 3));
    ck_assert_double_eq_tol(VALUE(zeros, "alpha"), 2.227555, 1e-6);
    ck_assert(VALUE(zeros, "tail") == 3 && VALUE(zeros, "n") == 7);
    RGM_OWNED(rgm_result) bounded =
        fit_of(LIST(2, 2.5, 3, 4, 6, 9, 11), OPTIONS(.xmin = 2, .xmax = 10));
    ck_assert_double_eq_tol(VALUE(bounded, "alpha"), 1.713067, 1e-6);
    ck_assert_str_eq(rgm_result_text(bounded, NULL, "law", 0), "continuous");
    RGM_OWNED(rgm_result) three = fit_of(LIST(1.5, 3, 6), OPTIONS(.xmin = 1.5));
    ck_assert_double_eq_tol(VALUE(three, "alpha"), 2.442695, 1e-6);
    for (int end = 0; end < 2; end++) {
        double rate = VALUE(three, end ? "alpha_high" : "alpha_low") - 1;
        ck_assert_double_eq_tol(6 * (rate * M_LN2 - 1 - log(rate * M_LN2)), 3.841459, 1e-6);
    }
}

TEST(data_with_no_answer_are_refused_plainly)
{
    rgm_result *fit;
    FAILS(rgm_powerlaw_fit(context, LIST(8, 8, 0, 0), OPTIONS(.xmin = 8), &fit), RGM_ERROR_DATA,
          "no finite maximum");
    FAILS(rgm_powerlaw_fit(context, LIST(8, 8), NULL, &fit), RGM_ERROR_DATA, "no finite maximum");
    FAILS(rgm_powerlaw_fit(context, LIST(8, 8), OPTIONS(.xmin = 2, .xmax = 8), &fit),
          RGM_ERROR_DATA, "no finite maximum");
    FAILS(rgm_powerlaw_fit(context, LIST(1e15, 1e15 + 99), NULL, &fit), RGM_ERROR_DATA,
          "too little");
    FAILS(rgm_powerlaw_fit(context, LIST(1, 2), OPTIONS(.xmin = 3), &fit), RGM_ERROR_DATA,
          "nothing");
    FAILS(rgm_powerlaw_fit(context, NULL, 0, NULL, &fit), RGM_ERROR_DATA, "nothing");
    FAILS(rgm_powerlaw_fit(context, LIST(1, NAN), NULL, &fit), RGM_ERROR_ARGUMENT, "finite");
    FAILS(rgm_powerlaw_fit(context, LIST(1, 2), OPTIONS(.xmin = 1.5), &fit), RGM_ERROR_ARGUMENT,
          "whole");
    FAILS(rgm_powerlaw_fit(context, LIST(1, 2), OPTIONS(.flags = 32), &fit), RGM_ERROR_ARGUMENT,
          "flags");
    FAILS(rgm_powerlaw_fit(context, LIST(1, 2), OPTIONS(.samples = UINT64_MAX), &fit),
          RGM_ERROR_MEMORY, "");
    ck_assert_ptr_null(fit);
}

/* xmin, alpha and the tail are the paper's; the ratios are those of the powerlaw package. */
static const struct {
    const char *file;
    double xmin, alpha, tail, ks, exponential, log_normal, cutoff;
} published[] = {
    {"powerlaw/words.txt", 7, 1.952727, 2958, 0.00825296, 9.137, NAN, -0.906},
    {"powerlaw/blackouts.txt", 230000, 2.272637, 59, 0.0606738, 1.431, -0.416, -0.382},
    {"powerlaw/quakes.txt", 794.3282347, 1.639791, 11697, 0.09209112, 11.477, -7.133, -24.423},
    {"powerlaw/surnames.txt", 111919, 2.493245, 239, 0.04077016, 2.865, -0.838, -1.357},
};

TEST_EACH(published_samples_give_the_published_fit, RGM_COUNT_OF(published))
{
    const char *path = shared_data(published[_i].file);
    if (!path) {
        return;
    }
    FILE *file = fopen(path, "r");
    REQUIRE(file);
    size_t count = 0;
    for (char line[64]; count < MOST_VALUES && fgets(line, sizeof line, file); count++) {
        values[count] = strstr(path, "quakes") ? pow(10, strtod(line, NULL)) : strtod(line, NULL);
    }
    fclose(file);
    RGM_OWNED(rgm_result) fit = fit_of(values, count, OPTIONS(.flags = NO_BOOTSTRAP | (_i > 0)));
    ck_assert_double_eq_tol(VALUE(fit, "xmin"), published[_i].xmin, 1e-6);
    ck_assert_double_eq_tol(VALUE(fit, "alpha"), published[_i].alpha, 1e-6);
    ck_assert_double_eq_tol(VALUE(fit, "ks"), published[_i].ks, 1e-7);
    ck_assert(VALUE(fit, "tail") == published[_i].tail);
    const double *ratios = rgm_result_column_data(fit, "rivals", "ratio");
    ck_assert_double_eq_tol(ratios[0], published[_i].exponential, 0.01);
    ck_assert(_i == 0 || fabs(ratios[1] - published[_i].log_normal) < 0.002);
    ck_assert_double_eq_tol(ratios[3], published[_i].cutoff, 0.002);
    ck_assert_str_eq(SUPPORT(fit), "untested");
}

/* The distance by its definition, over every integer or every rank. */
static double plain_distance(size_t count, rgm_power_law law)
{
    double tail = 0;
    double largest = 0;
    for (size_t i = 0; i < count; i++) {
        tail += values[i] >= law.xmin;
        largest = fmax(largest, values[i]);
    }
    double distance = 0;
    for (size_t i = 0; i < (law.discrete ? (size_t)largest + 2 : count); i++) {
        double x = law.discrete ? (double)i : values[i];
        double at_least = 0;
        for (size_t j = 0; j < count && x >= law.xmin; j++) {
            at_least += values[j] >= x;
        }
        if (x >= law.xmin) {
            double fitted = rgm_power_tail(&law, rgm_power_mass(&law), x, log(x));
            distance = fmax(distance, fabs(fitted - at_least / tail));
        }
    }
    return distance;
}

TEST_EACH(the_search_equals_trying_every_xmin, 12)
{
    enum {
        COUNT = 150
    };
    uint32_t flags = (uint32_t)_i % 2;
    double xmax = _i % 4 < 2 ? INFINITY : 200;
    OK(rgm_powerlaw_sample(context, 1.9, 5, 200, flags, COUNT, values));
    OK(rgm_powerlaw_sample(context, 0, 1, 9, flags, COUNT / 3, values));
    rgm_powerlaw_options *options =
        OPTIONS(.flags = flags | NO_BOOTSTRAP | NO_RIVALS, .xmax = xmax);
    RGM_OWNED(rgm_result) found = fit_of(values, COUNT, options);
    double best = INFINITY;
    double best_xmin = 0;
    for (size_t i = 0; i < COUNT; i++) {
        options->xmin = values[i];
        RGM_OWNED(rgm_result) fit = NULL;
        if (values[i] <= xmax / 2 && !rgm_powerlaw_fit(context, values, COUNT, options, &fit)) {
            double distance = plain_distance(
                COUNT, rgm_power_law_of(VALUE(fit, "alpha"), values[i], xmax, !flags));
            REQUIRE(fabs(distance - VALUE(fit, "ks")) < 1e-12);
            best_xmin = distance < best ? values[i] : best_xmin;
            best = fmin(best, distance);
        }
    }
    ck_assert(VALUE(found, "xmin") == best_xmin);
}

/* A million values in a law's own proportions must give back its parameters. */
static double rival_weight(int rival, double k)
{
    switch (rival) {
    case 0:
        return exp(-0.05 * k);
    case 1:
        return erfc((log(k - 0.5) - 2) / (0.8 * M_SQRT2)) -
               erfc((log(k + 0.5) - 2) / (0.8 * M_SQRT2));
    case 2:
        return exp(-0.3 * pow(k, 0.7)) - exp(-0.3 * pow(k + 1, 0.7));
    case 3:
        return pow(k, -1.2) * exp(-0.03 * k);
    default:
        return pow(9, k) / tgamma(k + 1);
    }
}

TEST_EACH(each_rival_recovers_its_own_law, 10)
{
    static const double truth[] = {0.05, 2, 0.8, 0.3, 0.7, 1.2, 0.03, 9};
    static const size_t first_row[] = {0, 1, 3, 5, 7, 8};
    int rival = _i % 5;
    int end = _i < 5 ? (rival == 4 ? 60 : 2000) : 15;
    double total = 0;
    for (int k = 3; k <= end; k++) {
        total += rival_weight(rival, k);
    }
    double *many = malloc(1000001 * sizeof *many);
    size_t count = 0;
    double due = -0.5;
    for (int k = 3; k <= end; k++) {
        for (due += 1e6 * rival_weight(rival, k) / total; (double)count < due; count++) {
            many[count] = k;
        }
    }
    RGM_OWNED(rgm_result) fit =
        fit_of(many, count, OPTIONS(.xmin = 3, .xmax = _i < 5 ? 0 : end, .samples = 19));
    free(many);
    for (size_t row = first_row[rival]; row < first_row[rival + 1]; row++) {
        ck_assert_double_eq_tol(rgm_result_real(fit, "rival_parameters", "estimate", row),
                                truth[row], 1e-3 * truth[row]);
    }
    ck_assert_double_lt(rgm_result_real(fit, "rivals", "ratio", (size_t)rival), -5);
    ck_assert_str_eq(SUPPORT(fit), "none");
}

TEST_EACH(p_is_uniform_under_a_power_law, 4)
{
    enum {
        SETS = 400,
        SAMPLES = 4
    };
    uint32_t flags = (uint32_t)_i % 2;
    double xmax = _i < 2 ? 0 : 300;
    double counts[SAMPLES + 1] = {0};
    for (int set = 0; set < SETS; set++) {
        OK(rgm_powerlaw_sample(context, 1.7, 2, xmax, flags, 300, values));
        RGM_OWNED(rgm_result) fit = fit_of(
            values, 300,
            OPTIONS(.flags = flags | NO_RIVALS, .xmin = 2, .xmax = xmax, .samples = SAMPLES));
        counts[lround(VALUE(fit, "p") * (SAMPLES + 1)) - 1]++;
    }
    ck_assert_double_gt(chi_square_p(counts, LIST(0.2, 0.2, 0.2, 0.2, 0.2)), TEST_LEVEL);
}

TEST_EACH(threads_do_not_change_the_result, 3)
{
    uint32_t flags = _i == 2;
    rgm_result *fits[2];
    for (uint32_t i = 0; i < 2; i++) {
        RGM_OWNED(rgm_context) own = rgm_context_new(7);
        OK(rgm_context_set_threads(own, 1 + 2 * i));
        OK(rgm_powerlaw_sample(own, _i == 1 ? 1.03 : 2.2, 1, 0, flags, 2000, values));
        OK(rgm_powerlaw_fit(own, values, 2000, OPTIONS(.samples = 60), &fits[i]));
    }
    static const char *const names[] = {"alpha", "alpha_low", "alpha_high", "xmin_high", "p"};
    for (size_t i = 0; i < RGM_COUNT_OF(names); i++) {
        ck_assert(VALUE(fits[0], names[i]) == VALUE(fits[1], names[i]));
    }
    ck_assert_double_lt(rgm_result_real(fits[0], "rivals", "p", 0), 0.1);
    rgm_result_free(fits[0]);
    rgm_result_free(fits[1]);
}

TEST(quantiles_of_a_power_law_are_plausible_and_lie_on_the_curve)
{
    for (int i = 0; i < 2000; i++) {
        values[i] = pow((i + 1) / 2000., -1 / 1.5);
    }
    RGM_OWNED(rgm_result) fit =
        fit_of(values, 2000, OPTIONS(.flags = RGM_POWERLAW_CURVE, .samples = 39));
    ck_assert_str_eq(SUPPORT(fit), "moderate");
    ck_assert(VALUE(fit, "alpha_low") < 2.5 && 2.5 < VALUE(fit, "alpha_high"));
    size_t rows = rgm_result_row_count(fit, "curve");
    ck_assert(rows > 100 && rows <= 200);
    for (size_t row = 0; row < rows; row++) {
        double share = pow(rgm_result_real(fit, "curve", "x", row), -1.5);
        ck_assert_double_eq_tol(rgm_result_real(fit, "curve", "observed", row), share, 1e-12);
        ck_assert_double_eq_tol(rgm_result_real(fit, "curve", "fitted", row), share, 0.03 * share);
    }
}

/* The rounded log-normal and the floored stretched exponential differ from the law at small values.
 */
TEST(support_is_good_only_if_every_rival_is_worse)
{
    static double many[100000];
    size_t count = 0;
    for (double k = 1, below = 0; count < RGM_COUNT_OF(many); k++) {
        below += pow(k, -2.5) / 1.341487257250917; /* zeta(2.5). */
        while (count < RGM_COUNT_OF(many) && ((double)count + 0.5) / 100000 < below) {
            many[count++] = k;
        }
    }
    RGM_OWNED(rgm_result) fit = fit_of(many, count, OPTIONS(.xmin = 1, .samples = 39));
    ck_assert_str_eq(SUPPORT(fit), "good");
    for (size_t row = 0; row < 5; row++) {
        bool nested = strcmp(rgm_result_text(fit, "rivals", "name", row), "cutoff") == 0;
        ck_assert((rgm_result_real(fit, "rivals", "p", row) < 0.1) != nested);
    }
}

TEST(no_log_normal_sample_has_good_support)
{
    for (int set = 0; set < 20; set++) {
        for (int i = 0; i < 1000; i++) {
            values[i] = exp(2 * rgm_normal_quantile(rgm_random_unit(&context->stream)) + 2);
            values[i] = set % 2 ? ceil(values[i]) : values[i];
        }
        RGM_OWNED(rgm_result) fit = fit_of(values, 1000, OPTIONS(.samples = 19));
        ck_assert_str_ne(SUPPORT(fit), "good");
    }
}

TEST_EACH(degrees_are_those_of_the_simple_graph, 4)
{
    static const double degrees[][4] = {{3, 1, 1, 0}, {1, 1, 1, 2}, {3, 1, 2, 2}, {3, 1, 2, 2}};
    RGM_OWNED(rgm_graph) graph =
        GRAPH(4, _i < 3 ? RGM_DIRECTED : 0, 0, 1, 0, 1, 0, 2, 0, 3, 1, 0, 2, 3, 3, 3);
    RGM_OWNED(rgm_result) fit = NULL;
    FAILS(rgm_powerlaw_fit_degrees(context, graph, 3, NULL, &fit), RGM_ERROR_ARGUMENT, "direction");
    OK(rgm_powerlaw_fit_degrees(context, graph, (uint32_t)_i % 3, NULL, &fit));
    RGM_OWNED(rgm_result) plain = fit_of(degrees[_i], 4, NULL);
    ck_assert(VALUE(fit, "alpha") == VALUE(plain, "alpha") && VALUE(fit, "loops_dropped") == 1);
}
