/* Monte Carlo p-values, adjusted by Westfall and Young's (1993) step-down scheme, and Benjamini and
 * Hochberg's (1995) false discovery rate.
 *
 * The step-down scheme needs to say which of two values from different columns is the more extreme.
 * Here it is the one with the smaller two-sided rank in its column, and then the one with the
 * larger z. By z alone a rare class could never be found: a count cannot fall far below its mean,
 * while other classes jump far above theirs. Rank and z are taken over all the rows, the observed
 * one included. Every row is then treated alike, which is what makes the adjusted p exact. */
#include "inference/significance.h"

#include "core/pace.h"
#include "numeric/sort.h"

#include <math.h>

/* Values this close, as a share of their column's largest, are ties: a sum over the nodes of two
 * isomorphic graphs differs by rounding, and more so the more terms it has. */
static const double TIE = 1e-10;

typedef struct {
    double tail; /* The share of the column that is as far out, on the nearer side. */
    double z;    /* In magnitude. */
} extremity;

static const extremity ORDINARY = {1, 0};

typedef struct {
    double sum;
    double largest;                 /* In magnitude. */
    double squares, cubes, fourths; /* About the samples' mean. */
    uint64_t over, under;
    double centre;
    double per_unit; /* 0 if the column is constant. */
    extremity observed;
    double exceeded; /* The share of rows that are as extreme, here or in a less extreme column. */
} column;

typedef struct {
    const rgm_measurements *measured;
    column *columns;
    rgm_significance *scores;
} scoring;

/* The passes go row by row, since a census can have thousands of columns. */
static rgm_status for_each_sample(rgm_context *context, const scoring *state,
                                  void (*visit)(const scoring *state, const double *row))
{
    uint64_t spent = 0;
    for (uint64_t row = 1; row <= state->measured->samples; row++) {
        RGM_TRY(rgm_spend(context, &spent, 1 + state->measured->columns));
        visit(state, rgm_measured_row(state->measured, row));
    }
    return RGM_OK;
}

static void add_to_sums(const scoring *state, const double *row)
{
    for (size_t j = 0; j < state->measured->columns; j++) {
        if (isfinite(row[j])) {
            column *self = &state->columns[j];
            state->scores[j].samples++;
            self->sum += row[j];
            self->largest = fabs(row[j]) > self->largest ? fabs(row[j]) : self->largest;
        }
    }
}

static void add_to_tails(const scoring *state, const double *row)
{
    for (size_t j = 0; j < state->measured->columns; j++) {
        if (isfinite(row[j])) {
            column *self = &state->columns[j];
            const rgm_significance *score = &state->scores[j];
            double gap = row[j] - score->mean;
            self->squares += gap * gap;
            self->cubes += gap * gap * gap;
            self->fourths += gap * gap * gap * gap;
            self->over += row[j] >= score->observed - TIE * self->largest;
            self->under += row[j] <= score->observed + TIE * self->largest;
        }
    }
}

static double spread(double squares, double freedom, const column *self)
{
    double sd = freedom > 0 ? sqrt(squares / freedom) : NAN;
    return sd <= TIE * self->largest ? 0 : sd;
}

/* The Monte Carlo standard error of z, by the delta method. For a large z it comes mostly from the
 * error of the sd, which grows with the kurtosis. */
static double error_of_z(const column *self, double samples, double z)
{
    double variance = self->squares / samples;
    double skewness = self->cubes / samples / (variance * sqrt(variance));
    double kurtosis = self->fourths / samples / (variance * variance);
    return isnan(z) ? NAN : sqrt(fmax(0, 1 + z * skewness + z * z * (kurtosis - 1) / 4) / samples);
}

static double z_within(const column *self, double value)
{
    return fabs(value - self->centre) * self->per_unit;
}

