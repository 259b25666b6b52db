/* A set grows from its greatest node. Its candidates, the nodes next to it that may still join, are
 * the tail of a stack. A candidate stacks its edges to the nodes that were not candidates before
 * it, so the edges that can bring the last node are the tail of a second stack.
 *
 * Sampling gives every stem the same chance. To spend no time on the way to stems that are not
 * taken, a branch is left out as soon as it seems to hold less than one that is. Large branches are
 * always entered, so no cluster is much heavier than a stem. */
#include "motif/walk/walker.h"

#include "core/pace.h"

#include <math.h>

enum {
    /* A step is the tally of one pattern. These are the other costs, in steps. */
    STEPS_PER_CHOICE = 10,
    STEPS_PER_CANDIDATE = 3
};

/* A set on the way to its stems. */
typedef struct {
    uint32_t members;
    uint32_t first; /* The place of its first candidate. */
    uint64_t pattern;
    uint64_t hash; /* Of the seed and the members: its random number. */
    double chance; /* That the walk gets here. */
    bool shared;
} branch;

static uint32_t link_shift(rgm_shape_format format, uint32_t member)
{
    return format.node_bits + member * rgm_link_bits(format);
}

rgm_status rgm_set_walker_start(rgm_context *context, const rgm_walk *walk, rgm_pool *pool,
                                rgm_set_walker *self)
{
    const rgm_ranked *rows = &walk->graph->numbered.rows;
    uint64_t signatures = UINT64_C(1) << link_shift(walk->format, walk->depth);
    self->walk = walk;
    self->signatures = rgm_pool_array(context, pool, rows->n, sizeof *self->signatures);
    self->stacked = rgm_pool_zeroed(context, pool, rows->n, sizeof *self->stacked);
    self->candidates = rgm_pool_array(context, pool, rows->n + 1, sizeof *self->candidates);
    self->first_edges = rgm_pool_array(context, pool, rows->n + 2, sizeof *self->first_edges);
    self->edges = rgm_pool_array(context, pool, rows->pairs + 1, sizeof *self->edges);
    self->holders = rgm_pool_zeroed(context, pool, signatures, sizeof *self->holders);
    self->groups =
        rgm_pool_array(context, pool, rgm_min(signatures, rows->n) + 1, sizeof(rgm_group));
    RGM_TRY(pool->status);
    RGM_FOR_POLLED (context, node, rows->n) {
        self->signatures[node] = walk->graph->node_codes[node];
    }
    self->tally = (rgm_walk_tally){.format = walk->format, .sampled = walk->fraction < 1};
    return rgm_walk_tally_start(context, &self->tally);
}

/* Stacks the edges of the new candidates, from place `first` to the top. */
static rgm_status stack_edges(rgm_context *context, rgm_set_walker *self, uint32_t first)
{
    const rgm_ranked rows = self->walk->graph->numbered.rows;
    const uint8_t *links = self->walk->graph->links;
    rgm_stacked_edge *edges = self->edges;
    bool *stacked = self->stacked;
    rgm_node root = self->root;
    size_t count = self->first_edges[first];
    for (uint32_t place = first; place < self->top; place++) {
        rgm_node node = self->candidates[place];
        uint64_t arc = rows.offsets[node];
        stacked[node] = true;
        for (uint64_t end = rows.offsets[node + 1]; arc < end && rows.entries[arc] < root; arc++) {
            edges[count] = (rgm_stacked_edge){node, rows.entries[arc], links[arc]};
            count += !stacked[rows.entries[arc]];
        }
        self->first_edges[place + 1] = (uint32_t)count;
        RGM_TRY(
            rgm_spend(context, &self->tally.steps, STEPS_PER_CANDIDATE + arc - rows.offsets[node]));
    }
    return RGM_OK;
}

/* Makes the node at `place` member number `member` of the set. */
static rgm_status choose(rgm_context *context, rgm_set_walker *self, uint32_t place,
                         uint32_t member)
{
    uint32_t *signatures = self->signatures;
    uint32_t node_bits = self->walk->format.node_bits;
    uint32_t shift = link_shift(self->walk->format, member);
    uint32_t old_top = self->top;
    uint32_t top = old_top;
    for (size_t i = self->first_edges[place], end = self->first_edges[place + 1]; i < end; i++) {
        rgm_stacked_edge edge = self->edges[i];
        self->candidates[top] = edge.to;
        top += signatures[edge.to] >> node_bits == 0;
        signatures[edge.to] |= edge.link << shift;
    }
    self->top = top;
    return stack_edges(context, self, old_top);
}

static void undo_choice(rgm_set_walker *self, uint32_t place, uint32_t member)
{
    uint32_t node_bits = self->walk->format.node_bits;
    uint32_t kept = (1U << link_shift(self->walk->format, member)) - 1;
    uint32_t top = self->top;
    for (size_t i = self->first_edges[place], end = self->first_edges[place + 1]; i < end; i++) {
        rgm_node node = self->edges[i].to;
        bool is_candidate = (self->signatures[node] &= kept) >> node_bits != 0;
        self->stacked[node] = is_candidate;
        top -= !is_candidate;
    }
    self->top = top;
}

