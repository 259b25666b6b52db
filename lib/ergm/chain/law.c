#include "ergm/chain/law.h"

#include "core/pace.h"

#include <stdlib.h>

enum {
    EXAMPLES_OF_GROUPS = 4,
    SCALING_STEPS = 40
};

/* These stand for infinity, so that no sum is NaN: in the coefficient of a dependent term, and in
 * the log odds of a tie that is forced. What is forbidden outweighs what is forced. */
static const double HUGE_WEIGHT = 1e9;
static const double FORCED_LOG_ODDS = 1e6;
/* Births are drawn as if no log odds were further from 0, so that their chances do not underflow.
 */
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

static double settle_infinities(double log_odds)
{
    if (log_odds == INFINITY) {
        return FORCED_LOG_ODDS;
    }
    return isnan(log_odds) ? -INFINITY : log_odds;
}

static double odds_of(double log_odds)
{
    return log_odds == -INFINITY ? 0 : exp(fmax(-MOST_LOG_ODDS, fmin(log_odds, MOST_LOG_ODDS)));
}

double rgm_independent_log_odds(const rgm_ergm_law *law, rgm_node tail, rgm_node head,
                                bool by_class, double *change)
{
    rgm_add_independent(law->space, tail, head, by_class, change);
    return settle_infinities(rgm_take_log_odds(law->space->count, law->coefficients, change));
}

/* Exact for classes. For coarser groups any finite guess leaves the chain's law as it is. */
static double cell_log_odds(const rgm_ergm_law *law, uint64_t a, uint64_t b, double *change)
{
    const rgm_ergm_space *space = law->space;
    const rgm_node_sets *groups = &space->groups;
    double sum = 0;
    if (space->cell_parts) {
        const rgm_part *parts = space->cell_parts + (a * groups->count + b) * space->width;
        for (size_t i = 0; i < space->width; i++) {
            sum += parts[i].value * law->coefficients[parts[i].index];
        }
        return settle_infinities(sum);
    }
    for (uint64_t i = 0; i < EXAMPLES_OF_GROUPS; i++) {
        uint64_t tail = groups->starts[a] + rgm_set_size(groups, a) * i / EXAMPLES_OF_GROUPS;
        uint64_t head = groups->starts[b] +
                        rgm_set_size(groups, b) * (2 * i + 1) / (2 * (uint64_t)EXAMPLES_OF_GROUPS);
        if (tail != head) {
            sum += odds_of(rgm_independent_log_odds(law, groups->members[tail],
                                                    groups->members[head], true, change));
        }
    }
    return log(sum / EXAMPLES_OF_GROUPS);
}

/* The pairs that a birth in this ordered cell may be at. An undirected cell counts once. */
static double cell_pairs(const rgm_ergm_space *space, uint64_t a, uint64_t b)
{
    if (!space->directed && a > b) {
        return 0;
    }
    return (double)rgm_cell_size(space, &space->groups, a, b) * (space->directed && a == b ? 2 : 1);
}

/* The birth places are the cells, and then the listed pairs. */
typedef struct {
    uint64_t count;
    double *odds;    /* Of one pair there. */
    double *weights; /* First the pairs there, and then the ties that they expect. */
    double scale;    /* Multiplies the odds. */
} places;

static rgm_status find_odds(rgm_context *context, rgm_ergm_law *law, places *all)
{
    const rgm_ergm_space *space = law->space;
    uint64_t groups = space->groups.count;
    uint64_t cells = groups * groups;
    RGM_POOL(pool);
    double *change = rgm_pool_zeroed(context, &pool, space->count, sizeof *change);
    RGM_TRY(pool.status);
    double mean = 0;
    for (uint64_t a = 0, cell = 0; a < groups; a++) {
        for (uint64_t b = 0; b < groups; b++, cell++) {
            bool mirrored = !space->directed && a > b;
            law->cells[cell].log_odds =
                mirrored ? law->cells[b * groups + a].log_odds : cell_log_odds(law, a, b, change);
            all->odds[cell] =
                mirrored ? all->odds[b * groups + a] : odds_of(law->cells[cell].log_odds);
            all->weights[cell] = cell_pairs(space, a, b);
            mean += fmin(all->odds[cell], 1) * all->weights[cell] / space->pairs;
        }
        RGM_TRY(rgm_poll(context));
    }
    for (uint64_t cell = 0; !space->cell_parts && cell < cells; cell++) {
        all->odds[cell] += mean > 0 ? UNIFORM_PARTNERS * mean : 1;
    }
    uint64_t spent = 0;
    for (uint64_t i = 0; i < law->listed->count; i++) {
        const rgm_node *ends = law->listed->ends + 2 * i;
        law->listed_odds[i].log_odds =
            rgm_independent_log_odds(law, ends[0], ends[1], false, change);
        all->odds[cells + i] = odds_of(law->listed_odds[i].log_odds);
        all->weights[cells + i] = 1;
        RGM_TRY(rgm_spend(context, &spent, space->count));
    }
    return RGM_OK;
}

