#include "ergm/chain/law.h"

#include "core/pace.h"

#include <stdlib.h>

enum {
    /* Tuned for the time to an effective sample of school friendship networks. */
    CLOSING_SHARE = 410,
    RECIPROCATING_SHARE = 200,
    EXAMPLES_OF_GROUPS = 4,
    SCALING_STEPS = 40
};

/* Stands for an infinite coefficient of a dependent term, so that no sum is NaN. */
static const double HUGE_WEIGHT = 1e6;
/* A product of three such odds is still finite. */
static const double MOST_LOG_ODDS = 200;
/* Of the choice of a new partner, this much is uniform, so that every pair can be reached. */
static const double UNIFORM_PARTNERS = 0.05;

void rgm_ergm_law_free(rgm_ergm_law *law)
{
    if (law) {
        rgm_pool_clear(&law->memory);
        free(law);
    }
}

static rgm_status gather_terms(rgm_context *context, rgm_ergm_law *law)
{
    const rgm_ergm_space *space = law->space;
    RGM_TRY(rgm_ergm_fix_terms(context, space, law->coefficients, &law->memory, &law->terms));
    law->weights = rgm_pool_array(context, &law->memory, space->count, sizeof *law->weights);
    law->places = rgm_pool_array(context, &law->memory, space->count, sizeof *law->places);
    RGM_TRY(law->memory.status);
    law->only_closes_triangles = true;
    for (size_t i = 0; i < space->term_count; i++) {
        rgm_term term = law->terms[i];
        if (term.dependence == RGM_ON_NO_EDGE) {
            continue;
        }
        law->only_closes_triangles &= term.closes_triangles;
        law->terms[law->term_count] = term;
        law->terms[law->term_count++].first = law->count;
        for (size_t k = term.first; k < term.first + term.count; k++) {
            double weight = isinf(law->coefficients[k])
                                ? copysign(HUGE_WEIGHT, law->coefficients[k])
                                : law->coefficients[k];
            law->weights[law->count] = space->coefficients[k].is_decay ? 0 : weight;
            law->places[law->count++] = k;
        }
    }
    return RGM_OK;
}

static double odds_of(double log_odds)
{
    return isnan(log_odds) ? 0 : exp(fmin(log_odds, MOST_LOG_ODDS));
}

double rgm_independent_odds(const rgm_ergm_law *law, rgm_node tail, rgm_node head, bool by_class,
                            double *change)
{
    rgm_add_independent(law->space, tail, head, by_class, change);
    return odds_of(rgm_take_log_odds(law->space->count, law->coefficients, change));
}

/* Exact for classes. For coarser groups any positive guess leaves the chain's law as it is. */
static double cell_odds(const rgm_ergm_law *law, uint64_t a, uint64_t b, double *change)
{
    const rgm_ergm_space *space = law->space;
    const rgm_node_sets *groups = &space->groups;
    double sum = 0;
    if (space->cell_parts) {
        const rgm_part *parts = space->cell_parts + (a * groups->count + b) * space->width;
        for (size_t i = 0; i < space->width; i++) {
            sum += parts[i].value * law->coefficients[parts[i].index];
        }
        return odds_of(sum);
    }
    for (uint64_t i = 0; i < EXAMPLES_OF_GROUPS; i++) {
        uint64_t tail = groups->starts[a] + rgm_set_size(groups, a) * i / EXAMPLES_OF_GROUPS;
        uint64_t head = groups->starts[b] +
                        rgm_set_size(groups, b) * (2 * i + 1) / (2 * (uint64_t)EXAMPLES_OF_GROUPS);
        if (tail != head) {
            sum += rgm_independent_odds(law, groups->members[tail], groups->members[head], true,
                                        change);
        }
    }
    return sum / EXAMPLES_OF_GROUPS;
}

/* The pairs that a birth in this ordered cell may be at. An undirected cell counts once. */
static double cell_pairs(const rgm_ergm_space *space, uint64_t a, uint64_t b)
{
    if (!space->directed && a > b) {
        return 0;
    }
    return (double)rgm_cell_size(space, &space->groups, a, b) * (space->directed && a == b ? 2 : 1);
}

