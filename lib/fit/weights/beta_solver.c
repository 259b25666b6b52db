/* Newton's method on the log-weights, with conjugate gradients for each step. The plain fixed point
 * is slow near degrees that have no maximum.
 *
 * Every sum over pairs of classes is of a smooth function of the sum of two log-weights. So the
 * classes are spread onto an even grid by Lagrange interpolation, summed there, and read back. That
 * takes time linear in the classes, of which a directed graph can have a hundred thousand. */
#include "fit/weights/beta_solver.h"

#include <math.h>
#include <string.h>

enum {
    /* With this stencil and spacing, an interpolated probability is right to 1e-11. */
    STENCIL = 10,
    POINTS_PER_UNIT = 8,
    MOST_NEWTON_STEPS = 500,
    MOST_GRADIENT_STEPS = 200,
    MOST_HALVINGS = 30
};

/* The solution is reached when no log-weight, moved alone, would move by more than this. */
static const double TOLERANCE = 1e-8;
/* A longer step in a log-weight could leave the region where the curvature means anything. */
static const double LONGEST_STEP = 2;

typedef enum {
    LOG_PARTITION, /* ln(1 + odds) */
    PROBABILITY,
    VARIANCE,
    KERNEL_COUNT
} kernel;

typedef struct {
    size_t first;
    double shares[STENCIL];
    double with_mirror[KERNEL_COUNT];
} stencil;

typedef struct {
    rgm_beta_system *system;
    stencil *stencils;
    size_t points;
    /* Each kernel at every sum of two grid points, of which there are 2 * points - 1. */
    double *tables[KERNEL_COUNT];
    double *mass, *field;
    rgm_pool grid_memory;
    double *ones, *sums, *gradient, *step, *residual, *direction, *product;
} solver;

static void clear_solver(solver *state)
{
    rgm_pool_clear(&state->grid_memory);
}

static void evaluate_kernels(double log_odds, double values[KERNEL_COUNT])
{
    double small = exp(-fabs(log_odds));
    values[LOG_PARTITION] = fmax(log_odds, 0) + log1p(small);
    values[PROBABILITY] = (log_odds > 0 ? 1 : small) / (1 + small);
    values[VARIANCE] = small / ((1 + small) * (1 + small));
}

static void place_stencil(double position, stencil *placed)
{
    placed->first = (size_t)position - (STENCIL / 2 - 1);
    double x = position - (double)placed->first;
    double product = 1;
    for (int i = 0; i < STENCIL; i++) {
        placed->shares[i] = product;
        product *= (x - i) / (i + 1);
    }
    product = 1;
    for (int i = STENCIL - 1; i >= 0; i--) {
        placed->shares[i] *= product;
        product *= (i - x) / (STENCIL - i);
    }
}

static rgm_status lay_grid(rgm_context *context, solver *state)
{
    const rgm_beta_system *system = state->system;
    double least = INFINITY;
    double greatest = -INFINITY;
    for (size_t i = 0; i < system->count; i++) {
        least = fmin(least, system->unknowns[i].log_weight);
        greatest = fmax(greatest, system->unknowns[i].log_weight);
    }
    double origin = floor(least * POINTS_PER_UNIT) - STENCIL / 2.0;
    state->points = (size_t)(greatest * POINTS_PER_UNIT - origin) + STENCIL;
    rgm_pool *pool = &state->grid_memory;
    rgm_pool_clear(pool);
    state->mass = rgm_pool_array(context, pool, state->points, sizeof(double));
    state->field = rgm_pool_array(context, pool, state->points, sizeof(double));
    for (int k = 0; k < KERNEL_COUNT; k++) {
        state->tables[k] = rgm_pool_array(context, pool, 2 * state->points, sizeof(double));
    }
    RGM_TRY(pool->status);
    for (size_t point = 0; point < 2 * state->points; point++) {
        double values[KERNEL_COUNT];
        evaluate_kernels((2 * origin + (double)point) / POINTS_PER_UNIT, values);
        for (int k = 0; k < KERNEL_COUNT; k++) {
            state->tables[k][point] = values[k];
        }
    }
    for (size_t i = 0; i < system->count; i++) {
        const rgm_beta_unknown *own = &system->unknowns[i];
        place_stencil(own->log_weight * POINTS_PER_UNIT - origin, &state->stencils[i]);
        evaluate_kernels(own->mirror == RGM_NO_MIRROR
                             ? -INFINITY
                             : own->log_weight + system->unknowns[own->mirror].log_weight,
                         state->stencils[i].with_mirror);
    }
    return rgm_poll(context);
}

