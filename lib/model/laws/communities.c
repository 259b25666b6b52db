/* A benchmark for community detection, in the role of Lancichinetti, Fortunato and Radicchi's
 * (2008), but with a law: it is the degree-corrected block model of degree_block.c, with parameters
 * that follow from these with no chance involved.
 *
 * - The blocks are consecutive nodes. Their sizes are evenly spaced quantiles of a power law from
 *   min-size to max-size, stretched to sum to n.
 * - The weights are evenly spaced quantiles of a power law with mean mean-degree, up to max-degree.
 *   A fixed shuffle deals them, heaviest first, to blocks that are large enough for them.
 * - Nodes of different blocks are joined with probability 1 - exp(-c w_i w_j), and those of block r
 *   with 1 - exp(-c_r w_i w_j). The rates make the expected mean degree exactly mean-degree, put
 *   the share `mixing` of the expected edges between blocks, and give each block a part of the rest
 *   in proportion to its weight, as far as it has room. */
#include "core/arguments.h"
#include "core/pace.h"
#include "model/theory/group_theory.h"
#include "numeric/elementary.h"
#include "numeric/logarithm.h"
#include "numeric/zeta.h"

#include <math.h>

enum {
    N,
    MEAN_DEGREE,
    EXPONENT,
    SIZE_EXPONENT,
    MIXING,
    MAX_DEGREE,
    MIN_SIZE,
    MAX_SIZE
};

enum {
    MOST_EXPONENT = 20,
    MOST_NEWTON_STEPS = 200
};

/* The greatest share of a set of pairs that is joined. All would take an infinite rate. */
#define FULLEST 0.98
#define LEAST_MEAN_DEGREE 1e-6
#define TOLERANCE 1e-9

typedef struct {
    uint64_t n;
    double mean_degree, exponent, size_exponent, mixing, max_degree;
    uint64_t min_size, max_size;
} design;

static rgm_status construct(rgm_context *context, const rgm_argument *arguments, uint32_t flags,
                            rgm_model **model)
{
    return rgm_model_communities(
        context, arguments[N].integer, arguments[MEAN_DEGREE].real, arguments[EXPONENT].real,
        arguments[SIZE_EXPONENT].real, arguments[MIXING].real, arguments[MAX_DEGREE].real,
        arguments[MIN_SIZE].integer, arguments[MAX_SIZE].integer, flags, model);
}

const rgm_model_type rgm_communities_type = {
    .name = "communities",
    .summary = "a benchmark like LFR: blocks with power-law sizes and degrees, and a mixing share",
    .example = "communities n=200 mean-degree=10 exponent=2.5 size-exponent=1.5 mixing=0.2",
    .parameters = {{"n", RGM_KIND_INTEGER, "the number of nodes"},
                   {"mean-degree", RGM_KIND_REAL, "the expected mean degree, k"},
                   {"exponent", RGM_KIND_REAL, "that of the weights' power law, from 1.1 to 20"},
                   {"size-exponent", RGM_KIND_REAL, "that of the sizes' power law, from 0 to 20"},
                   {"mixing", RGM_KIND_REAL, "the share of the edges that are between blocks"},
                   {"max-degree", RGM_KIND_REAL,
                    "the greatest weight (default: 2.5 k or sqrt(n k) / 2, whichever is more)",
                    .optional = true},
                   {"min-size", RGM_KIND_INTEGER, "the smallest block (default k + 1)",
                    .optional = true},
                   {"max-size", RGM_KIND_INTEGER,
                    "the largest block (default 1.5 max-degree, up to n / 2)", .optional = true}},
    .construct = construct,
    .draw = rgm_draw_rows,
    .reveal = rgm_reveal_groups,
    .theory = rgm_group_theory,
};

static rgm_status check_range(rgm_context *context, int parameter, double value, double least,
                              double most)
{
    if (!(value >= least && value <= most)) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT, "%s is %.10g; it must be from %.10g to %.10g",
                        rgm_communities_type.parameters[parameter].name, value, least, most);
    }
    return RGM_OK;
}