static void score_column(column *self, double least_unit, rgm_significance *score)
{
    double samples = (double)score->samples;
    double gap = score->observed - score->mean;
    score->sd = spread(self->squares, samples - 1, self);
    score->z = score->sd > 0 ? gap / score->sd : NAN;
    score->z_error = error_of_z(self, samples, score->z);
    bool observed = !isnan(score->observed);
    score->p_over = observed ? (1 + (double)self->over) / (1 + samples) : NAN;
    score->p_under = observed ? (1 + (double)self->under) / (1 + samples) : NAN;

    double pull = isnan(gap) ? 0 : gap / (samples + 1);
    double squares = self->squares + pull * pull * samples * (samples + 1);
    double pooled_sd = spread(squares, observed ? samples : samples - 1, self);
    self->observed = ORDINARY;
    if (pooled_sd > 0) {
        self->centre = score->mean + pull;
        self->per_unit = 1 / fmax(pooled_sd, least_unit);
    }
    if (pooled_sd > 0 && observed) {
        self->observed =
            (extremity){fmin(score->p_over, score->p_under), z_within(self, score->observed)};
    }
}

static bool is_beyond(extremity a, extremity b)
{
    return a.tail < b.tail || (a.tail == b.tail && a.z > b.z);
}

/* Raises each row's entry of `furthest` to its extremity in column j. `values` has room for twice
 * the rows. */
static rgm_status raise_to_column(rgm_context *context, const scoring *state, size_t j,
                                  rgm_keyed *values, extremity *furthest)
{
    const column *self = &state->columns[j];
    size_t count = 0;
    RGM_FOR_POLLED (context, row, state->measured->samples + 1) {
        values[count] = (rgm_keyed){rgm_measured_row(state->measured, row)[j], row};
        count += isfinite(values[count].key) ? 1U : 0U;
    }
    RGM_TRY(rgm_sort_keyed(context, values, values + count, count));
    size_t below = 0;
    size_t up_to = 0;
    RGM_FOR_POLLED (context, i, count) {
        while (values[below].key < values[i].key - TIE * self->largest) {
            below++;
        }
        while (up_to < count && values[up_to].key <= values[i].key + TIE * self->largest) {
            up_to++;
        }
        extremity own = {(double)rgm_min(up_to, count - below) / (double)count,
                         z_within(self, values[i].key)};
        if (is_beyond(own, furthest[values[i].index])) {
            furthest[values[i].index] = own;
        }
    }
    return RGM_OK;
}

/* Lists the columns from the least extreme observed value to the most. */
static rgm_status order_columns(rgm_context *context, const scoring *state, rgm_keyed *order)
{
    size_t count = state->measured->columns;
    for (size_t j = 0; j < count; j++) {
        order[j] = (rgm_keyed){state->columns[j].observed.z, j};
    }
    RGM_TRY(rgm_sort_keyed(context, order, order + count, count));
    for (size_t i = 0; i < count; i++) {
        order[i].key = -state->columns[order[i].index].observed.tail;
    }
    return rgm_sort_keyed(context, order, order + count, count);
}

/* Sets each column's `exceeded`: the share of rows whose most extreme value, over this column and
 * all less extreme ones, is as extreme as this column's observed value. */
static rgm_status count_exceeding(rgm_context *context, const scoring *state,
                                  const rgm_keyed *order)
{
    RGM_POOL(pool);
    uint64_t rows = state->measured->samples + 1;
    rgm_keyed *values = rgm_pool_array(context, &pool, 2 * rows, sizeof *values);
    extremity *furthest = rgm_pool_array(context, &pool, rows, sizeof *furthest);
    RGM_TRY(pool.status);
    RGM_FOR_POLLED (context, row, rows) {
        furthest[row] = ORDINARY;
    }
    uint64_t spent = 0;
    for (size_t i = 0; i < state->measured->columns; i++) {
        column *self = &state->columns[order[i].index];
        self->exceeded = 1;
        if (self->per_unit == 0) {
            continue;
        }
        RGM_TRY(rgm_spend(context, &spent, rows));
        RGM_TRY(raise_to_column(context, state, order[i].index, values, furthest));
        extremity bar = self->observed;
        bar.z -= TIE * self->largest * self->per_unit;
        uint64_t reaching = 1;
        RGM_FOR_POLLED (context, sample, rows - 1) {
            reaching += !is_beyond(bar, furthest[1 + sample]);
        }
        self->exceeded = (double)reaching / (double)rows;
    }
    return RGM_OK;
}