/* Fills the odds, and `pairs` with how many unlisted pairs each cell has. */
static rgm_status find_odds(rgm_context *context, rgm_ergm_law *law, double *pairs)
{
    const rgm_ergm_space *space = law->space;
    uint64_t groups = space->groups.count;
    RGM_POOL(pool);
    double *change = rgm_pool_zeroed(context, &pool, space->count, sizeof *change);
    RGM_TRY(pool.status);
    double mean = 0;
    for (uint64_t a = 0; a < groups; a++) {
        for (uint64_t b = 0; b < groups; b++) {
            law->cells[a * groups + b].odds = !space->directed && a > b
                                                  ? law->cells[b * groups + a].odds
                                                  : cell_odds(law, a, b, change);
            pairs[a * groups + b] = cell_pairs(space, a, b);
            mean += fmin(law->cells[a * groups + b].odds, 1) * pairs[a * groups + b] / space->pairs;
        }
        RGM_TRY(rgm_poll(context));
    }
    for (uint64_t cell = 0; !space->cell_parts && cell < groups * groups; cell++) {
        law->cells[cell].odds += mean > 0 ? UNIFORM_PARTNERS * mean : 1;
    }
    uint64_t spent = 0;
    for (uint64_t i = 0; i < law->listed->count; i++) {
        const rgm_node *ends = law->listed->ends + 2 * i;
        uint64_t a = space->groups.of_node[ends[0]];
        uint64_t b = space->groups.of_node[ends[1]];
        pairs[space->directed || a <= b ? a * groups + b : b * groups + a]--;
        law->listed_odds[i].odds = rgm_independent_odds(law, ends[0], ends[1], false, change);
        RGM_TRY(rgm_spend(context, &spent, space->count));
    }
    return RGM_OK;
}

static double probability(double odds, double scale)
{
    return odds * scale / (1 + odds * scale);
}

/* If the ties are counted, the odds have no level. This finds one that expects about that many. */
static double find_scale(const rgm_ergm_law *law, const double *pairs, uint64_t cells, double ties)
{
    double scale = 1;
    for (int step = 0; step < SCALING_STEPS; step++) {
        double expected = 0;
        for (uint64_t cell = 0; cell < cells; cell++) {
            expected += pairs[cell] * probability(law->cells[cell].odds, scale);
        }
        for (uint64_t i = 0; i < law->listed->count; i++) {
            expected += probability(law->listed_odds[i].odds, scale);
        }
        if (!(expected > 0 && ties > 0) || (expected < 1.2 * ties && expected > ties / 1.2)) {
            break;
        }
        scale *= ties / expected;
    }
    return scale;
}

static rgm_status list_birth_places(rgm_context *context, rgm_ergm_law *law)
{
    const rgm_node_sets *groups = &law->space->groups;
    uint64_t n = law->space->n;
    uint64_t listed = law->listed->count;
    if (n + 2 * listed + groups->count * groups->count > UINT32_MAX) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT, "an ERGM may list at most 2^31 pairs");
    }
    rgm_birth_place *place = law->birth_places;
    for (uint64_t a = 0; a < groups->count; a++) {
        for (uint64_t b = 0; b < groups->count; b++) {
            *place++ = (rgm_birth_place){
                {(uint32_t)groups->starts[a], (uint32_t)groups->starts[b]},
                {(uint32_t)rgm_set_size(groups, a), (uint32_t)rgm_set_size(groups, b) - (a == b)}};
        }
    }
    RGM_FOR_POLLED (context, i, listed) {
        place[i] = (rgm_birth_place){{(uint32_t)(n + 2 * i), (uint32_t)(n + 2 * i + 1)}, {1, 1}};
    }
    RGM_TRY(rgm_copy_polled(context, law->members, groups->members, n * sizeof(rgm_node)));
    return rgm_copy_polled(context, law->members + n, law->listed->ends, listed * RGM_EDGE_BYTES);
}

/* `weights` comes with the cells' pairs. */
static rgm_status weigh_births(rgm_context *context, rgm_ergm_law *law, double scale,
                               double *weights)
{
    const rgm_ergm_space *space = law->space;
    uint64_t groups = space->groups.count;
    uint64_t cells = groups * groups;
    for (uint64_t cell = 0; cell < cells; cell++) {
        weights[cell] *= probability(law->cells[cell].odds, scale);
    }
    RGM_FOR_POLLED (context, i, law->listed->count) {
        weights[cells + i] = probability(law->listed_odds[i].odds, scale);
    }
    RGM_TRY(
        rgm_alias_build(context, &law->memory, weights, cells + law->listed->count, &law->births));
    double share = 1 - (double)(law->closing_share + law->reciprocating_share) / RGM_WHOLE_SHARE;
    double unit = law->births.count ? share / law->births.total : 0;
    for (uint64_t a = 0; a < groups; a++) {
        for (uint64_t b = 0; b < groups; b++) {
            double weight = weights[a * groups + b];
            double chance = weight > 0 ? unit * weight / cell_pairs(space, a, b) : 0;
            law->cells[a * groups + b].chance =
                !space->directed && a > b ? law->cells[b * groups + a].chance : chance;
        }
    }
    RGM_FOR_POLLED (context, i, law->listed->count) {
        law->listed_odds[i].chance = unit * weights[cells + i];
    }
    return list_birth_places(context, law);
}