static rgm_status settle(rgm_context *context, design *plan)
{
    double n = (double)plan->n;
    double k = plan->mean_degree;
    RGM_TRY(check_range(context, N, n, 4, UINT32_MAX));
    RGM_TRY(check_range(context, MEAN_DEGREE, k, LEAST_MEAN_DEGREE, FULLEST * (n - 1)));
    RGM_TRY(check_range(context, EXPONENT, plan->exponent, 1.1, MOST_EXPONENT));
    RGM_TRY(check_range(context, SIZE_EXPONENT, plan->size_exponent, 0, MOST_EXPONENT));
    RGM_TRY(rgm_check_probability(context, "mixing", plan->mixing));
    if (plan->max_degree == 0) {
        plan->max_degree = fmin(fmax(2.5 * k, sqrt(n * k) / 2), n - 1);
    }
    RGM_TRY(check_range(context, MAX_DEGREE, plan->max_degree, k, n - 1));
    if (plan->min_size == 0) {
        plan->min_size =
            rgm_min((uint64_t)ceil(k) + 1, plan->max_size ? plan->max_size : plan->n / 2);
    }
    RGM_TRY(check_range(context, MIN_SIZE, (double)plan->min_size, 1, n));
    if (plan->max_size == 0) {
        uint64_t usual = rgm_min((uint64_t)ceil(1.5 * plan->max_degree), (plan->n + 1) / 2);
        plan->max_size = rgm_max(usual, rgm_divide_up(plan->n, plan->n / plan->min_size));
    }
    RGM_TRY(check_range(context, MAX_SIZE, (double)plan->max_size, (double)plan->min_size, n));
    if (rgm_divide_up(plan->n, plan->max_size) > plan->n / plan->min_size) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "no blocks of %" PRIu64 " to %" PRIu64 " nodes add up to %" PRIu64
                        "; max-size must be at least %" PRIu64,
                        plan->min_size, plan->max_size, plan->n,
                        rgm_divide_up(plan->n, plan->n / plan->min_size));
    }
    return RGM_OK;
}

/* A density in proportion to x^-exponent, from `least` to `least` times e^span. */
typedef struct {
    double exponent, least, span;
} power_law;

static double mean_of(power_law law)
{
    return law.least * (law.span > 0 ? rgm_decay_integral(law.exponent - 2, law.span) /
                                           rgm_decay_integral(law.exponent - 1, law.span)
                                     : 1);
}

/* Quantile i has `step` times count - i - 1/2 of the law's integral below it. */
RGM_KERNEL(void, find_quantiles, (law, step, count, first, end, values), power_law law, double step,
           uint64_t count, uint64_t first, uint64_t end, double *values)
{
    double rate = 1 - law.exponent;
    for (uint64_t i = first; i < end; i++) {
        double below = (rgm_small_to_real(count - i) - 0.5) * step;
        values[i] = law.least * rgm_exp(rate == 0 ? below : rgm_log(1 + rate * below) / rate);
    }
}

/* Writes `count` evenly spaced quantiles, the greatest first, and gives their sum. */
static rgm_status list_quantiles(rgm_context *context, power_law law, uint64_t count,
                                 double *values, double *sum)
{
    /* Nearer to 1 than this, rounding would do more harm than taking it for 1. */
    law.exponent = fabs(law.exponent - 1) < 1e-8 ? 1 : law.exponent;
    double step = rgm_decay_integral(law.exponent - 1, law.span) / (double)count;
    for (uint64_t first = 0; first < count; first += RGM_STEPS_PER_POLL) {
        RGM_TRY(rgm_poll(context));
        find_quantiles[context->isa](law, step, count, first,
                                     rgm_min(first + RGM_STEPS_PER_POLL, count), values);
    }
    double total = 0;
    RGM_FOR_POLLED (context, i, count) {
        total += values[i];
    }
    *sum = total;
    return RGM_OK;
}

static rgm_status make_sizes(rgm_context *context, rgm_model *model, const design *plan,
                             rgm_group_law *law)
{
    double least = (double)plan->min_size;
    double most = (double)plan->max_size;
    power_law sizes = {plan->size_exponent, least, log(most / least)};
    uint64_t groups = (uint64_t)round((double)plan->n / mean_of(sizes));
    groups =
        rgm_min(rgm_max(groups, rgm_divide_up(plan->n, plan->max_size)), plan->n / plan->min_size);
    RGM_POOL(pool);
    double *values = rgm_pool_array(context, &pool, groups, sizeof *values);
    RGM_TRY(pool.status);
    rgm_node *starts = rgm_pool_zeroed(context, &model->memory, groups + 1, sizeof *starts);
    RGM_TRY(model->memory.status);
    double sum;
    RGM_TRY(list_quantiles(context, sizes, groups, values, &sum));
    /* Every size goes the same part of the way to one of the limits. */
    double limit = sum < (double)plan->n ? most : least;
    double room = limit * (double)groups - sum;
    double part = room == 0 ? 0 : ((double)plan->n - sum) / room;
    double end = 0;
    RGM_FOR_POLLED (context, r, groups) {
        end += values[r] + part * (limit - values[r]);
        starts[r + 1] = (rgm_node)(r + 1 < groups ? round(end) : (double)plan->n);
    }
    law->groups = (uint32_t)groups;
    law->starts = starts;
    return RGM_OK;
}

