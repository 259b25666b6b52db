/* `dyads`: uniform over the directed graphs with the observed numbers of mutual, one-way and empty
 * pairs (Holland and Leinhardt's U|MAN). A draw is exact: a uniform set of joined pairs, a uniform
 * subset of those that are mutual, and a fair coin for each other's direction. */
#include "core/pace.h"
#include "graph/modes.h"
#include "inference/nulls/words.h"
#include "model/kernels/pairs.h"

typedef struct {
    rgm_mode_lists lists;
    rgm_pairs pairs; /* The pairs that may be joined, as places in those lists. */
    uint64_t joined;
} census;

static rgm_status prepare(rgm_context *context, rgm_null *null)
{
    census found;
    const rgm_adjacency *either_way;
    RGM_TRY(rgm_graph_simple(context, null->graph, RGM_ALL, &either_way));
    found.joined = either_way->offsets[null->graph->n] / 2;
    RGM_TRY(rgm_list_modes(context, null->graph, &null->memory, &found.lists));
    const uint64_t *sizes = found.lists.sizes;
    found.pairs = null->nodes->modes ? rgm_pairs_between(0, sizes[0], (rgm_node)sizes[0], sizes[1])
                                     : rgm_pairs_within(0, sizes[0], 0);
    null->state = rgm_pool_copy(context, &null->memory, &found, 1, sizeof found);
    return null->memory.status;
}

static rgm_status draw(rgm_context *context, const rgm_null *null, rgm_runner *runner,
                       rgm_run_facts *facts, rgm_graph **graph)
{
    (void)runner, (void)facts;
    const census *law = null->state;
    rgm_stream stream;
    rgm_stream_open(&stream, context, rgm_key_draw(context), 0);
    RGM_EDGE_LIST(edges);
    RGM_TRY(rgm_edge_list_reserve(context, &edges, null->counts.edges + 1));
    RGM_TRY(rgm_choose_pairs(context, &stream, &law->pairs, (rgm_pair_span){0, law->pairs.count},
                             law->joined, &edges));
    RGM_FOR_POLLED (context, pair, law->joined) {
        /* One number gives both the coin and whether the pair is among the mutual ones still due.
         */
        uint64_t choice = rgm_random_below(&stream, 2 * (law->joined - pair));
        rgm_node *ends = edges.ends + 2 * pair;
        rgm_node source = law->lists.nodes[ends[choice & 1]];
        rgm_node target = law->lists.nodes[ends[!(choice & 1)]];
        ends[0] = edges.ends[2 * edges.count + 1] = source;
        ends[1] = edges.ends[2 * edges.count] = target;
        edges.count += choice / 2 < null->counts.edges - edges.count;
    }
    return rgm_graph_adopt(context, null->graph->n, &edges, NULL, RGM_DIRECTED, graph);
}

static const rgm_sampler SAMPLER = {.prepare = prepare, .draw = draw};

const rgm_null_word rgm_dyads_word = {
    .name = "dyads", .needs = RGM_NEEDS_DIRECTION, .sampler = &SAMPLER};
