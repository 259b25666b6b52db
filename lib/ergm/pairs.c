#include "ergm/pairs.h"

#include "core/pace.h"

/* A pair has no tie, the tie from its first node (1), the reverse arc (2), or both (3). */
enum {
    STATES = 4
};

/* Stands for infinite odds in a comparison of states. */
static const double MOST_LOG_ODDS = 1e6;

typedef struct {
    rgm_context *context;
    const rgm_ergm_space *space;
    const double *coefficients;
    rgm_toggle_graph *empty;
    double *change;
    rgm_stream *stream;
    rgm_edge_list *ties;
    double expected;
    uint64_t spent;

    double chances[STATES]; /* Of the pair or the cell at hand. */
    double tied;            /* The sum of all but the first. */
} sampler;

static rgm_status find_log_odds(sampler *self, rgm_node tail, rgm_node head, bool by_class,
                                bool reversed, double *log_odds)
{
    rgm_add_independent(self->space, tail, head, by_class, self->change);
    RGM_TRY(rgm_add_reciprocal(self->context, self->space, self->empty, tail, head, reversed,
                               self->change));
    *log_odds = 0;
    for (size_t k = 0; k < self->space->count; k++) {
        double coefficient = self->coefficients[k];
        /* What is forbidden outweighs what is forced. */
        coefficient = coefficient == INFINITY ? MOST_LOG_ODDS : coefficient;
        coefficient = coefficient == -INFINITY ? -MOST_LOG_ODDS * 1e3 : coefficient;
        *log_odds += coefficient * self->change[k];
        self->change[k] = 0;
    }
    return rgm_spend(self->context, &self->spent, 1 + self->space->count);
}

static rgm_status find_chances(sampler *self, rgm_node first, rgm_node second, bool by_class)
{
    double logs[STATES] = {0, 0, -INFINITY, -INFINITY};
    RGM_TRY(find_log_odds(self, first, second, by_class, false, &logs[1]));
    if (self->space->directed) {
        RGM_TRY(find_log_odds(self, second, first, by_class, false, &logs[2]));
        RGM_TRY(find_log_odds(self, second, first, by_class, true, &logs[3]));
        logs[3] += logs[1];
    }
    double most = fmax(fmax(logs[0], logs[1]), fmax(logs[2], logs[3]));
    double total = 0;
    for (int state = 0; state < STATES; state++) {
        self->chances[state] = logs[state] == -INFINITY ? 0 : exp(logs[state] - most);
        total += self->chances[state];
    }
    for (int state = 0; state < STATES; state++) {
        self->chances[state] /= total;
    }
    self->tied = self->chances[1] + self->chances[2] + self->chances[3];
    return RGM_OK;
}

static double mean_ties(const sampler *self)
{
    return self->tied + self->chances[3];
}

/* Draws the state of a pair, given that it has some tie. */
static rgm_status draw_ties(sampler *self, rgm_node first, rgm_node second)
{
    if (!self->space->directed) {
        bool forwards = rgm_is_forwards(self->space, first, second);
        return rgm_edge_list_add(self->context, self->ties, forwards ? first : second,
                                 forwards ? second : first);
    }
    double point = rgm_random_unit(self->stream) * self->tied;
    int state = 1 + (point >= self->chances[1]) + (point >= self->chances[1] + self->chances[2]);
    if (state & 1) {
        RGM_TRY(rgm_edge_list_add(self->context, self->ties, first, second));
    }
    return state & 2 ? rgm_edge_list_add(self->context, self->ties, second, first) : RGM_OK;
}

static bool is_special(const rgm_ergm_space *space, rgm_node first, rgm_node second)
{
    return rgm_is_listed(&space->special, first, second) ||
           rgm_is_listed(&space->special, second, first);
}

/* Skips geometrically from one tied pair to the next. Within a class it goes over all the ordered
 * pairs, and takes those in increasing order. */
static rgm_status sample_cell(sampler *self, uint64_t a, uint64_t b)
{
    const rgm_node_sets *classes = &self->space->classes;
    uint64_t columns = rgm_set_size(classes, b);
    uint64_t end = rgm_set_size(classes, a) * columns;
    double log_untied = log1p(-fmin(self->tied, 1));
    for (uint64_t place = 0; place < end; place++) {
        double skip = floor(log(rgm_random_unit(self->stream)) / log_untied);
        if (!(skip < (double)(end - place))) {
            break;
        }
        place += (uint64_t)skip;
        rgm_node first = classes->members[classes->starts[a] + place / columns];
        rgm_node second = classes->members[classes->starts[b] + place % columns];
        if ((a != b || first < second) && !is_special(self->space, first, second)) {
            RGM_TRY(draw_ties(self, first, second));
        }
        RGM_TRY(rgm_spend(self->context, &self->spent, 1));
    }
    return RGM_OK;
}

static rgm_status sample_cells(sampler *self)
{
    const rgm_node_sets *classes = &self->space->classes;
    for (uint64_t a = 0; a < classes->count; a++) {
        for (uint64_t b = a; b < classes->count; b++) {
            uint64_t size = rgm_cell_size(self->space, classes, a, b);
            if (size == 0) {
                continue;
            }
            rgm_node first;
            rgm_node second;
            rgm_cell_example(classes, a, b, &first, &second);
            RGM_TRY(find_chances(self, first, second, true));
            self->expected += (double)size * mean_ties(self);
            if (self->stream && self->tied > 0) {
                RGM_TRY(sample_cell(self, a, b));
            }
        }
    }
    return RGM_OK;
}

static rgm_status sample_special_pairs(sampler *self)
{
    const rgm_pair_list *special = &self->space->special;
    for (uint64_t i = 0; i < special->count; i++) {
        rgm_node first = special->ends[2 * i];
        rgm_node second = special->ends[2 * i + 1];
        if (rgm_pair_place(special, second, first) < i) {
            continue; /* The pair was drawn with its reverse arc. */
        }
        if (!self->stream) {
            RGM_TRY(find_chances(self, first, second, true));
            self->expected -= mean_ties(self);
        }
        RGM_TRY(find_chances(self, first, second, false));
        self->expected += mean_ties(self);
        if (self->stream && rgm_random_unit(self->stream) < self->tied) {
            RGM_TRY(draw_ties(self, first, second));
        }
    }
    return RGM_OK;
}

rgm_status rgm_sample_pairs(rgm_context *context, const rgm_ergm_space *space,
                            const double *coefficients, rgm_stream *stream, rgm_edge_list *ties,
                            double *expected)
{
    RGM_POOL(pool);
    RGM_OWNED(rgm_toggle_graph) empty = NULL;
    if (space->reads_reverse) {
        RGM_TRY(rgm_toggle_graph_new(context, space->n, true, space->modes, &empty));
    }
    sampler self = {context,
                    space,
                    coefficients,
                    empty,
                    rgm_pool_zeroed(context, &pool, space->count, sizeof(double)),
                    stream,
                    ties};
    RGM_TRY(pool.status);
    RGM_TRY(sample_cells(&self));
    RGM_TRY(sample_special_pairs(&self));
    if (!stream) {
        *expected = fmax(self.expected, 0);
    }
    return RGM_OK;
}