static power_law law_of_weights(const design *plan)
{
    power_law law = {plan->exponent};
    double low = 0;
    double high = 500; /* At the least exponent, the mean is then e^-50 of the greatest weight. */
    for (int step = 0; step < 64; step++) {
        law.span = (low + high) / 2;
        law.least = plan->max_degree * exp(-law.span);
        *(mean_of(law) > plan->mean_degree ? &low : &high) = law.span;
    }
    return law;
}

/* Each weight takes a uniform free place among the blocks that have room for its inner edges, or
 * if those are full, the first free place. `places` holds the free ones from the weight's rank on.
 */
static rgm_status deal_weights(rgm_context *context, const design *plan, const rgm_group_law *law,
                               rgm_node *places, double *weights)
{
    RGM_POOL(pool);
    double *sorted = rgm_pool_array(context, &pool, plan->n, sizeof *sorted);
    RGM_TRY(pool.status);
    double sum;
    RGM_TRY(list_quantiles(context, law_of_weights(plan), plan->n, sorted, &sum));
    double scale = plan->mean_degree * (double)plan->n / sum;
    RGM_FOR_POLLED (context, place, plan->n) {
        places[place] = (rgm_node)place;
    }
    rgm_stream fixed;
    rgm_stream_open(&fixed, context, (rgm_key){0}, 0);
    size_t open = 0;
    RGM_FOR_POLLED (context, rank, plan->n) {
        double weight = sorted[rank] * scale;
        while (open < law->groups &&
               (law->starts[open] <= rank ||
                (1 - plan->mixing) * weight <= rgm_group_size(law, open) - 1)) {
            open++;
        }
        uint64_t chosen = rank + rgm_random_below(&fixed, law->starts[open] - rank);
        weights[places[chosen]] = weight;
        places[chosen] = places[rank];
        places[rank] = (rgm_node)rank;
    }
    return RGM_OK;
}

static rgm_status make_shares(rgm_context *context, rgm_model *model, const design *plan,
                              rgm_group_law *law)
{
    rgm_node *members = rgm_pool_array(context, &model->memory, plan->n, sizeof *members);
    double *shares =
        rgm_pool_zeroed(context, &model->memory, plan->n + RGM_ASKED_AT_ONCE, sizeof *shares);
    double *masses = rgm_pool_zeroed(context, &model->memory, law->groups, sizeof *masses);
    RGM_TRY(model->memory.status);
    /* Dealing leaves node i at place i. */
    RGM_TRY(deal_weights(context, plan, law, members, shares));
    uint64_t spent = 0;
    for (size_t r = 0; r < law->groups; r++) {
        double *own = shares + law->starts[r];
        RGM_FOR_POLLED (context, i, rgm_group_size(law, r)) {
            masses[r] += own[i];
        }
        RGM_FOR_POLLED (context, i, rgm_group_size(law, r)) {
            own[i] /= masses[r];
        }
        RGM_TRY(rgm_spend(context, &spent, rgm_group_size(law, r)));
    }
    law->members = members;
    law->shares[0] = law->shares[1] = shares;
    law->masses = masses;
    return RGM_OK;
}

static double room_within(const rgm_group_law *law, size_t group)
{
    return FULLEST * (double)rgm_pair_count(rgm_group_size(law, group), 0);
}

static rgm_status check_room(rgm_context *context, const design *plan, const rgm_group_law *law,
                             double edges)
{
    double within = 0;
    RGM_FOR_POLLED (context, r, law->groups) {
        within += room_within(law, r);
    }
    double between = law->groups > 1 ? FULLEST * (double)rgm_pair_count(plan->n, 0) - within : 0;
    double least = fmax(1 - within / edges, 0);
    double most = fmin(between / edges, 1);
    if (plan->mixing < least || plan->mixing > most) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "mixing is %g; with this mean degree and blocks of %" PRIu64 " to %" PRIu64
                        " nodes it must be from %g to %g",
                        plan->mixing, plan->min_size, plan->max_size, ceil(1e4 * least) / 1e4,
                        floor(1e4 * most) / 1e4);
    }
    return RGM_OK;
}

