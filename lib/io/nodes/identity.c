#include "io/nodes/identity.h"

#include <stdlib.h>

rgm_status rgm_settle_nodes(rgm_reader *reader)
{
    if (rgm_reader_has(reader, RGM_INPUT_ONE_MODE)) {
        free(RGM_TAKE(reader->modes));
    }
    if (rgm_reader_has_node_table(reader) ||
        rgm_reader_has(reader, RGM_INPUT_FOLD_CASE | RGM_INPUT_TWO_MODE)) {
        return RGM_FAIL(reader->context, RGM_ERROR_ARGUMENT, "this option is not supported yet");
    }
    return RGM_OK;
}
