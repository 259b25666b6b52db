/* A plan can be wrong, and a chain whose windows all failed would stand still. So a failed window
 * is made again with every trial checked. If a window fails from x with chance r(x), that leads to
 * y with chance r(x) P(x, y), which is not symmetric; y is therefore kept only if a window from y
 * fails too. Whatever r is, 1 - r + r^2 of the windows then count, which is at least 3 in 4. */
#include "core/pace.h"
#include "rewire/chain/walker.h"

#include <rgm/stats.h>

enum {
    /* Directed graphs need excursions to reach their whole class, so one window in this many is
     * checked trial by trial from the outset. */
    WINDOWS_PER_EXCURSIONS = 64
};

typedef struct {
    rgm_walker *walker;
    uint64_t first;
    uint64_t last;
    uint64_t planned;
} window;

typedef struct {
    rgm_node *ends;
    uint64_t accepted;
} snapshot;

static rgm_status save(rgm_context *context, const rgm_walker *walker, snapshot *saved)
{
    saved->accepted = walker->accepted;
    return rgm_copy_polled(context, saved->ends, walker->ends,
                           walker->chain->degrees.edges * RGM_EDGE_BYTES);
}

static rgm_status restore(rgm_context *context, rgm_walker *walker, const snapshot *saved)
{
    walker->accepted = saved->accepted;
    return rgm_walker_load(context, walker, saved->ends);
}

static rgm_status make_trials(rgm_context *context, const window *self)
{
    self->walker->trials = self->first;
    return rgm_walker_advance(context, self->walker, self->last, "rewiring", self->planned);
}

static rgm_status make_checked_trials(rgm_context *context, const window *self)
{
    self->walker->trials = self->first;
    RGM_TRY(rgm_walker_set_pace(context, self->walker, false));
    RGM_TRY(make_trials(context, self));
    return rgm_walker_set_pace(context, self->walker, true);
}

/* On a context of its own, so that the caller hears of the rewiring's progress alone. */
static rgm_status is_connected(rgm_context *context, const rgm_walker *walker, bool *connected)
{
    const rgm_chain *chain = walker->chain;
    const rgm_graph links = {
        .n = chain->n, .edges = rgm_moving_links(chain) + chain->fixed, .ends = walker->ends};
    const atomic_bool never = false;
    rgm_context quiet;
    rgm_context_derive(&quiet, context, 0, 1, &never);
    uint64_t components;
    uint64_t largest;
    rgm_status status = rgm_components(&quiet, &links, &components, &largest, NULL);
    *connected = components == 1;
    return status == RGM_OK ? RGM_OK : RGM_FAIL(context, status, "%s", quiet.error);
}

static rgm_status try_window(rgm_context *context, const window *self, bool *connected)
{
    RGM_TRY(make_trials(context, self));
    return is_connected(context, self->walker, connected);
}

rgm_status rgm_make_window(rgm_context *context, rgm_walker *walker, uint64_t last,
                           uint64_t planned)
{
    const window self = {walker, walker->trials, last, planned};
    if (walker->set.directed && rgm_random_below(&walker->stream, WINDOWS_PER_EXCURSIONS) == 0) {
        return make_checked_trials(context, &self);
    }
    snapshot start = {walker->saved[0]};
    snapshot checked = {walker->saved[1]};
    bool connected;
    RGM_TRY(save(context, walker, &start));
    RGM_TRY(try_window(context, &self, &connected));
    if (connected) {
        return RGM_OK;
    }
    RGM_TRY(restore(context, walker, &start));
    RGM_TRY(make_checked_trials(context, &self));
    RGM_TRY(save(context, walker, &checked));
    RGM_TRY(try_window(context, &self, &connected));
    RGM_TRY(restore(context, walker, connected ? &start : &checked));
    return rgm_walker_set_pace(context, walker, true);
}