/* Shares `edges` among the blocks by their masses, and what the full ones cannot take likewise. */
static rgm_status share_edges(rgm_context *context, const rgm_group_law *law, double edges,
                              double *targets)
{
    for (double per_mass = 0;;) {
        double missing = edges;
        double free_mass = 0;
        RGM_FOR_POLLED (context, r, law->groups) {
            missing -= targets[r] = fmin(per_mass * law->masses[r], room_within(law, r));
            free_mass += targets[r] < room_within(law, r) ? law->masses[r] : 0;
        }
        if (missing <= TOLERANCE * edges || free_mass == 0) {
            return RGM_OK;
        }
        per_mass += missing / free_mass;
        RGM_TRY(rgm_poll(context));
    }
}

static rgm_status refuse_weights(rgm_context *context)
{
    return RGM_FAIL(
        context, RGM_ERROR_ARGUMENT,
        "the weights are too uneven for so many edges; raise exponent or lower max-degree");
}

/* Merging only loses edges, so the rates that would do without it are a start from below. */
static rgm_status find_rates(rgm_context *context, rgm_group_law *law, double inner_edges,
                             double outer_edges, double *rates)
{
    RGM_TRY(share_edges(context, law, inner_edges, rates));
    RGM_FOR_POLLED (context, r, law->groups) {
        rates[r] *= 2;
    }
    law->outer_scale = outer_edges / (2 * pow(inner_edges + outer_edges, 2));
    RGM_POOL(pool);
    rgm_group_sets sets;
    RGM_TRY(rgm_group_sets_init(context, &pool, law, 8, &sets));
    for (size_t r = 0; r <= law->groups; r++) { /* The last turn is for the edges between blocks. */
        bool outer = r == law->groups;
        double *rate = outer ? &law->outer_scale : &rates[r];
        double target = outer ? outer_edges : rates[r] / 2;
        if (r % 16 == 0) {
            RGM_TRY(rgm_poll(context));
        }
        for (int step = 0; target > 0; step++) {
            rgm_links now = outer ? (rgm_links){0} : rgm_inner_links(law, &sets, r, *rate);
            if (outer) {
                RGM_TRY(rgm_outer_links(context, law, &sets, 1, &now));
            }
            if (fabs(now.links - target) <= TOLERANCE * target) {
                break;
            }
            if (step == MOST_NEWTON_STEPS || !(now.slope > 0)) {
                return refuse_weights(context);
            }
            *rate *= rgm_newton_factor(now, target);
        }
    }
    return RGM_OK;
}

static rgm_status make_law(rgm_context *context, rgm_model *model, const design *plan)
{
    rgm_group_law *law = rgm_pool_zeroed(context, &model->memory, 1, sizeof *law);
    RGM_TRY(model->memory.status);
    RGM_TRY(rgm_memory_require(context, 48 * (double)plan->n, "the model"));
    double edges = model->expected_edges = plan->mean_degree * (double)plan->n / 2;
    RGM_TRY(make_sizes(context, model, plan, law));
    RGM_TRY(check_room(context, plan, law, edges));
    RGM_TRY(make_shares(context, model, plan, law));
    double *rates = rgm_pool_array(context, &model->memory, law->groups, sizeof *rates);
    RGM_TRY(model->memory.status);
    law->inner_rates = rates;
    RGM_TRY(find_rates(context, law, (1 - plan->mixing) * edges, plan->mixing * edges, rates));
    return rgm_prepare_rows(context, model, law);
}

rgm_status rgm_model_communities(rgm_context *context, uint64_t n, double mean_degree,
                                 double exponent, double size_exponent, double mixing,
                                 double max_degree, uint64_t min_size, uint64_t max_size,
                                 uint32_t flags, rgm_model **model)
{
    RGM_OUTPUT(context, model);
    design plan = {n, mean_degree, exponent, size_exponent, mixing, max_degree, min_size, max_size};
    RGM_TRY(settle(context, &plan));
    const rgm_argument arguments[] = {rgm_integer_argument(n),
                                      rgm_real_argument(mean_degree),
                                      rgm_real_argument(exponent),
                                      rgm_real_argument(size_exponent),
                                      rgm_real_argument(mixing),
                                      rgm_real_argument(plan.max_degree),
                                      rgm_integer_argument(plan.min_size),
                                      rgm_integer_argument(plan.max_size)};
    RGM_OWNED(rgm_model) made = NULL;
    RGM_TRY(rgm_model_new(context, &rgm_communities_type, n, flags, arguments, &made));
    RGM_TRY(make_law(context, made, &plan));
    *model = RGM_TAKE(made);
    return RGM_OK;
}
