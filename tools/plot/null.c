/* The picture of a statistic's null distribution, with the observed value marked. */
#include "picture.h"

#include <math.h>

enum {
    MOST_BARS = 40,
    /* An observed value this many of the null's ranges away would squeeze the bars into a line. */
    FURTHEST_ON_SCALE = 4,
    LETTERS_ON_AXIS = 36,
    LONGEST_NAME = 28
};

typedef struct {
    double low, high; /* Of the samples. */
    double first, width;
    size_t bars;
    double counts[MOST_BARS + 1];
    double tallest;
    bool whole;
} histogram;

/* Returns false if no sample has a value. Counts get bars of a whole width, or some bars would
 * cover more possible values than others. */
static bool fill_histogram(const double *values, size_t count, histogram *self)
{
    *self = (histogram){.low = INFINITY, .high = -INFINITY, .whole = true};
    for (size_t i = 0; i < count; i++) {
        self->low = fmin(self->low, values[i]);
        self->high = fmax(self->high, values[i]);
        self->whole &= !(values[i] > floor(values[i]));
    }
    if (!isfinite(self->high - self->low)) {
        return false;
    }
    double bars = fmin(MOST_BARS, ceil(1.3 * sqrt((double)count)));
    double range = self->high - self->low;
    self->width =
        self->whole ? ceil((range + 1) / bars) : fmax(range / bars, 1e-3 * (range < 1e-9));
    self->first = self->low - (self->whole ? 0.5 : self->width / 2);
    for (size_t i = 0; i < count; i++) {
        if (!isnan(values[i])) {
            size_t bar = (size_t)fmin(MOST_BARS, (values[i] - self->first) / self->width);
            self->tallest = fmax(self->tallest, ++self->counts[bar]);
            self->bars = bar < self->bars ? self->bars : bar + 1;
        }
    }
    return true;
}

/* gnuplot's own tics run into each other when their numbers are long. */
static void write_axis(double low, double high, bool whole, text *script)
{
    double letters = fmax(1, log10(fmax(fabs(low), fabs(high)))) + 2;
    double step = fmax(whole, tic_step(high - low, fmin(MOST_TICS, LETTERS_ON_AXIS / letters)));
    add(script, "set xrange [%.17g:%.17g]\nset xtics %.17g\nset format x '%%.%df'\n", low, high,
        step, (int)fmax(0, ceil(-log10(step) - 1e-9)));
}

static void write_observed(const histogram *bars, double observed, picture *self, text *script)
{
    double low = bars->first - bars->width;
    double high = bars->first + bars->width * (double)(bars->bars + 1);
    double span = high - low;
    bool on_scale = fmax(observed - high, low - observed) <= FURTHEST_ON_SCALE * span;
    double mark = on_scale ? observed : observed > high ? high + span / 2 : low - span / 2;
    low = fmin(low, mark - on_scale * span / 10);
    high = fmax(high, mark + on_scale * span / 10);
    write_axis(low, high, bars->whole, script);
    bool right = mark > (low + high) / 2;
    add(script, "set label 'observed %s%s' at first %.17g, graph 0.95 %s offset %g,0 front\n",
        pretty(observed).digits, on_scale ? "" : ", off the scale", mark, right ? "right" : "left",
        right ? -0.7 : 0.7);
    if (on_scale) {
        add(script, "set arrow from first %.17g, graph 0 rto graph 0,1 nohead", mark);
    } else {
        add(script, "set arrow from graph %g,0.86 to graph %d,0.86 filled size graph 0.04,20 fixed",
            right ? 0.8 : 0.2, right);
        add(&self->caption, " The observed value is too far away to fit on the axis.");
    }
    add(script, " linewidth 3 linecolor '" VERMILION "' front\n");
}

int draw_null(const invocation *call, const rgm_result *test, size_t row, picture *self)
{
    const char *name = rgm_result_text(test, "statistics", "name", row);
    double observed = rgm_result_real(test, "statistics", "observed", row);
    size_t count = rgm_result_row_count(test, "distribution");
    histogram bars;
    if (isnan(observed) ||
        !fill_histogram(rgm_result_column_data(test, "distribution", name), count, &bars)) {
        return fail(call, "%s is undefined for %s, so there is nothing to draw", name,
                    isnan(observed) ? "this graph" : "every random graph");
    }
    TEXT(key);
    add_null_words(&key, test);
    add(&self->caption, "The bars show %s in %s random graphs with %s.", name,
        pretty((double)count).digits, string_of(&key));
    TEXT(script);
    start_chart(self, CHART_HEIGHT, &script);
    add_chart_title(self, &script);
    write_observed(&bars, observed, self, &script);
    add(&script, "$data << END\n");
    for (size_t i = 0; i < bars.bars; i++) {
        add(&script, "%.17g %.0f\n", bars.first + bars.width * ((double)i + 0.5), bars.counts[i]);
    }
    double over = rgm_result_real(test, "statistics", "p_over", row);
    double under = rgm_result_real(test, "statistics", "p_under", row);
    add(&script, "END\nset xlabel ");
    add_gnuplot_string(&script, name, LONGEST_NAME);
    add(&script, ".' (z = %s, one-sided p = %s)'\n",
        pretty(rgm_result_real(test, "statistics", "z", row)).digits,
        pretty(fmin(over, under)).digits);
    add(&script, "set ylabel 'random graphs'\nset yrange [0:%g]\nset boxwidth %.17g\n%s",
        1.25 * bars.tallest, 0.9 * bars.width, bars.tallest < 6 ? "set ytics 1\n" : "");
    add(&script, "set rmargin 3\nplot $data with boxes linecolor '" SKY "' title 'graphs with '.");
    add_gnuplot_string(&script, string_of(&key), LONGEST_TITLE);
    add(&script, "\n");
    script.failed |= key.failed;
    return finish_chart(call, &script, self);
}
