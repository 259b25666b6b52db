/* Numbers the nodes of files that refer to them by id. While such a file is read, the ends of the
 * reader's edges are indexes into its `ids`. */
#ifndef RGM_IO_NODES_NODE_LIST_H
#define RGM_IO_NODES_NODE_LIST_H

#include "io/reader.h"

/* Adds an edge between two ids. */
rgm_status rgm_add_edge_by_ids(rgm_reader *reader, rgm_span source, rgm_span target,
                               rgm_edge_kind kind, rgm_span weight);

/* For a file with no node list: by the ids' values if all are integers, else as they came. */
rgm_status rgm_number_by_ids(rgm_reader *reader);

/* The plain digits of a whole number that is written as a real, such as 1e+05 or 7.0. Any other id
 * stays as it is, 007 among them. */
rgm_span rgm_plain_id(rgm_span id, char digits[RGM_REAL_TEXT_SIZE]);

/* Notes two ids that differ only by a likely slip of typing. `things` is what they name. */
rgm_status rgm_note_near_twins(rgm_reader *reader, const rgm_names *ids, const char *things);

/* The nodes that a file declares, before or after their edges. A zeroed struct is an empty list. */
typedef struct {
    struct rgm_listed_id *ids; /* For each of the reader's. */
    size_t count;
    size_t capacity;
    rgm_names labels;  /* For each node. A node with none has its id. */
    size_t serial_ids; /* This many first ids are n0, n1, n2, ..., or else 0, 1, 2, .... */
    bool serials_have_n;
} rgm_node_list;

void rgm_node_list_clear(rgm_node_list *list);

/* Notes the line on which new ids appeared. Follows each call of rgm_add_edge_by_ids(). */
rgm_status rgm_node_list_notice(rgm_reader *reader, rgm_node_list *list);

/* `label` has a NULL text if the node has none. */
rgm_status rgm_node_list_declare(rgm_reader *reader, rgm_node_list *list, rgm_span id,
                                 rgm_span label);

/* Numbers the nodes as they were declared, and names them by their labels or else by their ids. */
rgm_status rgm_node_list_finish(rgm_reader *reader, rgm_node_list *list, bool use_labels);

/* Most writers number their nodes in order, and such an id is found with no hashing. */
bool rgm_node_list_find_serial(const rgm_node_list *list, const char *id, rgm_node *index);

#endif
