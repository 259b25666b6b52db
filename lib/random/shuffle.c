#include "random/shuffle.h"

#include "core/pace.h"

enum {
    /* Most nodes have few stubs. Writing this many regardless saves a mispredicted branch each. */
    STUBS_AT_ONCE = 16,
    /* Partners are drawn this far ahead, so that their cache misses overlap. */
    PARTNERS_AHEAD = 64
};

RGM_INLINE rgm_status list_stubs(rgm_context *context, const uint64_t *degrees, uint64_t total,
                                 size_t stride, rgm_node *stubs)
{
    uint64_t written = 0;
    uint64_t spent = 0;
    for (rgm_node node = 0; written < total; node++) {
        uint64_t end = written + degrees[node];
        if (written + STUBS_AT_ONCE <= total) {
            for (size_t i = 0; i < STUBS_AT_ONCE; i++) {
                stubs[(written + i) * stride] = node;
            }
            written += STUBS_AT_ONCE;
        }
        for (; written < end; written++) {
            stubs[written * stride] = node;
        }
        written = end;
        RGM_TRY(rgm_spend(context, &spent, 1 + degrees[node]));
    }
    return RGM_OK;
}

rgm_status rgm_list_stubs(rgm_context *context, const uint64_t *degrees, uint64_t total,
                          size_t stride, rgm_node *stubs)
{
    /* As a constant, the stride lets the stores be vectors. */
    return stride == 1 ? list_stubs(context, degrees, total, 1, stubs)
                       : list_stubs(context, degrees, total, stride, stubs);
}

/* Half of a Fisher-Yates shuffle: each edge's first stub stays, and takes a uniform partner among
 * the stubs that are still free. */
rgm_status rgm_match_stubs(rgm_context *context, rgm_stream *stream, rgm_node *ends, uint64_t edges,
                           bool directed)
{
    uint64_t words[PARTNERS_AHEAD];
    uint64_t partners[PARTNERS_AHEAD];
    for (uint64_t step = 0; step < edges + rgm_min(edges, PARTNERS_AHEAD); step++) {
        size_t slot = step % PARTNERS_AHEAD;
        uint64_t lag = rgm_min(edges, PARTNERS_AHEAD);
        if (step >= lag) {
            uint64_t edge = step - lag;
            uint64_t partner = partners[edge % PARTNERS_AHEAD];
            rgm_node stub = ends[partner];
            ends[partner] = ends[2 * edge + 1];
            ends[2 * edge + 1] = stub;
        }
        if (step >= edges) {
            continue;
        }
        if (slot == 0) {
            if (step % RGM_STEPS_PER_POLL == 0) {
                RGM_TRY(rgm_progress(context, "matching stubs", (double)step / (double)edges));
            }
            rgm_stream_fill(stream, words, rgm_min(edges - step, PARTNERS_AHEAD));
        }
        uint64_t choices = directed ? edges - step : 2 * (edges - step) - 1;
        partners[slot] = 2 * step + 1 + (rgm_word_below(words[slot], choices, stream) << directed);
        __builtin_prefetch(&ends[partners[slot]], 1);
    }
    return RGM_OK;
}
