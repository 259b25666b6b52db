#include "graph/edge_list.h"

#include "core/pace.h"

#include <stdlib.h>

void rgm_edge_list_clear(rgm_edge_list *list)
{
    free(list->ends);
    *list = (rgm_edge_list){0};
}

rgm_status rgm_edge_list_append(rgm_context *context, rgm_edge_list *list, const rgm_node *ends,
                                uint64_t count)
{
    rgm_node *copy;
    RGM_TRY(rgm_edge_list_extend(context, list, count, &copy));
    return copy ? rgm_copy_polled(context, copy, ends, count * RGM_EDGE_BYTES) : RGM_OK;
}