static double probability(const places *all, uint64_t place)
{
    double odds = all->odds[place] * all->scale;
    return odds / (1 + odds);
}

/* If the ties are counted, the odds have no level. This finds one that expects about that many. */
static void find_scale(places *all, double ties)
{
    for (int step = 0; step < SCALING_STEPS; step++) {
        double expected = 0;
        for (uint64_t place = 0; place < all->count; place++) {
            expected += all->weights[place] * probability(all, place);
        }
        if (!(expected > 0 && ties > 0) || (expected < 1.2 * ties && expected > ties / 1.2)) {
            break;
        }
        all->scale = fmin(all->scale * ties / expected, 1e100);
    }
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

/* A listed pair is also drawn as one of its cell's, unless the cells are out of use. */
static rgm_status weigh_births(rgm_context *context, rgm_ergm_law *law, places *all,
                               bool only_listed)
{
    const rgm_ergm_space *space = law->space;
    uint64_t groups = space->groups.count;
    uint64_t cells = groups * groups;
    RGM_FOR_POLLED (context, place, all->count) {
        all->weights[place] *= only_listed && place < cells ? 0 : probability(all, place);
    }
    RGM_TRY(rgm_alias_build(context, &law->memory, all->weights, all->count, &law->births));
    double unit = law->births.count ? 1 / law->births.total : 0;
    for (uint64_t a = 0, cell = 0; a < groups; a++) {
        for (uint64_t b = 0; b < groups; b++, cell++) {
            law->cells[cell].log_chance = !space->directed && a > b
                                              ? law->cells[b * groups + a].log_chance
                                              : log(unit * probability(all, cell));
        }
    }
    RGM_FOR_POLLED (context, i, law->listed->count) {
        const rgm_node *ends = law->listed->ends + 2 * i;
        uint64_t cell = space->groups.of_node[ends[0]] * groups + space->groups.of_node[ends[1]];
        double in_cell = only_listed ? 0 : probability(all, cell);
        law->listed_odds[i].log_chance = log(unit * (in_cell + all->weights[cells + i]));
    }
    return list_birth_places(context, law);
}

static rgm_status weigh_partners(rgm_context *context, rgm_ergm_law *law, rgm_side side,
                                 const places *all)
{
    double *weights = all->weights;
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
            chances[far] = possible ? probability(all, cell) : NAN;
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
    places all = {cells + listed, rgm_pool_array(context, &pool, cells + listed, sizeof(double)),
                  rgm_pool_array(context, &pool, cells + listed, sizeof(double)), 1};
    law->cells = rgm_pool_array(context, &law->memory, cells, sizeof *law->cells);
    law->listed_odds = rgm_pool_array(context, &law->memory, listed, sizeof *law->listed_odds);
    law->birth_places =
        rgm_pool_array(context, &law->memory, cells + listed, sizeof(rgm_birth_place));
    law->members = rgm_pool_array(context, &law->memory, space->n + 2 * listed, sizeof(rgm_node));
    RGM_TRY(pool.status);
    RGM_TRY(law->memory.status);
    RGM_TRY(find_odds(context, law, &all));
    if (constraints->keeps_edges) {
        find_scale(&all, (double)ties);
    }
    RGM_TRY(weigh_births(context, law, &all, only_listed));
    if (constraints->keeps_edges || rgm_has_least_degree(constraints)) {
        RGM_TRY(weigh_partners(context, law, RGM_SIDE_OUT, &all));
        RGM_TRY(weigh_partners(context, law, RGM_SIDE_IN, &all));
    }
    return RGM_OK;
}

/* If a pair with no two-path or reverse arc has just its own odds, a few more births than those
 * expect renew the ties best. Other terms may move the odds of every pair, and the ties then tell
 * more. */
void rgm_expect_ties(rgm_ergm_law *law, double ties)
{
    bool local = true;
    for (size_t i = 0; i < law->term_count; i++) {
        local &= law->terms[i].closes_triangles || law->terms[i].dependence == RGM_ON_REVERSE_ARC;
    }
    double slots = local ? fmax(ties / 4, fmin(1.5 * law->births.total, 2 * ties)) : 2 * ties;
    law->slots = law->births.count ? 1 + slots : 0;
    law->log_slots = log(1 + slots);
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
    built->closes_two_paths = !free_pairs && space->closes_triangles && !space->modes;
    built->reciprocates = !free_pairs && space->reads_reverse;
    RGM_TRY(gather_terms(context, built));
    RGM_TRY(build_proposals(context, built, free_pairs, ties));
    rgm_expect_ties(built, (double)ties);
    *law = RGM_TAKE(built);
    return RGM_OK;
}
