/* Sorts the ends of a graph's edges into groups. */
#include "core/pace.h"
#include "graph/levels.h"
#include "graph/pair_set.h"
#include "numeric/sort.h"
#include "rewire/grouped/layout.h"

/* Numbers each edge's type from 1. */
static rgm_status number_types(rgm_context *context, rgm_grouped_chain *chain, const char *name,
                               uint64_t *types)
{
    const rgm_graph *graph = chain->start;
    chain->type_count = 1;
    if (name) {
        RGM_TRY(rgm_complete_edge_attribute(context, graph, name, &chain->types));
        RGM_TRY(rgm_number_values(context, chain->types, types, &chain->type_count));
    }
    RGM_FOR_POLLED (context, edge, graph->edges) {
        types[edge] = name ? 1 + types[edge] : 1;
    }
    return RGM_OK;
}

/* Makes the links, and gives each place the type of the edge that leaves it, or 0. */
static rgm_status make_links(rgm_context *context, rgm_grouped_chain *chain, const uint64_t *types)
{
    const rgm_graph *graph = chain->start;
    RGM_POOL(pool);
    rgm_entry *edges = rgm_pool_array(context, &pool, 2 * graph->edges, sizeof *edges);
    RGM_TRY(pool.status);
    RGM_FOR_POLLED (context, edge, graph->edges) {
        const rgm_node *ends = graph->ends + 2 * edge;
        edges[edge] = (rgm_entry){rgm_pair_key(ends[0], ends[1], chain->directed), .integer = edge};
    }
    RGM_TRY(rgm_sort_entries(context, edges, edges + graph->edges, graph->edges));
    RGM_FOR_POLLED (context, i, graph->edges) {
        uint64_t edge = edges[i].integer;
        bool is_reverse = i > 0 && edges[i].key == edges[i - 1].key;
        chain->links += !is_reverse;
        uint64_t place = 2 * (chain->links - 1) + is_reverse;
        chain->source_place[edge] = (uint32_t)place;
        chain->ends[place] = graph->ends[2 * edge];
        chain->ends[place ^ 1] = graph->ends[2 * edge + 1];
        chain->groups[place] = types[edge];
        if (!is_reverse) {
            chain->groups[place ^ 1] = graph->directed ? 0 : types[edge];
        }
    }
    return RGM_OK;
}

static rgm_status number_groups(rgm_context *context, rgm_grouped_chain *chain,
                                const uint64_t *classes)
{
    uint64_t *groups = chain->groups;
    uint64_t places = 2 * chain->links;
    const uint8_t *modes = chain->start->nodes->modes;
    /* An undirected edge has one type both ways, so its two ends are alike. */
    RGM_FOR_POLLED (context, link, chain->links) {
        uint64_t forward = groups[2 * link];
        uint64_t backward = groups[2 * link + 1];
        groups[2 * link] = forward << 32 | backward;
        groups[2 * link + 1] = backward << 32 | forward;
    }
    RGM_FOR_POLLED (context, place, modes ? places : 0) {
        groups[place] = 2 * groups[place] + modes[chain->ends[place]];
    }
    RGM_TRY(rgm_rank_keys(context, groups, places, &chain->group_count));
    if (!classes) {
        return RGM_OK;
    }
    RGM_FOR_POLLED (context, place, places) {
        groups[place] = groups[place] << 32 | classes[chain->ends[place]];
    }
    return rgm_rank_keys(context, groups, places, &chain->group_count);
}

/* Lists the places of each group that has two nodes or more. Under ranks only targets move, and
 * they are in order of their sources' ranks, and then of their sources. */
static rgm_status sort_places(rgm_context *context, rgm_grouped_chain *chain, rgm_pool *pool,
                              rgm_entry *places)
{
    rgm_node *example = rgm_pool_array(context, pool, chain->group_count, sizeof *example);
    bool *varies = rgm_pool_zeroed(context, pool, chain->group_count, sizeof *varies);
    RGM_TRY(pool->status);
    RGM_FOR_POLLED (context, place, 2 * chain->links) {
        example[chain->groups[place]] = chain->ends[place];
    }
    RGM_FOR_POLLED (context, place, 2 * chain->links) {
        varies[chain->groups[place]] |= example[chain->groups[place]] != chain->ends[place];
    }
    RGM_FOR_POLLED (context, place, 2 * chain->links) {
        uint64_t rank = chain->ranks ? chain->ranks[chain->ends[place ^ 1]] : 0;
        places[chain->slot_count] =
            (rgm_entry){chain->groups[place] << 32 | rank, .integer = place};
        chain->slot_count += varies[chain->groups[place]] && (!chain->ranks || place % 2);
    }
    return rgm_sort_entries(context, places, places + chain->slot_count, chain->slot_count);
}