static void step_down(const scoring *state, const rgm_keyed *order)
{
    double p = 0;
    for (size_t i = state->measured->columns; i-- > 0;) {
        rgm_significance *score = &state->scores[order[i].index];
        p = fmax(p, state->columns[order[i].index].exceeded);
        /* With undefined samples a column's own p rests on fewer, and may be the larger. */
        score->p_adjusted =
            isnan(score->observed) ? NAN : fmax(p, fmin(score->p_over, score->p_under));
    }
}

/* A column that has one value in every row is no test, and does not count. */
static void find_discovery_rates(const scoring *state, const rgm_keyed *order)
{
    size_t tests = 0;
    for (size_t j = 0; j < state->measured->columns; j++) {
        tests += state->columns[j].observed.tail < 1;
    }
    double q = 1;
    for (size_t i = 0; i < state->measured->columns; i++) {
        rgm_significance *score = &state->scores[order[i].index];
        double two_sided = 2 * state->columns[order[i].index].observed.tail;
        size_t rank = state->measured->columns - i;
        q = rank <= tests ? fmin(q, two_sided * (double)tests / (double)rank) : q;
        score->q = isnan(score->observed) ? NAN : q;
    }
}

rgm_status rgm_score(rgm_context *context, const rgm_measurements *measured, double least_unit,
                     rgm_significance *scores)
{
    RGM_POOL(pool);
    column *columns = rgm_pool_array(context, &pool, measured->columns, sizeof *columns);
    rgm_keyed *order = rgm_pool_array(context, &pool, 2 * measured->columns, sizeof *order);
    RGM_TRY(pool.status);
    scoring state = {measured, columns, scores};
    for (size_t j = 0; j < measured->columns; j++) {
        double observed = isfinite(measured->values[j]) ? measured->values[j] : NAN;
        scores[j] = (rgm_significance){.observed = observed};
        columns[j] =
            (column){.largest = fmax(measured->scales ? measured->scales[j] : 0, fabs(observed))};
    }
    RGM_TRY(for_each_sample(context, &state, add_to_sums));
    for (size_t j = 0; j < measured->columns; j++) {
        scores[j].mean = scores[j].samples ? columns[j].sum / (double)scores[j].samples : NAN;
    }
    RGM_TRY(for_each_sample(context, &state, add_to_tails));
    for (size_t j = 0; j < measured->columns; j++) {
        score_column(&columns[j], least_unit, &scores[j]);
    }
    RGM_TRY(order_columns(context, &state, order));
    RGM_TRY(count_exceeding(context, &state, order));
    step_down(&state, order);
    find_discovery_rates(&state, order);
    return RGM_OK;
}

double rgm_distance_out(const rgm_significance *score)
{
    if (isnan(score->z)) {
        return score->p_over < 1 || score->p_under < 1 ? INFINITY : 0;
    }
    return fabs(score->z);
}

void rgm_put_significance(rgm_result *result, const char *table, const rgm_significance *score)
{
    rgm_put_real(result, table, "mean", score->mean);
    rgm_put_real(result, table, "sd", score->sd);
    rgm_put_real(result, table, "z", score->z);
    rgm_put_real(result, table, "p_over", score->p_over);
    rgm_put_real(result, table, "p_under", score->p_under);
    rgm_put_real(result, table, "p_adjusted", score->p_adjusted);
}

void rgm_put_error_rates(rgm_result *result, const char *table, const rgm_significance *score)
{
    rgm_put_real(result, table, "q", score->q);
    rgm_put_real(result, table, "z_error", score->z_error);
}
