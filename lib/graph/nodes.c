#include "graph/nodes.h"

#include "core/memory.h"
#include "core/pace.h"

#include <stdlib.h>
#include <string.h>

static const rgm_nodes BARE_NODES = {0};

rgm_status rgm_nodes_new(rgm_context *context, rgm_nodes **nodes)
{
    *nodes = rgm_allocate_zeroed(context, 1, sizeof **nodes);
    return *nodes ? RGM_OK : RGM_ERROR_MEMORY;
}

const rgm_nodes *rgm_nodes_share(const rgm_nodes *nodes)
{
    if (!nodes || nodes == &BARE_NODES) {
        return &BARE_NODES;
    }
    rgm_add_share(&nodes->shares);
    return nodes;
}

void rgm_nodes_free(const rgm_nodes *nodes)
{
    if (nodes && nodes != &BARE_NODES && rgm_drop_share(&nodes->shares)) {
        rgm_nodes *last = (rgm_nodes *)nodes;
        rgm_names_clear(&last->names);
        rgm_attributes_clear(&last->attributes);
        free(last->modes);
        free(last);
    }
}

rgm_status rgm_nodes_reserve_modes(rgm_context *context, rgm_nodes *nodes, uint64_t n)
{
    free(nodes->modes);
    nodes->modes = rgm_allocate(context, n, sizeof *nodes->modes);
    return nodes->modes ? RGM_OK : RGM_ERROR_MEMORY;
}

rgm_status rgm_nodes_copy(rgm_context *context, const rgm_nodes *nodes, uint64_t n,
                          rgm_nodes **copy)
{
    RGM_OWNED(rgm_nodes) made = NULL;
    RGM_TRY(rgm_nodes_new(context, &made));
    made->first_id = nodes->first_id;
    made->order_is_incidental = nodes->order_is_incidental;
    RGM_TRY(rgm_names_copy(context, &nodes->names, &made->names));
    RGM_TRY(rgm_attributes_put_all(context, &made->attributes, &nodes->attributes));
    if (nodes->modes) {
        RGM_TRY(rgm_nodes_reserve_modes(context, made, n));
        RGM_TRY(rgm_copy_polled(context, made->modes, nodes->modes, n));
    }
    *copy = RGM_TAKE(made);
    return RGM_OK;
}

rgm_status rgm_nodes_pick(rgm_context *context, const rgm_nodes *nodes, const uint64_t *indices,
                          uint64_t count, rgm_nodes **picked)
{
    RGM_OWNED(rgm_nodes) made = NULL;
    RGM_TRY(rgm_nodes_new(context, &made));
    made->order_is_incidental = nodes->order_is_incidental;
    RGM_TRY(rgm_attributes_pick(context, &nodes->attributes, indices, count, &made->attributes));
    if (nodes->modes) {
        RGM_TRY(rgm_nodes_reserve_modes(context, made, count));
    }
    RGM_FOR_POLLED (context, i, count) {
        char digits[RGM_REAL_TEXT_SIZE];
        const char *id = rgm_node_id(nodes, indices[i], digits);
        RGM_TRY(rgm_names_add(context, &made->names, id, strlen(id)));
        if (nodes->modes) {
            made->modes[i] = nodes->modes[indices[i]];
        }
    }
    *picked = RGM_TAKE(made);
    return RGM_OK;
}

const char *rgm_node_id(const rgm_nodes *nodes, uint64_t node, char digits[RGM_REAL_TEXT_SIZE])
{
    if (nodes->names.count > 0) {
        return rgm_names_text(&nodes->names, node);
    }
    const char *start = rgm_format_integer(digits, node + nodes->first_id);
    return start;
}