/* Sets the field to the kernel's sum over the nodes of unknowns `first` to `end`. */
static void spread(solver *state, kernel which, const double *factors, size_t first, size_t end)
{
    memset(state->mass, 0, state->points * sizeof(double));
    memset(state->field, 0, state->points * sizeof(double));
    for (size_t i = first; i < end; i++) {
        const stencil *own = &state->stencils[i];
        double mass = state->system->unknowns[i].nodes * factors[i];
        for (size_t j = 0; j < STENCIL; j++) {
            state->mass[own->first + j] += mass * own->shares[j];
        }
    }
    for (size_t source = 0; source < state->points; source++) {
        double mass = state->mass[source];
        for (size_t target = 0; mass != 0 && target < state->points; target++) {
            state->field[target] += mass * state->tables[which][source + target];
        }
    }
}

/* For a node of each unknown: the sum of factor times kernel over the other nodes that it can join.
 */
static void sum_over_partners(solver *state, kernel which, const double *factors, double *sums)
{
    const rgm_beta_system *system = state->system;
    for (size_t i = 0; i < system->count; i++) {
        if (i == 0) {
            spread(state, which, factors, system->first_in, system->count);
        } else if (i == system->first_in) {
            spread(state, which, factors, 0, system->first_in);
        }
        const stencil *own = &state->stencils[i];
        size_t mirror = system->unknowns[i].mirror;
        sums[i] = mirror == RGM_NO_MIRROR ? 0 : -factors[mirror] * own->with_mirror[which];
        for (size_t j = 0; j < STENCIL; j++) {
            sums[i] += own->shares[j] * state->field[own->first + j];
        }
    }
}

/* Moves the log-weights by a multiple of the step, and finds the likelihood there. */
static rgm_status move(rgm_context *context, solver *state, double multiple)
{
    rgm_beta_system *system = state->system;
    for (size_t i = 0; i < system->count; i++) {
        system->unknowns[i].log_weight += multiple * state->step[i];
    }
    RGM_TRY(lay_grid(context, state));
    sum_over_partners(state, LOG_PARTITION, state->ones, state->sums);
    system->log_likelihood = 0;
    for (size_t i = 0; i < system->count; i++) {
        const rgm_beta_unknown *own = &system->unknowns[i];
        system->log_likelihood += own->nodes * (own->degree * own->log_weight - state->sums[i] / 2);
    }
    return RGM_OK;
}

/* Sets the gradient, for one node of each unknown, and the variances. Returns the largest ratio of
 * a gradient to its variance. */
static double differentiate(solver *state)
{
    sum_over_partners(state, PROBABILITY, state->ones, state->gradient);
    sum_over_partners(state, VARIANCE, state->ones, state->sums);
    double largest = 0;
    for (size_t i = 0; i < state->system->count; i++) {
        rgm_beta_unknown *own = &state->system->unknowns[i];
        state->gradient[i] = own->degree - state->gradient[i];
        own->variance = fmax(state->sums[i], 1e-9);
        largest = fmax(largest, fabs(state->gradient[i]) / own->variance);
    }
    return largest;
}

