/* Joining r and s adds their rows, which saves ln C(a + b, a) in each column where they have a and
 * b. That is 0 unless both are positive, so only the positive cells of each column are visited. */
#include "fit/blocks/merges.h"

#include "core/pace.h"
#include "numeric/sort.h"

#include <math.h>

enum {
    /* At an upper level those scores are only a guide, so this many partners are tried exactly. */
    LEVEL_TRIES = 4
};

typedef struct {
    const rgm_tally *tally;
    rgm_block_code code; /* The code under which the pairs are scored. */
    float *changes;      /* For each r and s, what joining them adds to the length. */
    rgm_block *blocks;   /* The positive cells of one column, and their counts and terms. */
    uint32_t *counts;
    double *terms;
} scorer;

static uint64_t score_column(const scorer *self, const uint32_t *cells, uint32_t skipped)
{
    const rgm_counting *counting = self->tally->problem->counting;
    uint32_t count = self->tally->count;
    uint32_t found = 0;
    for (uint32_t block = 0; block < count; block++) {
        self->blocks[found] = (rgm_block)block;
        self->counts[found] = cells[block];
        found += (cells[block] > 0) & (block != skipped);
    }
    for (uint32_t i = 0; i < found; i++) {
        uint64_t own = self->counts[i];
        double term = self->terms[i] = rgm_log_factorial(counting, own);
        float *changes = self->changes + (size_t)self->blocks[i] * count;
        for (uint32_t j = 0; j < i; j++) {
            changes[self->blocks[j]] +=
                (float)(term + self->terms[j] - rgm_log_factorial(counting, own + self->counts[j]));
        }
    }
    return count + (uint64_t)found * found / 2;
}

/* The change in the terms of the two blocks themselves, and of the edges among their nodes. */
static double inner_change(const rgm_tally *tally, rgm_block_code code, uint32_t r, uint32_t s)
{
    const rgm_block_problem *problem = tally->problem;
    rgm_totals one = tally->totals[r];
    rgm_totals other = tally->totals[s];
    uint64_t within_r = rgm_tally_row(tally, 0, r)[r];
    uint64_t within_s = rgm_tally_row(tally, 0, s)[s];
    uint64_t edges = within_r + within_s;
    double change = rgm_block_length(problem, code, rgm_totals_plus(one, other)) -
                    rgm_inner_length(problem, code, one.nodes, within_r) -
                    rgm_inner_length(problem, code, other.nodes, within_s);
    for (uint32_t side = 0; side < problem->side_count; side++) {
        uint32_t between = rgm_tally_row(tally, side, r)[s];
        change -= rgm_outer_length(problem, code, (uint64_t)one.nodes * other.nodes, between);
        edges += between;
    }
    return change + rgm_inner_length(problem, code, one.nodes + other.nodes, edges);
}

static double level_change(const rgm_tally *tally, uint32_t r, uint32_t s)
{
    const rgm_block_problem *problem = tally->problem;
    uint64_t one = tally->totals[r].nodes;
    uint64_t other = tally->totals[s].nodes;
    double change = inner_change(tally, RGM_CODE_LEVEL, r, s) -
                    rgm_block_length(problem, RGM_CODE_LEVEL, tally->totals[r]) -
                    rgm_block_length(problem, RGM_CODE_LEVEL, tally->totals[s]);
    for (uint32_t side = 0; side < problem->side_count; side++) {
        const uint32_t *from_r = rgm_tally_row(tally, side, r);
        const uint32_t *from_s = rgm_tally_row(tally, side, s);
        for (uint32_t t = 0; t < tally->count; t++) {
            uint64_t nodes = tally->totals[t].nodes;
            if (t != r && t != s) {
                change += rgm_log_multisets(problem->counting, (one + other) * nodes,
                                            from_r[t] + from_s[t]) -
                          rgm_log_multisets(problem->counting, one * nodes, from_r[t]) -
                          rgm_log_multisets(problem->counting, other * nodes, from_s[t]);
            }
        }
    }
    return change;
}

