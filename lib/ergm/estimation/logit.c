/* A statistic that every alternative raises, or every one lowers, is at its bound, and is found in
 * one pass. Where only a combination is, Newton's method runs off along it while the likelihood
 * converges, and the combination is then what the information matrix has lost. */
#include "ergm/estimation/logit.h"

#include "core/pace.h"
#include "ergm/estimation/matrix.h"

enum {
    MOST_STEPS = 200,
    MOST_HALVINGS = 40
};

/* The search ends when the squared distance to the maximum, in standard errors, is below this. */
static const double LAST_GAIN = 1e-9;
/* A statistic repeats the others if they leave less than this share of its variance unexplained.
 * UNSOLVABLE is the same limit within a Newton step. */
static const double REPEATING = 1e-11;
static const double UNSOLVABLE = 1e-14;
/* If the information about a coefficient falls below this, per unit of change in its statistic, the
 * coefficient is taken to be running off to infinity. */
static const double VANISHED = 1e-7;

typedef struct {
    size_t size;
    const double *values;
    double log_likelihood;
    double *score;       /* NULL for the likelihood alone. */
    double *information; /* Its lower triangle. */
    size_t impossible;   /* The coefficient that forbids the data, or `size`. */

    /* Counted in the first pass: how many alternatives raise each statistic, and how many lower
     * it. */
    double *rises;
    double *falls;
} sums;

/* The log odds of an alternative against the observed state. */
static double log_odds(const rgm_part *parts, size_t count, const double *values)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        sum += parts[i].value * values[parts[i].index];
    }
    return isnan(sum) ? -INFINITY : sum;
}

/* Adds weight times the outer product of a and b to the lower triangle of the information. Both are
 * sorted by index. */
static void add_product(const sums *total, double weight, const rgm_part *a, size_t a_count,
                        const rgm_part *b, size_t b_count)
{
    for (size_t i = 0; i < a_count; i++) {
        double *row = total->information + a[i].index * total->size;
        for (size_t k = 0; k < b_count && b[k].index <= a[i].index; k++) {
            row[b[k].index] += weight * a[i].value * b[k].value;
        }
    }
}

static rgm_status survey(rgm_context *context, const rgm_choices *choices, void *user)
{
    sums *total = user;
    RGM_FOR_POLLED (context, i, choices->row_count) {
        for (uint32_t alternative = 0; alternative < choices->rows[i].alternatives; alternative++) {
            size_t count;
            const rgm_part *parts =
                rgm_alternative(choices, &choices->rows[i], alternative, &count);
            double odds = log_odds(parts, count, total->values);
            for (size_t k = 0; odds > -INFINITY && k < count; k++) {
                (parts[k].value > 0 ? total->rises : total->falls)[parts[k].index]++;
                if (isinf(total->values[parts[k].index])) {
                    total->impossible = parts[k].index;
                }
            }
            add_product(total, isfinite(odds), parts, count, parts, count);
        }
    }
    return RGM_OK;
}

static void add_row(sums *total, const rgm_choices *choices, const rgm_choice *row)
{
    const rgm_part *parts[RGM_MOST_ALTERNATIVES];
    size_t counts[RGM_MOST_ALTERNATIVES];
    double chances[RGM_MOST_ALTERNATIVES];
    double most = 0;
    for (uint32_t a = 0; a < row->alternatives; a++) {
        parts[a] = rgm_alternative(choices, row, a, &counts[a]);
        chances[a] = log_odds(parts[a], counts[a], total->values);
        most = fmax(most, chances[a]);
    }
    double others = 0;
    for (uint32_t a = 0; a < row->alternatives; a++) {
        chances[a] = exp(chances[a] - most);
        others += chances[a];
    }
    double whole = others + (most > 0 ? exp(-most) : 1);
    total->log_likelihood -= row->weight * (most > 0 ? most + log(whole) : log1p(others));
    for (uint32_t a = 0; total->score && a < row->alternatives; a++) {
        double expected = row->weight * chances[a] / whole;
        for (size_t k = 0; k < counts[a]; k++) {
            total->score[parts[a][k].index] -= expected * parts[a][k].value;
        }
        for (uint32_t b = 0; b < row->alternatives; b++) {
            add_product(total, expected * ((a == b) - chances[b] / whole), parts[a], counts[a],
                        parts[b], counts[b]);
        }
    }
}

static rgm_status add_rows(rgm_context *context, const rgm_choices *choices, void *user)
{
    RGM_FOR_POLLED (context, i, choices->row_count) {
        add_row(user, choices, &choices->rows[i]);
    }
    return RGM_OK;
}

typedef struct {
    rgm_context *context;
    rgm_choices *choices;
    rgm_ergm_estimate *estimate;
    sums total;
    rgm_cholesky factor;
    double *step;
    double *floors;
} regression;

