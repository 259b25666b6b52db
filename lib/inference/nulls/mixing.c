/* `mixing(A)`: uniform over the simple graphs with the observed number of edges between each two
 * values of the node attribute A, from one to the other if directed. `edges` is the same with one
 * value. Both keep the modes, by treating those as part of the value. A draw is exact: it picks a
 * uniform subset of the pairs of each two classes. `degrees,mixing(A)` keeps the degrees too, and
 * takes a chain. */
#include "core/pace.h"
#include "graph/levels.h"
#include "graph/pair_set.h"
#include "graph/simplify.h"
#include "inference/nulls/words.h"
#include "numeric/sort.h"
#include "random/subset.h"

typedef struct {
    const rgm_node *nodes;
    uint64_t count;
} node_class;

typedef struct {
    node_class sources;
    node_class targets;
    uint64_t edges;
} class_pair;

typedef struct {
    const class_pair *pairs; /* Those that have edges. */
    size_t count;
} mixing;

/* Numbers the classes that occur from 0, and lists the nodes of each. */
static rgm_status sort_nodes(rgm_context *context, rgm_null *null, rgm_pool *scratch,
                             uint32_t **class_of, node_class **classes)
{
    uint64_t n = null->graph->n;
    rgm_entry *entries = rgm_pool_array(context, scratch, 2 * n, sizeof *entries);
    *class_of = rgm_pool_array(context, scratch, n, sizeof **class_of);
    *classes = rgm_pool_array(context, scratch, n, sizeof **classes);
    rgm_node *nodes = rgm_pool_array(context, &null->memory, n, sizeof *nodes);
    RGM_TRY(scratch->status);
    RGM_TRY(null->memory.status);
    const uint8_t *modes = null->nodes->modes;
    RGM_FOR_POLLED (context, node, n) {
        entries[node] = (rgm_entry){.key = modes ? modes[node] : 0, .integer = node};
    }
    RGM_TRY(rgm_sort_entries(context, entries, entries + n, n));
    RGM_FOR_POLLED (context, i, n) {
        entries[i].key = null->node_classes ? null->node_classes[entries[i].integer] : 0;
    }
    RGM_TRY(rgm_sort_entries(context, entries, entries + n, n));
    uint32_t count = 0;
    RGM_FOR_POLLED (context, i, n) {
        nodes[i] = (rgm_node)entries[i].integer;
        if (i == 0 || entries[i].key != entries[i - 1].key ||
            (modes && modes[nodes[i]] != modes[nodes[i - 1]])) {
            (*classes)[count++] = (node_class){nodes + i, 0};
        }
        (*classes)[count - 1].count++;
        (*class_of)[nodes[i]] = count - 1;
    }
    return RGM_OK;
}

static rgm_status prepare(rgm_context *context, rgm_null *null)
{
    RGM_POOL(scratch);
    uint32_t *class_of;
    node_class *classes;
    RGM_TRY(sort_nodes(context, null, &scratch, &class_of, &classes));
    RGM_EDGE_LIST(edges);
    RGM_TRY(rgm_append_simple_edges(context, null->graph, &edges));
    uint64_t *keys = rgm_pool_array(context, &scratch, 2 * edges.count, sizeof *keys);
    RGM_TRY(scratch.status);
    RGM_FOR_POLLED (context, i, edges.count) {
        const rgm_node *ends = edges.ends + 2 * i;
        keys[i] = rgm_pair_key(class_of[ends[0]], class_of[ends[1]], null->graph->directed) - 1;
    }
    RGM_TRY(rgm_sort_integers(context, keys, keys + edges.count, edges.count));
    mixing found = {0};
    RGM_FOR_POLLED (context, i, edges.count) {
        found.count += i == 0 || keys[i] != keys[i - 1];
    }
    class_pair *pairs = rgm_pool_array(context, &null->memory, found.count, sizeof *pairs);
    RGM_TRY(null->memory.status);
    found.pairs = pairs;
    size_t made = 0;
    RGM_FOR_POLLED (context, i, edges.count) {
        if (i == 0 || keys[i] != keys[i - 1]) {
            pairs[made++] = (class_pair){classes[keys[i] >> 32], classes[(uint32_t)keys[i]], 0};
        }
        pairs[made - 1].edges++;
    }
    null->state = rgm_pool_copy(context, &null->memory, &found, 1, sizeof found);
    return null->memory.status;
}

typedef struct {
    const class_pair *pair;
    rgm_node *ends; /* Where the next edge goes. */
} placing;

/* The pairs within one class of k nodes lie on a ring: position p joins node p mod k to the one
 * p / k + 1 steps on. The first k (k - 1) / 2 positions are then the unordered pairs. */
static void place_edges(void *user, const uint64_t *positions, size_t count)
{
    placing *self = user;
    node_class sources = self->pair->sources;
    node_class targets = self->pair->targets;
    for (size_t i = 0; i < count; i++) {
        uint64_t source = positions[i] % sources.count;
        uint64_t target = positions[i] / sources.count;
        if (sources.nodes == targets.nodes) {
            target += source + 1;
            target -= target >= targets.count ? targets.count : 0;
        }
        *self->ends++ = sources.nodes[source];
        *self->ends++ = targets.nodes[target];
    }
}

static rgm_status draw(rgm_context *context, const rgm_null *null, rgm_runner *runner,
                       rgm_run_facts *facts, rgm_graph **graph)
{
    (void)runner, (void)facts;
    const mixing *law = null->state;
    uint32_t flags = rgm_graph_flags(null->graph);
    RGM_EDGE_LIST(edges);
    placing place;
    RGM_TRY(rgm_edge_list_extend(context, &edges, null->counts.edges, &place.ends));
    rgm_stream stream;
    rgm_stream_open(&stream, context, rgm_key_draw(context), 0);
    uint64_t spent = 0;
    for (size_t i = 0; i < law->count; i++) {
        const class_pair *pair = place.pair = &law->pairs[i];
        uint64_t range = pair->sources.nodes == pair->targets.nodes
                             ? rgm_pair_count(pair->sources.count, flags)
                             : pair->sources.count * pair->targets.count;
        rgm_random_subset(&stream, 0, range, pair->edges, place_edges, &place);
        RGM_TRY(rgm_spend(context, &spent, pair->edges));
    }
    return rgm_graph_adopt(context, null->graph->n, &edges, NULL, flags, graph);
}

rgm_status rgm_take_node_classes(rgm_context *context, const char *name, rgm_null *null)
{
    const rgm_attribute *attribute;
    RGM_TRY(rgm_complete_attribute(context, null->graph, name, &attribute));
    uint64_t *classes = rgm_pool_array(context, &null->memory, null->graph->n, sizeof *classes);
    RGM_TRY(null->memory.status);
    null->node_classes = classes;
    return rgm_number_values(context, attribute, classes, &(uint64_t){0});
}

const rgm_sampler rgm_mixing_sampler = {.prepare = prepare, .draw = draw};

const rgm_null_word rgm_edges_word = {.name = "edges", .sampler = &rgm_mixing_sampler};
const rgm_null_word rgm_mixing_word = {.name = "mixing",
                                       .needs = RGM_NEEDS_NODE_ATTRIBUTE,
                                       .sampler = &rgm_mixing_sampler,
                                       .refines = &rgm_swap_sampler,
                                       .refined = &rgm_grouped_sampler,
                                       .take_attribute = rgm_take_node_classes};