static double scaled_norm(const solver *state, const double *vector)
{
    double sum = 0;
    for (size_t i = 0; i < state->system->count; i++) {
        const rgm_beta_unknown *own = &state->system->unknowns[i];
        sum += own->nodes * vector[i] * vector[i] / own->variance;
    }
    return sum;
}

/* Conjugate gradients over all the nodes, preconditioned by the variances. */
static rgm_status find_step(rgm_context *context, solver *state)
{
    size_t count = state->system->count;
    const rgm_beta_unknown *unknowns = state->system->unknowns;
    memcpy(state->residual, state->gradient, count * sizeof(double));
    memset(state->step, 0, count * sizeof(double));
    double norm = scaled_norm(state, state->residual);
    double goal = 1e-6 * norm;
    double carry = 0;
    for (int round = 0; round < MOST_GRADIENT_STEPS && norm > goal; round++) {
        for (size_t i = 0; i < count; i++) {
            state->direction[i] =
                state->residual[i] / unknowns[i].variance + carry * state->direction[i];
        }
        sum_over_partners(state, VARIANCE, state->direction, state->product);
        double curvature = 0;
        for (size_t i = 0; i < count; i++) {
            state->product[i] += unknowns[i].variance * state->direction[i];
            curvature += unknowns[i].nodes * state->direction[i] * state->product[i];
        }
        if (!(curvature > 0)) {
            break;
        }
        for (size_t i = 0; i < count; i++) {
            state->step[i] += norm / curvature * state->direction[i];
            state->residual[i] -= norm / curvature * state->product[i];
        }
        carry = scaled_norm(state, state->residual) / norm;
        norm *= carry;
        RGM_TRY(rgm_poll(context));
    }
    return RGM_OK;
}

static rgm_status take_step(rgm_context *context, solver *state)
{
    double longest = LONGEST_STEP;
    for (size_t i = 0; i < state->system->count; i++) {
        longest = fmax(longest, fabs(state->step[i]));
    }
    double multiple = LONGEST_STEP / longest;
    double before = state->system->log_likelihood;
    double enough = before - 1e-9 * (1 + fabs(before));
    RGM_TRY(move(context, state, multiple));
    for (int round = 0; round < MOST_HALVINGS && state->system->log_likelihood < enough; round++) {
        multiple /= 2;
        RGM_TRY(move(context, state, -multiple));
    }
    return RGM_OK;
}

rgm_status rgm_solve_beta(rgm_context *context, rgm_beta_system *system)
{
    system->log_likelihood = 0;
    if (system->count == 0) {
        return RGM_OK;
    }
    RGM_POOL(pool);
    __attribute__((cleanup(clear_solver))) solver state = {.system = system};
    double **vectors[] = {&state.ones,     &state.sums,      &state.gradient, &state.step,
                          &state.residual, &state.direction, &state.product};
    for (size_t i = 0; i < RGM_COUNT_OF(vectors); i++) {
        *vectors[i] = rgm_pool_zeroed(context, &pool, system->count, sizeof(double));
    }
    state.stencils = rgm_pool_array(context, &pool, system->count, sizeof *state.stencils);
    RGM_TRY(pool.status);
    double ends = 0;
    for (size_t i = system->first_in; i < system->count; i++) {
        ends += system->unknowns[i].nodes * system->unknowns[i].degree;
    }
    for (size_t i = 0; i < system->count; i++) {
        state.ones[i] = 1;
        system->unknowns[i].log_weight = log(system->unknowns[i].degree / sqrt(ends));
    }
    RGM_TRY(move(context, &state, 0));
    for (int round = 0; round < MOST_NEWTON_STEPS; round++) {
        if (differentiate(&state) < TOLERANCE) {
            return RGM_OK;
        }
        RGM_TRY(find_step(context, &state));
        RGM_TRY(take_step(context, &state));
    }
    return RGM_FAIL(context, RGM_ERROR_DATA,
                    "the beta model's weights did not converge in %d steps: these degrees come too "
                    "near to having no maximum",
                    MOST_NEWTON_STEPS);
}
