#include "graph/edge_list.h"

#include <stdlib.h>
#include <string.h>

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
    if (copy && count > 0) {
        memcpy(copy, ends, count * RGM_EDGE_BYTES);
    }
    return RGM_OK;
}
