/* The picture of a degree distribution, with a fitted law. */
#include "picture.h"

#include <math.h>
#include <string.h>

enum {
    MOST_BARS = 80,
    /* Terms of a zeta sum before its remainder is taken as an integral. */
    ZETA_TERMS = 1000,
    /* Degrees get log axes if the greatest is at least LONG_TAIL_DEGREE and LONG_TAIL_REACH times
     * the mean, and their variance is over LONG_TAIL_DISPERSION times the mean. A dense graph's
     * bell-shaped degrees can pass the tests of size and variance alone. */
    LONG_TAIL_DEGREE = 30,
    LONG_TAIL_DISPERSION = 2,
    LONG_TAIL_REACH = 4
};

/* On a log axis, points of the tail nearer than this ratio cannot be told apart. */
static const double TAIL_RESOLUTION = 1.01;

typedef struct {
    double observed;
    double expected; /* NaN where the law says nothing. */
} node_counts;

typedef struct {
    node_counts *counts; /* For each degree up to `most`. */
    size_t least, most;
    double nodes;
    double expected_from_first; /* The law's nodes in all, those beyond `most` too. */
    const char *noun;
    text *law; /* Its name in the key, or empty. */
} distribution;

static rgm_status fit_power_law(rgm_context *context, const rgm_graph *graph, uint32_t direction,
                                distribution *self)
{
    rgm_powerlaw_options options = {.size = sizeof options,
                                    .flags = RGM_POWERLAW_NO_BOOTSTRAP | RGM_POWERLAW_NO_RIVALS |
                                             RGM_POWERLAW_FOR_DISPLAY};
    OWNED(rgm_result) fit = NULL;
    rgm_status status = rgm_powerlaw_fit_degrees(context, graph, direction, &options, &fit);
    double alpha = rgm_result_real(fit, NULL, "alpha", 0);
    if (status != RGM_OK || isnan(alpha)) {
        return status;
    }
    double xmin = rgm_result_real(fit, NULL, "xmin", 0);
    double end = xmin + ZETA_TERMS - 0.5;
    double sum = end * pow(end / xmin, -alpha) / (alpha - 1);
    for (int i = 0; i < ZETA_TERMS; i++) {
        sum += pow(1 + i / xmin, -alpha);
    }
    self->expected_from_first = rgm_result_real(fit, NULL, "tail", 0);
    for (size_t k = (size_t)xmin; k <= self->most; k++) {
        self->counts[k].expected = self->expected_from_first * pow((double)k / xmin, -alpha) / sum;
    }
    add(self->law, "power law, exponent %.2f from %s", alpha, pretty(xmin).digits);
    return RGM_OK;
}

static rgm_status fit_model(rgm_context *context, const rgm_graph *graph, degree_choices choices,
                            distribution *self)
{
    rgm_fit_options quick = {.size = sizeof quick, .flags = RGM_FIT_QUICK};
    OWNED(rgm_result) fit = NULL;
    OWNED(rgm_model) model = NULL;
    rgm_status status = rgm_fit(context, choices.law, graph, &quick, &fit, &model);
    if (status != RGM_OK || !model) {
        return status;
    }
    /* With fewer rows than its law has values, the table skips some. */
    rgm_theory_options every_row = {.size = sizeof every_row, .rows = (uint64_t)self->nodes + 1};
    OWNED(rgm_result) theory = NULL;
    status = rgm_model_theory(context, model, &every_row, &theory);
    bool inward = choices.direction == RGM_IN && (rgm_graph_flags(graph) & RGM_DIRECTED);
    const char *table = inward ? "in_degrees" : "degrees";
    size_t rows = rgm_result_row_count(theory, table);
    for (size_t k = 0; rows > 0 && k <= self->most; k++) {
        self->counts[k].expected = 0;
    }
    for (size_t row = 0; row < rows; row++) {
        double degree = rgm_result_real(theory, table, "degree", row);
        if (degree <= (double)self->most) {
            self->counts[(size_t)degree].expected =
                self->nodes * rgm_result_real(theory, table, "probability", row);
        }
    }
    self->expected_from_first = self->nodes;
    if (rows > 0) {
        add(self->law, "fitted %s model", rgm_result_text(fit, NULL, "model", 0));
    }
    return status;
}