/* Groups the candidates from `first` on by their signatures, and returns the number of groups. */
static uint32_t group_candidates(rgm_set_walker *self, uint32_t first)
{
    uint32_t count = 0;
    for (uint32_t place = first, top = self->top; place < top; place++) {
        uint32_t signature = self->signatures[self->candidates[place]];
        self->groups[count].signature = signature;
        count += self->holders[signature]++ == 0;
    }
    for (uint32_t i = 0; i < count; i++) {
        self->groups[i].holders = self->holders[self->groups[i].signature];
        self->holders[self->groups[i].signature] = 0;
    }
    return count;
}

/* Tallies each candidate, or each pair of them as though it had no link. */
static rgm_status tally_groups(rgm_context *context, rgm_set_walker *self, const branch *stem)
{
    rgm_shape_format format = self->walk->format;
    uint32_t last_shift = rgm_shape_bits(format, format.size - 1);
    uint32_t count = group_candidates(self, stem->first);
    for (uint32_t i = 0; i < count; i++) {
        rgm_group group = self->groups[i];
        uint64_t pattern = stem->pattern | (uint64_t)group.signature
                                               << rgm_shape_bits(format, stem->members);
        if (stem->members + 1 == format.size) {
            RGM_TRY(rgm_tally_pattern(context, &self->tally, pattern, group.holders));
            continue;
        }
        for (uint32_t j = 0; j < i + (group.holders > 1); j++) {
            int64_t pairs = j == i ? (int64_t)group.holders * (group.holders - 1) / 2
                                   : (int64_t)group.holders * self->groups[j].holders;
            RGM_TRY(rgm_tally_pattern(context, &self->tally,
                                      pattern | (uint64_t)self->groups[j].signature << last_shift,
                                      pairs));
        }
        RGM_TRY(rgm_spend(context, &self->tally.steps, i));
    }
    return rgm_spend(context, &self->tally.steps, STEPS_PER_CHOICE + self->top - stem->first);
}

/* Tallies each edge from a candidate. If its other end is a candidate too, it takes back the
 * unlinked pair that tally_groups() counted for them. */
static rgm_status tally_edges(rgm_context *context, rgm_set_walker *self, const branch *stem)
{
    rgm_shape_format format = self->walk->format;
    uint32_t near_shift = rgm_shape_bits(format, stem->members);
    uint32_t far_shift = rgm_shape_bits(format, stem->members + 1);
    uint32_t shift = far_shift + link_shift(format, stem->members);
    const rgm_stacked_edge *edges = self->edges + self->first_edges[stem->first];
    size_t count = self->first_edges[self->top] - self->first_edges[stem->first];
    RGM_FOR_POLLED (context, i, count) {
        uint64_t far = self->signatures[edges[i].to];
        uint64_t unlinked = stem->pattern |
                            (uint64_t)self->signatures[edges[i].from] << near_shift |
                            far << far_shift;
        RGM_TRY(rgm_tally_pattern(context, &self->tally,
                                  unlinked | (uint64_t)edges[i].link << shift, 1));
        if (far >> format.node_bits) {
            RGM_TRY(rgm_tally_pattern(context, &self->tally, unlinked, -1));
        }
    }
    return rgm_spend(context, &self->tally.steps, count);
}

/* As though the surroundings were a tree. */
static double guess_sets(double candidates, double branching, uint32_t more_members)
{
    double sets = more_members > 0 ? candidates : 1;
    for (uint32_t member = 2; member <= more_members; member++) {
        sets *= candidates / member + branching;
    }
    return sets;
}

static double branching_at(const rgm_numbered_graph *graph, rgm_node root)
{
    uint64_t reach = 0;
    for (uint64_t arc = graph->rows.offsets[root]; arc < graph->rows.middles[root]; arc++) {
        reach += graph->degrees[graph->rows.entries[arc]] - 1;
    }
    return (double)reach /
           (double)rgm_max(graph->rows.middles[root] - graph->rows.offsets[root], 1);
}

double rgm_guess_stems(const rgm_walk *walk, rgm_node root)
{
    const rgm_numbered_graph *graph = &walk->graph->numbered;
    return guess_sets((double)(graph->rows.middles[root] - graph->rows.offsets[root]),
                      branching_at(graph, root), walk->depth - 1);
}

/* The stems under the candidate at `place`, if it joins a set of `members`. */
static double guess_branch(const rgm_set_walker *self, uint32_t members, uint32_t place)
{
    uint32_t edges = self->first_edges[place + 1] - self->first_edges[place];
    return guess_sets(self->top - place - 1 + edges, self->branching,
                      self->walk->depth - members - 1);
}

static double chance_of(const rgm_walk *walk, double stems, double parent_chance)
{
    double chance = walk->fraction * (stems > 1 ? stems : 1);
    return chance < parent_chance ? chance : parent_chance;
}

