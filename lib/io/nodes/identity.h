/* Settles the nodes once a file is read: their modes, which ids are one node, and any node
 * table. */
#ifndef RGM_IO_NODES_IDENTITY_H
#define RGM_IO_NODES_IDENTITY_H

#include "io/reader.h"

/* Sets *key to a copy of `id` in `room`, with its ASCII letters small. */
rgm_status rgm_fold_case(rgm_context *context, rgm_span id, rgm_names *room, rgm_span *key);

static inline bool rgm_reader_has_node_table(const rgm_reader *reader)
{
    return reader->options.nodes || reader->options.nodes_bytes;
}

/* What an id is matched by: its plain digits if it is a whole number, and else its text, in lower
 * case if the options fold case. *key may lie in `room`, and lasts until that is next used. */
rgm_status rgm_node_key(const rgm_reader *reader, rgm_span id, rgm_names *room, rgm_span *key);

/* Makes one node of those that have one key and one mode. It has the first one's name. */
rgm_status rgm_merge_nodes(rgm_reader *reader);

rgm_status rgm_settle_nodes(rgm_reader *reader);

/* listed_nodes.c. `is_inferred` tells whether any modes are only a guess from the edges. */
rgm_status rgm_apply_node_table(rgm_reader *reader, bool is_inferred);

/* modes.c. Finds or drops the modes, as the options and the edges say. */
rgm_status rgm_settle_modes(rgm_reader *reader, bool *is_inferred);

/* Takes the modes from a node attribute `mode`, if it is 1 or 2 and every edge joins the two. */
rgm_status rgm_take_mode_column(rgm_reader *reader, bool *is_taken);

#endif
