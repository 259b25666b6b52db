/* Monte Carlo p-values, and Westfall and Young's (1993) step-down max-T.
 *
 * Max-T standardises each column by the mean and sd of all its rows, the observed one included.
 * Every row is then treated alike, which is what makes the adjusted p exact. The passes go row by
 * row, since a census can have thousands of columns. */
#include "inference/significance.h"

#include "numeric/sort.h"

#include <math.h>

/* Values this close, as a share of their column's largest, are ties: a sum over the nodes of two
 * isomorphic graphs can differ in its last bits. */
static const double TIE = 1e-12;

enum {
    VALUES_PER_POLL = 1 << 18
};

typedef struct {
    size_t index;
    double sum;
    double largest; /* In magnitude. */
    double squares; /* About the samples' mean. */
    uint64_t over, under;
    double centre;
    double per_unit;   /* 0 if the column is constant. */
    double extremity;  /* Of the observed value. */
    uint64_t exceeded; /* The samples whose maximum reaches `extremity`. */
} column;

typedef struct {
    const rgm_measurements *measured;
    column *columns;
    rgm_significance *scores;
} scoring;

static rgm_status for_each_sample(rgm_context *context, const scoring *state,
                                  void (*visit)(const scoring *state, const double *row))
{
    uint64_t rows_per_poll = 1 + VALUES_PER_POLL / (state->measured->columns + 1);
    for (uint64_t row = 1; row <= state->measured->samples; row++) {
        if (row % rows_per_poll == 0) {
            RGM_TRY(rgm_poll(context));
        }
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
            self->squares += (row[j] - score->mean) * (row[j] - score->mean);
            self->over += row[j] >= score->observed - TIE * self->largest;
            self->under += row[j] <= score->observed + TIE * self->largest;
        }
    }
}

static double extremity_of(const column *self, double value)
{
    return isfinite(value) ? fabs(value - self->centre) * self->per_unit : 0;
}

/* The columns are in increasing order of extremity, so each faces the maximum over itself and the
 * less extreme ones. */
static void add_to_maxima(const scoring *state, const double *row)
{
    double maximum = 0;
    for (size_t rank = 0; rank < state->measured->columns; rank++) {
        column *self = &state->columns[rank];
        double extremity = extremity_of(self, row[self->index]);
        maximum = extremity > maximum ? extremity : maximum;
        self->exceeded += maximum >= self->extremity - TIE * self->largest * self->per_unit;
    }
}

static double spread(double squares, double freedom, const column *self)
{
    double sd = freedom > 0 ? sqrt(squares / freedom) : NAN;
    return sd <= TIE * self->largest ? 0 : sd;
}

static void score_column(column *self, double least_unit, rgm_significance *score)
{
    double samples = (double)score->samples;
    double gap = score->observed - score->mean;
    score->sd = spread(self->squares, samples - 1, self);
    score->z = score->sd > 0 ? gap / score->sd : NAN;
    bool observed = !isnan(score->observed);
    score->p_over = observed ? (1 + (double)self->over) / (1 + samples) : NAN;
    score->p_under = observed ? (1 + (double)self->under) / (1 + samples) : NAN;

    double pull = isnan(gap) ? 0 : gap / (samples + 1);
    double squares = self->squares + pull * pull * samples * (samples + 1);
    double pooled_sd = spread(squares, observed ? samples : samples - 1, self);
    if (pooled_sd > 0) {
        self->centre = score->mean + pull;
        self->per_unit = 1 / fmax(pooled_sd, least_unit);
        self->extremity = extremity_of(self, score->observed);
    }
}

static rgm_status sort_by_extremity(rgm_context *context, column *columns, size_t count)
{
    RGM_POOL(pool);
    const column *unsorted = rgm_pool_copy(context, &pool, columns, count, sizeof *columns);
    rgm_keyed *order = rgm_pool_array(context, &pool, 2 * count, sizeof *order);
    RGM_TRY(pool.status);
    for (size_t j = 0; j < count; j++) {
        order[j] = (rgm_keyed){columns[j].extremity, j};
    }
    RGM_TRY(rgm_sort_keyed(context, order, order + count, count));
    for (size_t rank = 0; rank < count; rank++) {
        columns[rank] = unsorted[order[rank].index];
    }
    return RGM_OK;
}

static rgm_status adjust(rgm_context *context, const scoring *state)
{
    RGM_TRY(sort_by_extremity(context, state->columns, state->measured->columns));
    RGM_TRY(for_each_sample(context, state, add_to_maxima));
    double p = 0;
    for (size_t rank = state->measured->columns; rank-- > 0;) {
        const column *self = &state->columns[rank];
        rgm_significance *score = &state->scores[self->index];
        p = fmax(p, (1 + (double)self->exceeded) / (1 + (double)state->measured->samples));
        /* With undefined samples a column's own p rests on fewer, and may be the larger. */
        score->p_adjusted =
            isnan(score->observed) ? NAN : fmax(p, fmin(score->p_over, score->p_under));
    }
    return RGM_OK;
}

rgm_status rgm_score(rgm_context *context, const rgm_measurements *measured, double least_unit,
                     rgm_significance *scores)
{
    RGM_POOL(pool);
    column *columns = rgm_pool_array(context, &pool, measured->columns, sizeof *columns);
    RGM_TRY(pool.status);
    scoring state = {measured, columns, scores};
    for (size_t j = 0; j < measured->columns; j++) {
        double observed = isfinite(measured->values[j]) ? measured->values[j] : NAN;
        scores[j] = (rgm_significance){.observed = observed};
        columns[j] = (column){.index = j, .largest = fmax(0, fabs(observed))};
    }
    RGM_TRY(for_each_sample(context, &state, add_to_sums));
    for (size_t j = 0; j < measured->columns; j++) {
        scores[j].mean = scores[j].samples ? columns[j].sum / (double)scores[j].samples : NAN;
    }
    RGM_TRY(for_each_sample(context, &state, add_to_tails));
    for (size_t j = 0; j < measured->columns; j++) {
        score_column(&columns[j], least_unit, &scores[j]);
    }
    return adjust(context, &state);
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
