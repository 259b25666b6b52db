/* Sorts the nodes of an ERGM into classes that its terms cannot tell apart, and into groups. */
#include "core/pace.h"
#include "ergm/space.h"
#include "numeric/sort.h"

enum {
    /* With more classes than this, nodes are merged into groups. A table by class costs an
     * exponential for each pair of classes whenever the coefficients change. Without one, each
     * proposal costs an exponential and a pass over all the coefficients. */
    MOST_CLASSES = 160,
    MOST_CLASSES_OF_LONG_FORMULA = 512,
    LONG_FORMULA = 32,
    MOST_GROUPS = 96
};

typedef struct {
    rgm_context *context;
    uint64_t n;
    rgm_entry *entries; /* 2n of them. */
    rgm_node_sets *sets;
} sorter;

/* Splits each set by the term's classes, of which runs are merged to leave at most `bins`. A term
 * numbers the classes of a covariate in order, so a run is a range of values. */
static rgm_status split(const sorter *self, const rgm_term *term, uint64_t bins)
{
    rgm_node_sets *sets = self->sets;
    RGM_FOR_POLLED (self->context, node, self->n) {
        uint64_t bin = term ? term->node_class[node] * bins / term->class_count : 0;
        self->entries[node] =
            (rgm_entry){(uint64_t)sets->of_node[node] << 32 | bin, .integer = node};
    }
    RGM_TRY(rgm_sort_entries(self->context, self->entries, self->entries + self->n, self->n));
    sets->count = 0;
    RGM_FOR_POLLED (self->context, place, self->n) {
        if (place == 0 || self->entries[place].key != self->entries[place - 1].key) {
            sets->starts[sets->count++] = place;
        }
        sets->members[place] = (rgm_node)self->entries[place].integer;
        sets->of_node[sets->members[place]] = (uint32_t)(sets->count - 1);
    }
    sets->starts[sets->count] = self->n;
    return RGM_OK;
}

static rgm_status start_from_modes(const sorter *self, rgm_ergm_space *space)
{
    rgm_node_sets *sets = self->sets;
    sets->of_node = rgm_pool_array(self->context, &space->memory, self->n, sizeof *sets->of_node);
    sets->members = rgm_pool_array(self->context, &space->memory, self->n, sizeof *sets->members);
    sets->starts = rgm_pool_array(self->context, &space->memory, self->n + 1, sizeof *sets->starts);
    RGM_TRY(space->memory.status);
    RGM_FOR_POLLED (self->context, node, self->n) {
        sets->of_node[node] = space->modes ? space->modes[node] : 0;
    }
    return split(self, NULL, 1);
}

static bool has_classes(const rgm_term *term)
{
    return term->dependence != RGM_ON_ANY_EDGE && term->node_class;
}

/* Takes the terms with the fewest classes first, since a factor loses the most by being merged. */
static rgm_status form_groups(const sorter *self, rgm_ergm_space *space)
{
    RGM_TRY(start_from_modes(self, space));
    for (uint64_t done = 0, next = UINT64_MAX; done != UINT64_MAX; done = next, next = UINT64_MAX) {
        for (size_t i = 0; i < space->term_count; i++) {
            const rgm_term *term = &space->terms[i];
            uint64_t bins = rgm_min(term->class_count, MOST_GROUPS / self->sets->count);
            if (has_classes(term) && term->class_count == done && bins > 1) {
                RGM_TRY(split(self, term, bins));
            }
            if (has_classes(term) && term->class_count > done) {
                next = rgm_min(next, term->class_count);
            }
        }
    }
    return RGM_OK;
}

rgm_status rgm_sort_into_classes(rgm_context *context, rgm_ergm_space *space)
{
    RGM_POOL(pool);
    sorter self = {context, space->n,
                   rgm_pool_array(context, &pool, 2 * space->n, sizeof(rgm_entry)),
                   &space->classes};
    RGM_TRY(pool.status);
    RGM_TRY(start_from_modes(&self, space));
    for (size_t i = 0; i < space->term_count; i++) {
        if (has_classes(&space->terms[i])) {
            RGM_TRY(split(&self, &space->terms[i], space->terms[i].class_count));
        }
    }
    if (space->classes.count <=
        (space->count > LONG_FORMULA ? MOST_CLASSES_OF_LONG_FORMULA : MOST_CLASSES)) {
        space->groups = space->classes;
        return RGM_OK;
    }
    self.sets = &space->groups;
    return form_groups(&self, space);
}