/* A law that the user named must be drawn. The default one may be left out. */
static int fit_law(invocation *call, const rgm_graph *graph, degree_choices choices,
                   distribution *self, text *caption)
{
    bool named = choices.law != NULL;
    choices.law = named ? choices.law : choices.style == STYLE_TAIL ? "powerlaw" : "gnp";
    if (strcmp(choices.law, "none") == 0) {
        return 0;
    }
    rgm_status status = strcmp(choices.law, "powerlaw") == 0
                            ? fit_power_law(call->context, graph, choices.direction, self)
                            : fit_model(call->context, graph, choices, self);
    TRY_LIBRARY(call, named || (status != RGM_ERROR_DATA && status != RGM_ERROR_ARGUMENT) ? status
                                                                                          : RGM_OK);
    if (named && self->law->size == 0 && strcmp(choices.law, "powerlaw") != 0) {
        return fail(call, "the fitted %s model has no degree law in closed form", choices.law);
    }
    add(caption, self->law->size ? " The line is a fit, which is not a test of the law."
                                 : " No law could be fitted.");
    return 0;
}

static void write_histogram(const distribution *self, bool logarithmic, text *script)
{
    size_t width = (self->most - self->least) / MOST_BARS + 1;
    double tallest = 1;
    add(script, "$data << END\n");
    for (size_t first = self->least; first <= self->most; first += width) {
        node_counts bar = {0};
        for (size_t k = first; k < first + width && k <= self->most; k++) {
            bar.observed += self->counts[k].observed;
            bar.expected += self->counts[k].expected;
        }
        tallest = fmax(tallest, fmax(bar.observed, bar.expected));
        add(script, "%.1f %.0f %g\n", (double)first + (double)(width - 1) / 2, bar.observed,
            bar.expected);
    }
    add(script, "END\nset boxwidth %g\nset xrange [%g:%g]\n", 0.85 * (double)width,
        (double)self->least - 0.7, (double)(self->most + width) - 0.3);
    add(script, self->most - self->least < 8 ? "set xtics 1\n" : "");
    add(script, logarithmic ? "set logscale y\n" : tallest < 8 ? "set ytics 1\n" : "");
    add(script, "set yrange [%g:%g]\n", logarithmic ? 0.5 : 0, tallest * (logarithmic ? 2 : 1.08));
    add(script, width > 1 ? "set ylabel 'nodes, in bars %zu wide'\n" : "set ylabel 'nodes'\n",
        width);
    add(script, "plot $data using 1:($2 > 0 ? $2 : %s) with boxes linecolor '" SKY "'",
        logarithmic ? "NaN" : "0");
}

static void write_tail(const distribution *self, text *script)
{
    node_counts left = {self->nodes, self->expected_from_first};
    double last_drawn = 0;
    add(script, "$data << END\n");
    for (size_t k = 0; k <= self->most; k++) {
        const node_counts *here = &self->counts[k];
        bool rare = here->observed > 0 && here->observed * MOST_BARS > left.observed;
        if (k > 0 && (rare || (double)k > last_drawn * TAIL_RESOLUTION)) {
            add(script, "%zu %g %g\n", k, here->observed > 0 ? left.observed / self->nodes : NAN,
                isnan(here->expected) ? NAN : fmax(left.expected / self->nodes, 1e-30));
            last_drawn = (double)k;
        }
        left.observed -= here->observed;
        left.expected -= isnan(here->expected) ? 0 : here->expected;
    }
    double first = fmax(1, (double)self->least);
    add(script, "END\nset logscale xy\nset xrange [%g:%g]\nset yrange [%g:1.4]\n", 0.85 * first,
        1.3 * (double)self->most, 0.5 / self->nodes);
    add(script, "set format x '%%.0f'\nset format y '%%g'\n");
    add(script, (double)self->most < 30 * first ? "set xtics 1,2\nunset mxtics\n" : "");
    add(script, "set ylabel 'share of nodes at or above'\n"
                "plot $data using 1:2 with points pointtype 7 pointsize dot linecolor '" BLUE "'");
}