static bool have_one_source(const rgm_grouped_chain *chain, const rgm_entry places[2])
{
    return places[0].key == places[1].key &&
           chain->ends[places[0].integer ^ 1] == chain->ends[places[1].integer ^ 1];
}

/* A slot draws its partner from its whole group. Under ranks nearly all such trials might fail, so
 * it draws from its own rank's slots and those that follow, as far as the group has targets below
 * that rank. Those are the exchanges by which Fisher and Yates's shuffle would deal the targets.
 * A source's slots are all in that range or all out, so that the order of its arcs cannot matter.
 */
static rgm_status make_slots(rgm_context *context, rgm_grouped_chain *chain)
{
    RGM_POOL(pool);
    rgm_entry *places = rgm_pool_array(context, &pool, 4 * chain->links + 1, sizeof *places);
    uint64_t *targets = rgm_pool_array(context, &pool, 4 * chain->links, sizeof *targets);
    RGM_TRY(pool.status);
    RGM_TRY(sort_places(context, chain, &pool, places));
    uint64_t count = chain->slot_count;
    RGM_FOR_POLLED (context, i, count) {
        uint64_t place = places[i].integer;
        uint64_t rank = chain->ranks ? chain->ranks[chain->ends[place]] : 0;
        targets[i] = chain->groups[place] << 32 | rank;
    }
    RGM_TRY(rgm_sort_integers(context, targets, targets + count, count));
    uint64_t low = 0;
    uint64_t high = 0;
    bool can_move = false;
    RGM_FOR_POLLED (context, i, count) {
        if (i == 0 || places[i].key != places[i - 1].key) {
            low = i;
            high = rgm_max(high, rgm_count_below(targets, count, places[i].key + !chain->ranks));
            while (high < count && have_one_source(chain, places + high - 1)) {
                high++;
            }
        }
        chain->slots[i] =
            (rgm_slot){(uint32_t)places[i].integer, (uint32_t)low, (uint32_t)(high - low)};
        can_move |= high - low > 1;
    }
    chain->slot_count = can_move ? count : 0;
    return RGM_OK;
}

/* The degrees alone may allow no other graph. Its types could then still move round a cycle. But
 * such a graph is connected apart from isolated nodes, so it has no cycle if it has fewer links
 * than nodes. */
static rgm_status check_degrees(rgm_context *context, rgm_grouped_chain *chain)
{
    RGM_POOL(pool);
    RGM_OWNED(rgm_chain) plain = NULL;
    RGM_TRY(rgm_chain_new(context, chain->start, 0, &plain));
    if (!rgm_chain_is_alone(plain)) {
        return RGM_OK;
    }
    rgm_degrees degrees;
    RGM_TRY(rgm_degrees_count(context, &pool, chain->start->n, chain->ends, chain->links, false,
                              &degrees));
    uint64_t joined = 0;
    RGM_FOR_POLLED (context, node, degrees.n) {
        joined += degrees.out[node] > 0;
    }
    if (chain->type_count <= 1 || chain->links < joined) {
        chain->slot_count = 0;
    }
    return RGM_OK;
}

rgm_status rgm_grouped_chain_new(rgm_context *context, const rgm_graph *simple,
                                 const rgm_grouping *grouping, rgm_pool *pool,
                                 const rgm_grouped_chain **chain)
{
    uint64_t edges = simple->edges;
    RGM_TRY(rgm_check_rewired_size(context, edges));
    rgm_grouped_chain made = {.start = simple, .ranks = grouping->ranks};
    made.mutual = grouping->mutual && simple->directed && !grouping->ranks;
    made.directed = simple->directed && !made.mutual;
    made.ends = rgm_pool_array(context, pool, edges, RGM_EDGE_BYTES);
    made.source_place = rgm_pool_array(context, pool, edges, sizeof *made.source_place);
    made.groups = rgm_pool_array(context, pool, 2 * edges, sizeof *made.groups);
    made.slots = rgm_pool_array(context, pool, 2 * edges, sizeof *made.slots);
    RGM_TRY(pool->status);
    RGM_POOL(scratch);
    uint64_t *types = rgm_pool_array(context, &scratch, edges, sizeof *types);
    RGM_TRY(scratch.status);
    RGM_TRY(number_types(context, &made, grouping->types, types));
    RGM_TRY(make_links(context, &made, types));
    RGM_TRY(number_groups(context, &made, grouping->classes));
    RGM_TRY(make_slots(context, &made));
    RGM_TRY(check_degrees(context, &made));
    *chain = rgm_pool_copy(context, pool, &made, 1, sizeof made);
    return pool->status;
}

bool rgm_grouped_is_alone(const rgm_grouped_chain *chain)
{
    return chain->slot_count == 0;
}