static rgm_status pass(regression *self, rgm_choice_visitor *visit)
{
    sums *total = &self->total;
    total->log_likelihood = 0;
    memset(total->score, 0, total->size * sizeof(double));
    memset(total->information, 0, total->size * total->size * sizeof(double));
    RGM_TRY(rgm_visit_choices(self->context, self->choices, visit, total));
    rgm_mirror(total->size, total->information);
    return RGM_OK;
}

/* Holds the coefficients that the factor has left out, and marks those that move with them. */
static void mark_left_out(regression *self, rgm_standing standing)
{
    for (size_t k = 0; k < self->total.size; k++) {
        if (!self->factor.kept[k] && !self->estimate->held[k]) {
            rgm_find_combination(&self->factor, self->total.information, k, self->step);
            rgm_mark_combination(self->choices->problem, k, self->step, standing, self->estimate);
        }
    }
}

static rgm_status find_standings(regression *self, double *scales)
{
    rgm_ergm_estimate *estimate = self->estimate;
    const sums *total = &self->total;
    RGM_TRY(pass(self, survey));
    if (total->impossible < total->size) {
        return RGM_FAIL(self->context, RGM_ERROR_DATA,
                        "the graph is impossible when %s has the coefficient %g",
                        self->choices->problem->coefficients[total->impossible].name,
                        estimate->values[total->impossible]);
    }
    for (size_t k = 0; k < total->size; k++) {
        double changes = total->rises[k] + total->falls[k];
        if (scales) {
            scales[k] = changes > 0 ? sqrt(total->information[k * total->size + k] / changes) : 1;
        }
        if (!estimate->held[k] && changes == 0) {
            estimate->held[k] = true;
            estimate->standings[k] = RGM_CONSTANT;
        }
    }
    for (size_t k = 0; k < total->size; k++) {
        if (!estimate->held[k] && (total->rises[k] == 0 || total->falls[k] == 0)) {
            estimate->held[k] = true;
            estimate->values[k] = total->falls[k] == 0 ? -INFINITY : INFINITY;
            estimate->standings[k] = RGM_AT_BOUND;
        }
    }
    RGM_TRY(rgm_cholesky_factor(self->context, &self->factor, total->information, estimate->held,
                                NULL, REPEATING));
    for (size_t k = 0; k < total->size; k++) {
        self->floors[k] = VANISHED * self->factor.pivots[k] / (total->rises[k] + total->falls[k]);
    }
    mark_left_out(self, RGM_REPEATED);
    return RGM_OK;
}

static void move(regression *self, double share)
{
    for (size_t k = 0; k < self->total.size; k++) {
        self->estimate->values[k] += share * self->step[k];
    }
}

static rgm_status maximize(regression *self)
{
    const sums *total = &self->total;
    RGM_TRY(pass(self, add_rows));
    double gain = INFINITY;
    for (int step = 0; step < MOST_STEPS && gain > LAST_GAIN; step++) {
        RGM_TRY(rgm_cholesky_factor(self->context, &self->factor, total->information,
                                    self->estimate->held, NULL, UNSOLVABLE));
        rgm_cholesky_solve(&self->factor, total->score, self->step);
        gain = rgm_dot(total->size, total->score, self->step);
        double least = total->log_likelihood - 1e-12 * fabs(total->log_likelihood);
        double share = 1;
        move(self, share);
        RGM_TRY(pass(self, add_rows));
        for (int i = 0; i < MOST_HALVINGS && !(total->log_likelihood >= least); i++) {
            share /= 2;
            move(self, -share);
            RGM_TRY(pass(self, add_rows));
        }
    }
    return RGM_OK;
}

rgm_status rgm_fit_choices(rgm_context *context, rgm_choices *choices, rgm_ergm_estimate *estimate,
                           double *scales)
{
    size_t size = estimate->size;
    RGM_POOL(pool);
    regression self = {context, choices, estimate, {size, estimate->values, .impossible = size}};
    double *vectors = rgm_pool_zeroed(context, &pool, (uint64_t)size * (size + 5), sizeof *vectors);
    RGM_TRY(rgm_cholesky_open(context, &pool, size, &self.factor));
    self.step = vectors;
    self.floors = vectors + size;
    self.total.rises = vectors + 2 * size;
    self.total.falls = vectors + 3 * size;
    self.total.score = vectors + 4 * size;
    self.total.information = vectors + 5 * size;
    RGM_TRY(find_standings(&self, scales));
    RGM_TRY(maximize(&self));
    RGM_TRY(rgm_cholesky_factor(context, &self.factor, self.total.information, estimate->held,
                                self.floors, REPEATING));
    mark_left_out(&self, RGM_UNBOUNDED);
    estimate->log_likelihood = self.total.log_likelihood;
    estimate->log_likelihood_error = 0;
    return rgm_cholesky_invert(context, &self.factor, estimate->covariance);
}

rgm_status rgm_log_likelihood_of_choices(rgm_context *context, rgm_choices *choices,
                                         const double *values, double *log_likelihood)
{
    sums total = {.values = values};
    RGM_TRY(rgm_visit_choices(context, choices, add_rows, &total));
    *log_likelihood = total.log_likelihood;
    return RGM_OK;
}