static bool has_long_tail(const distribution *self)
{
    double sum = 0;
    double squares = 0;
    for (size_t k = 0; k <= self->most; k++) {
        sum += (double)k * self->counts[k].observed;
        squares += (double)k * (double)k * self->counts[k].observed;
    }
    return self->most >= LONG_TAIL_DEGREE &&
           (double)self->most >= LONG_TAIL_REACH * sum / self->nodes &&
           squares - sum * sum / self->nodes > LONG_TAIL_DISPERSION * sum;
}

const char *degree_noun(bool directed, uint32_t direction)
{
    return !directed ? "degree" : direction == RGM_IN ? "in-degree" : "out-degree";
}

static int count_degrees(invocation *call, const rgm_graph *graph, uint32_t direction,
                         distribution *self)
{
    OWNED(rgm_result) table = NULL;
    TRY_LIBRARY(call, rgm_degree_table(call->context, graph, &table));
    bool directed = rgm_graph_flags(graph) & RGM_DIRECTED;
    const char *column = !directed ? "count" : direction == RGM_IN ? "in_count" : "out_count";
    self->noun = degree_noun(directed, direction);
    size_t rows = rgm_result_row_count(table, "degrees");
    size_t limit = rows ? (size_t)rgm_result_real(table, "degrees", "degree", rows - 1) : 0;
    self->counts = calloc(limit + 1, sizeof *self->counts);
    if (!self->counts) {
        return fail(call, "out of memory");
    }
    for (size_t k = 0; k <= limit; k++) {
        self->counts[k].expected = NAN;
    }
    for (size_t row = 0; row < rows; row++) {
        double count = rgm_result_real(table, "degrees", column, row);
        if (count > 0) {
            self->most = (size_t)rgm_result_real(table, "degrees", "degree", row);
            self->least = self->nodes > 0 ? self->least : self->most;
            self->counts[self->most].observed = count;
            self->nodes += count;
        }
    }
    return 0;
}

static int draw_counted(invocation *call, const rgm_graph *graph, degree_choices choices,
                        distribution degrees, picture *self)
{
    TEXT(law);
    degrees.law = &law;
    if (choices.style == STYLE_AUTOMATIC || degrees.most == 0) {
        choices.style = has_long_tail(&degrees) ? STYLE_TAIL : STYLE_HISTOGRAM;
    }
    add(&self->caption,
        choices.style == STYLE_TAIL ? "The share of nodes with at least each %s, on log axes, "
                                      "where a power law is straight."
                                    : "The number of nodes of each %s.",
        degrees.noun);
    if (choices.style == STYLE_TAIL && degrees.counts[0].observed > 0) {
        add(&self->caption, " The %s with none cannot show.",
            pretty(degrees.counts[0].observed).digits);
    }
    TRY(fit_law(call, graph, choices, &degrees, &self->caption));
    TEXT(script);
    start_chart(self, CHART_HEIGHT, &script);
    add_chart_title(self, &script);
    add(&script, "set xlabel '%s'\n", degrees.noun);
    if (choices.style == STYLE_TAIL) {
        write_tail(&degrees, &script);
    } else {
        write_histogram(&degrees, choices.style == STYLE_LOG_HISTOGRAM, &script);
    }
    add(&script, " title 'observed'");
    if (law.size > 0) {
        add(&script, ", $data using 1:3 with lines linewidth 2 linecolor '" VERMILION "' title ");
        add_gnuplot_string(&script, law.bytes, LONGEST_TITLE);
    }
    add(&script, "\n");
    script.failed |= law.failed;
    return finish_chart(call, &script, self);
}

int draw_degrees(invocation *call, const rgm_graph *graph, degree_choices choices, picture *self)
{
    distribution degrees = {0};
    int status = count_degrees(call, graph, choices.direction, &degrees);
    if (status == 0 && degrees.counts) {
        status = draw_counted(call, graph, choices, degrees, self);
    }
    free(degrees.counts);
    return status;
}

int find_long_tail(invocation *call, const rgm_graph *graph, uint32_t direction, bool *found)
{
    distribution degrees = {0};
    int status = count_degrees(call, graph, direction, &degrees);
    *found = status == 0 && degrees.counts && has_long_tail(&degrees);
    free(degrees.counts);
    return status;
}
