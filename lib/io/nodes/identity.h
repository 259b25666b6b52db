/* Settles who the nodes are, once a file is read: their modes, their spelling and their table. */
#ifndef RGM_IO_NODES_IDENTITY_H
#define RGM_IO_NODES_IDENTITY_H

#include "io/reader.h"

static inline bool rgm_reader_has_node_table(const rgm_reader *reader)
{
    return reader->options.nodes || reader->options.nodes_bytes;
}

rgm_status rgm_settle_nodes(rgm_reader *reader);

#endif