/* Whether this task enters the branch of the candidate at `place`. If so it settles `child`. */
static bool enters(const rgm_set_walker *self, const branch *parent, uint32_t place, branch *child)
{
    const rgm_walk *walk = self->walk;
    double stems = guess_branch(self, parent->members, place);
    child->hash = rgm_scramble(parent->hash + RGM_GOLDEN_RATIO * (self->candidates[place] + 1));
    child->chance = chance_of(walk, stems, parent->chance);
    /* A cluster belongs to one task. */
    child->shared = parent->shared && child->chance == 1 && stems > walk->shared_stems;
    if (parent->shared && !child->shared && (uint32_t)child->hash % walk->tasks != self->task) {
        return false;
    }
    return rgm_word_to_unit(child->hash) * parent->chance < child->chance;
}

/* It recurses once for each member of a stem. */
static rgm_status grow(rgm_context *context, rgm_set_walker *self, const branch *set)
{
    const rgm_walk *walk = self->walk;
    if (set->members == walk->depth) {
        RGM_TRY(tally_groups(context, self, set));
        return set->members + 1 < walk->format.size ? tally_edges(context, self, set) : RGM_OK;
    }
    for (uint32_t place = set->first; place < self->top; place++) {
        branch child = {.members = set->members + 1, .first = place + 1, .chance = 1};
        if ((set->shared || walk->fraction < 1) && !enters(self, set, place, &child)) {
            continue;
        }
        child.pattern = set->pattern | (uint64_t)self->signatures[self->candidates[place]]
                                           << rgm_shape_bits(walk->format, set->members);
        if (child.chance < set->chance) {
            rgm_open_cluster(&self->tally);
        }
        RGM_TRY(choose(context, self, place, set->members));
        RGM_TRY(grow(context, self, &child));
        undo_choice(self, place, set->members);
        if (child.chance < set->chance) {
            rgm_close_cluster(&self->tally, set->chance - child.chance);
        }
    }
    return rgm_spend(context, &self->tally.steps, 1 + self->top - set->first);
}

/* The root stands at place 0, with its edges to lesser nodes. */
static rgm_status choose_root(rgm_context *context, rgm_set_walker *self, rgm_node root)
{
    const rgm_colored_graph *graph = self->walk->graph;
    const rgm_ranked *rows = &graph->numbered.rows;
    uint32_t length = (uint32_t)(rows->middles[root] - rows->offsets[root]);
    /* Greatest first: a candidate's edges are tallied once for each candidate before it. */
    RGM_FOR_POLLED (context, i, length) {
        uint64_t arc = rows->middles[root] - 1 - i;
        self->edges[i] = (rgm_stacked_edge){root, rows->entries[arc], graph->links[arc]};
    }
    self->root = root;
    self->branching = branching_at(&graph->numbered, root);
    self->top = 1;
    self->first_edges[0] = 0;
    self->first_edges[1] = length;
    return choose(context, self, 0, 0);
}

rgm_status rgm_walk_root(rgm_context *context, rgm_set_walker *self, rgm_node root, bool shared)
{
    branch set = {.members = 1,
                  .first = 1,
                  .pattern = self->signatures[root],
                  .hash = rgm_scramble(rgm_scramble(root) ^ self->walk->seed),
                  .chance = 1,
                  .shared = shared};
    RGM_TRY(choose_root(context, self, root));
    RGM_TRY(grow(context, self, &set));
    undo_choice(self, 0, 0);
    return RGM_OK;
}

/* What it took to choose the member at `place`, which raised the top from `old_top`. */
static double steps_to_choose(const rgm_set_walker *self, uint32_t place, uint32_t old_top)
{
    return STEPS_PER_CHOICE + STEPS_PER_CANDIDATE * (self->top - old_top) +
           (self->first_edges[self->top] - self->first_edges[old_top]) / 2.0 +
           (self->first_edges[place + 1] - self->first_edges[place]) + (self->top - place);
}

rgm_status rgm_probe_root(rgm_context *context, rgm_set_walker *self, rgm_node root,
                          rgm_stream *stream, double *steps)
{
    const rgm_walk *walk = self->walk;
    uint32_t places[RGM_MOTIF_MAX_SIZE] = {0};
    RGM_TRY(choose_root(context, self, root));
    *steps = steps_to_choose(self, 0, 1);
    double branches = 1;
    double chance = 1;
    uint32_t member = 1;
    for (; member < walk->depth && places[member - 1] + 1 < self->top; member++) {
        uint32_t first = places[member - 1] + 1;
        uint32_t old_top = self->top;
        branches *= old_top - first;
        places[member] = first + (uint32_t)rgm_random_below(stream, old_top - first);
        chance = chance_of(walk, guess_branch(self, member, places[member]), chance);
        RGM_TRY(choose(context, self, places[member], member));
        *steps += branches * chance * steps_to_choose(self, places[member], old_top);
    }
    if (member == walk->depth && member + 1 < walk->format.size) {
        uint32_t first = places[member - 1] + 1;
        double groups = group_candidates(self, first);
        *steps += branches * chance *
                  (groups * groups / 2 + self->first_edges[self->top] - self->first_edges[first]);
    }
    while (member-- > 0) {
        undo_choice(self, places[member], member);
    }
    return RGM_OK;
}