static rgm_status weigh_partners(rgm_context *context, rgm_ergm_law *law, rgm_side side,
                                 double scale, double *weights)
{
    const rgm_ergm_space *space = law->space;
    uint64_t groups = space->groups.count;
    law->partners[side] = rgm_pool_array(context, &law->memory, groups, sizeof(rgm_alias));
    double *chances = rgm_pool_array(context, &law->memory, groups * groups, sizeof *chances);
    RGM_TRY(law->memory.status);
    law->partner_chances[side] = chances;
    for (uint64_t own = 0; own < groups; own++, chances += groups) {
        double mean = 0;
        for (uint64_t far = 0; far < groups; far++) {
            uint64_t cell = side == RGM_SIDE_OUT ? own * groups + far : far * groups + own;
            bool possible = rgm_cell_size(space, &space->groups, own, far) > 0;
            chances[far] = possible ? probability(law->cells[cell].odds, scale) : NAN;
            mean += possible ? chances[far] * (double)rgm_set_size(&space->groups, far) : 0;
        }
        mean = mean > 0 ? mean / (double)space->n : 1;
        for (uint64_t far = 0; far < groups; far++) {
            chances[far] = isnan(chances[far]) ? 0 : chances[far] + UNIFORM_PARTNERS * mean;
            weights[far] = chances[far] * (double)rgm_set_size(&space->groups, far);
        }
        RGM_TRY(rgm_alias_build(context, &law->memory, weights, groups, &law->partners[side][own]));
        for (uint64_t far = 0; far < groups && law->partners[side][own].count; far++) {
            chances[far] /= law->partners[side][own].total;
        }
    }
    return RGM_OK;
}

static rgm_status build_proposals(rgm_context *context, rgm_ergm_law *law, bool only_listed,
                                  uint64_t ties)
{
    const rgm_ergm_space *space = law->space;
    const rgm_constraints *constraints = &space->constraints;
    uint64_t cells = space->groups.count * space->groups.count;
    uint64_t listed = law->listed->count;
    RGM_POOL(pool);
    double *weights = rgm_pool_array(context, &pool, cells + listed, sizeof *weights);
    law->cells = rgm_pool_array(context, &law->memory, cells, sizeof *law->cells);
    law->listed_odds = rgm_pool_array(context, &law->memory, listed, sizeof *law->listed_odds);
    law->birth_places =
        rgm_pool_array(context, &law->memory, cells + listed, sizeof(rgm_birth_place));
    law->members = rgm_pool_array(context, &law->memory, space->n + 2 * listed, sizeof(rgm_node));
    RGM_TRY(pool.status);
    RGM_TRY(law->memory.status);
    RGM_TRY(find_odds(context, law, weights));
    if (only_listed) {
        memset(weights, 0, cells * sizeof *weights);
    }
    double scale = constraints->keeps_edges ? find_scale(law, weights, cells, (double)ties) : 1;
    RGM_TRY(weigh_births(context, law, scale, weights));
    if (!only_listed && (constraints->keeps_degrees[RGM_SIDE_OUT] ||
                         constraints->keeps_degrees[RGM_SIDE_IN] || constraints->bounded)) {
        RGM_TRY(weigh_partners(context, law, RGM_SIDE_OUT, scale, weights));
        RGM_TRY(weigh_partners(context, law, RGM_SIDE_IN, scale, weights));
    }
    return RGM_OK;
}

rgm_status rgm_ergm_law_new(rgm_context *context, const rgm_ergm_space *space,
                            const double *coefficients, const rgm_pair_list *free_pairs,
                            uint64_t ties, rgm_ergm_law **law)
{
    RGM_OWNED(rgm_ergm_law) built = rgm_allocate_zeroed(context, 1, sizeof *built);
    if (!built) {
        return RGM_ERROR_MEMORY;
    }
    /* One more, which is 0, for the padding of the cells' parts. */
    double *copy = rgm_pool_zeroed(context, &built->memory, space->count + 1, sizeof *copy);
    RGM_TRY(built->memory.status);
    built->coefficients = memcpy(copy, coefficients, space->count * sizeof *copy);
    built->space = space;
    built->listed = free_pairs ? free_pairs : &space->special;
    built->by_cell = space->cell_parts && built->listed->count == 0;
    if (!free_pairs) {
        built->closing_share = space->closes_triangles && !space->modes ? CLOSING_SHARE : 0;
        built->reciprocating_share = space->reads_reverse ? RECIPROCATING_SHARE : 0;
    }
    RGM_TRY(gather_terms(context, built));
    RGM_TRY(build_proposals(context, built, free_pairs, ties));
    *law = RGM_TAKE(built);
    return RGM_OK;
}