static rgm_status score_pairs(rgm_context *context, const scorer *self)
{
    const rgm_tally *tally = self->tally;
    const rgm_block_problem *problem = tally->problem;
    uint32_t count = tally->count;
    uint64_t spent = 0;
    for (uint32_t side = 0; side < problem->side_count; side++) {
        for (uint32_t t = 0; t < count; t++) {
            RGM_TRY(
                rgm_spend(context, &spent, score_column(self, rgm_tally_row(tally, side, t), t)));
        }
    }
    for (size_t k = 0; k < problem->classes; k++) {
        const uint32_t *sizes = tally->class_sizes + k * tally->stride;
        RGM_TRY(rgm_spend(context, &spent, score_column(self, sizes, count)));
    }
    for (uint32_t r = 0; r < count; r++) {
        self->terms[r] = rgm_block_length(problem, self->code, tally->totals[r]);
        float *changes = self->changes + (size_t)r * count;
        for (uint32_t s = 0; s < r; s++) {
            changes[s] = tally->modes[r] != tally->modes[s]
                             ? INFINITY
                             : (float)(changes[s] + inner_change(tally, self->code, r, s) -
                                       self->terms[r] - self->terms[s]);
            self->changes[(size_t)s * count + r] = changes[s];
        }
        changes[r] = INFINITY;
        RGM_TRY(rgm_spend(context, &spent, 8 * (uint64_t)r));
    }
    return RGM_OK;
}

/* The best block to join `block` to. The key is the change in length, and the index holds both
 * blocks, 32 bits each. */
static rgm_keyed best_partner(const scorer *self, uint32_t block)
{
    const rgm_tally *tally = self->tally;
    bool level = tally->problem->code == RGM_CODE_LEVEL;
    float *changes = self->changes + (size_t)block * tally->count;
    rgm_keyed best = {INFINITY};
    for (int tries = level ? LEVEL_TRIES : 1; tries > 0; tries--) {
        uint32_t partner = 0;
        for (uint32_t s = 1; s < tally->count; s++) {
            partner = changes[s] < changes[partner] ? s : partner;
        }
        double change = changes[partner];
        if (level && change < INFINITY) {
            change = level_change(tally, block, partner);
        }
        if (change < best.key) {
            best = (rgm_keyed){change, (uint64_t)block << 32 | partner};
        }
        changes[partner] = INFINITY;
    }
    return best;
}

/* Sets into[s] = r for each chosen pair, and returns how many there are. */
static uint32_t choose_pairs(const rgm_tally *tally, const rgm_keyed *offers, uint32_t most,
                             bool *taken, rgm_block *into)
{
    uint32_t mode_counts[2] = {tally->mode_counts[0], tally->mode_counts[1]};
    double prior = rgm_prior_length(tally->problem, mode_counts);
    uint32_t chosen = 0;
    for (uint32_t i = 0; i < tally->count && chosen < most && offers[i].key < INFINITY; i++) {
        uint32_t r = (uint32_t)(offers[i].index >> 32);
        uint32_t s = (uint32_t)offers[i].index;
        if (taken[r] || taken[s]) {
            continue;
        }
        mode_counts[tally->modes[r]]--;
        double lesser_prior = rgm_prior_length(tally->problem, mode_counts);
        if (tally->count - chosen <= RGM_MOST_BLOCKS && offers[i].key + lesser_prior >= prior) {
            mode_counts[tally->modes[r]]++;
            continue;
        }
        prior = lesser_prior;
        taken[r] = taken[s] = true;
        into[s] = (rgm_block)r;
        chosen++;
    }
    return chosen;
}

rgm_status rgm_merge_blocks(rgm_context *context, rgm_tally *tally, uint32_t most)
{
    const rgm_block_problem *problem = tally->problem;
    uint64_t count = tally->count;
    RGM_POOL(pool);
    scorer self = {tally, problem->code == RGM_CODE_LEVEL ? RGM_CODE_PLAIN : problem->code};
    self.changes = rgm_pool_zeroed(context, &pool, count * count, sizeof *self.changes);
    self.blocks = rgm_pool_array(context, &pool, count, sizeof *self.blocks);
    self.counts = rgm_pool_array(context, &pool, count, sizeof *self.counts);
    self.terms = rgm_pool_array(context, &pool, count, sizeof *self.terms);
    rgm_keyed *offers = rgm_pool_array(context, &pool, 2 * count, sizeof *offers);
    bool *taken = rgm_pool_zeroed(context, &pool, count, sizeof *taken);
    rgm_block *into = rgm_pool_array(context, &pool, count, sizeof *into);
    RGM_TRY(pool.status);
    RGM_TRY(score_pairs(context, &self));
    uint64_t spent = 0;
    for (uint32_t block = 0; block < count; block++) {
        offers[block] = best_partner(&self, block);
        into[block] = (rgm_block)block;
        RGM_TRY(rgm_spend(context, &spent, count));
    }
    RGM_TRY(rgm_sort_keyed(context, offers, offers + count, count));
    if (choose_pairs(tally, offers, most, taken, into) == 0) {
        return RGM_OK;
    }
    RGM_FOR_POLLED (context, node, problem->n) {
        tally->block_of[node] = into[tally->block_of[node]];
    }
    return rgm_tally_count(context, tally);
}
