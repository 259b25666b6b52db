#include "term/node_match.h"

#include "core/pace.h"
#include "io/nodes/name_table.h"

/* Our nodes by name, within each mode. */
typedef struct {
    rgm_name_table names[2];
    rgm_node *nodes[2]; /* By the number of a name. */
    rgm_pool memory;
} directory;

static void directory_clear(directory *self)
{
    rgm_name_table_clear(&self->names[0]);
    rgm_name_table_clear(&self->names[1]);
    rgm_pool_clear(&self->memory);
}

static rgm_status fill_directory(rgm_context *context, const rgm_graph *graph, directory *ours)
{
    ours->nodes[0] = rgm_pool_array(context, &ours->memory, graph->n, sizeof(rgm_node));
    ours->nodes[1] = rgm_pool_array(context, &ours->memory, graph->n, sizeof(rgm_node));
    RGM_TRY(ours->memory.status);
    RGM_FOR_POLLED (context, node, graph->n) {
        char digits[RGM_REAL_TEXT_SIZE];
        const char *id = rgm_node_id(graph->nodes, node, digits);
        uint8_t mode = graph->nodes->modes ? graph->nodes->modes[node] : 0;
        uint64_t known = ours->names[mode].names.count;
        rgm_node number;
        RGM_TRY(rgm_name_table_add(context, &ours->names[mode], rgm_span_of(id), &number));
        if (number < known) {
            return RGM_FAIL(context, RGM_ERROR_DATA,
                            "two nodes are named '%.80s', so they cannot be matched", id);
        }
        ours->nodes[mode][number] = (rgm_node)node;
    }
    return RGM_OK;
}

rgm_status rgm_match_nodes_by_name(rgm_context *context, const rgm_graph *graph,
                                   const rgm_graph *other, const char *name, rgm_node *our_node)
{
    __attribute__((cleanup(directory_clear))) directory ours = {0};
    RGM_TRY(fill_directory(context, graph, &ours));
    const rgm_nodes *nodes = other->nodes;
    RGM_FOR_POLLED (context, node, other->n) {
        char digits[RGM_REAL_TEXT_SIZE];
        const char *id = rgm_node_id(nodes, node, digits);
        rgm_node numbers[2];
        bool found[2];
        for (int mode = 0; mode < 2; mode++) {
            found[mode] = rgm_name_table_find(&ours.names[mode], rgm_span_of(id), &numbers[mode]);
        }
        if (found[0] == found[1] && !(found[0] && nodes->modes)) {
            return RGM_FAIL(context, RGM_ERROR_DATA, "'%.200s' has a node '%.80s', which is %s",
                            name, id,
                            found[0] ? "in both of the graph's modes" : "not in the graph");
        }
        int mode = found[0] && found[1] ? nodes->modes[node] : found[1];
        our_node[node] = ours.nodes[mode][numbers[mode]];
    }
    return RGM_OK;
}
