/* What the readers of all formats fill, and how it becomes a graph. */
#ifndef RGM_IO_READER_H
#define RGM_IO_READER_H

#include "core/result.h"
#include "graph/graph.h"
#include "io/nodes/name_table.h"
#include "io/stream/source.h"

#include <rgm/io.h>

enum {
    RGM_DEEPEST_NESTING = 1000,
    RGM_LONGEST_KEPT_COMMENT = 1024
};

/* What a file says of its edges. A mixed graph has both bits. */
typedef enum {
    RGM_UNSTATED = 0,
    RGM_EDGES = 1,
    RGM_ARCS = 2
} rgm_edge_kind;

/* What the comments of an edge list, or the header of a binary file, say. See provenance.h. */
typedef struct {
    bool is_ours;
    bool is_edge_list; /* By our header, SNAP's or KONECT's. */
    bool is_two_mode;
    bool follows_konect_line;
    bool has_nodes;
    bool has_seed;
    uint64_t nodes;
    uint64_t seed;
    uint64_t promised_edges;
    uint64_t parts;
    rgm_name_table parts_seen;
    char last_comment[RGM_LONGEST_KEPT_COMMENT]; /* Above the rows. It may name the columns. */
} rgm_provenance;

typedef struct {
    rgm_context *context;
    rgm_source source;
    rgm_input_options options;
    rgm_result *report;
    rgm_provenance provenance;

    uint64_t n;
    rgm_names names;       /* None, or n. */
    uint64_t first_number; /* What the file calls node 0, if there are no names. */
    rgm_name_table ids;
    rgm_edge_list edges;
    uint64_t records; /* Edges in the file, kept or not. */

    unsigned kinds; /* The ::rgm_edge_kind bits that the file has shown. */
    bool symmetric; /* The file is a symmetric matrix: as a directed graph it has both arcs. */
    bool weighted;
    bool decimal_comma;
    uint8_t *kind_of; /* For each edge, in formats that may mix the kinds. */
    size_t kind_capacity;
} rgm_reader;

#define RGM_READER(name) __attribute__((cleanup(rgm_reader_clear))) rgm_reader name = {0}

/* Reads the options, which may set the ::rgm_input_flag bits `known`, and opens the source. */
rgm_status rgm_reader_open(rgm_context *context, const char *path, rgm_span memory,
                           const rgm_input_options *options, uint64_t known, rgm_reader *reader);
void rgm_reader_clear(rgm_reader *reader);

static inline bool rgm_reader_has(const rgm_reader *reader, uint64_t flag)
{
    return (reader->options.flags & flag) != 0;
}

/* Adds an edge, unless it is too light. An empty `weight` is 1. A format states the `kind` of all
 * its edges or of none. */
rgm_status rgm_reader_add(rgm_reader *reader, rgm_node source, rgm_node target, rgm_edge_kind kind,
                          rgm_span weight);
rgm_status rgm_reader_add_real(rgm_reader *reader, rgm_node source, rgm_node target,
                               rgm_edge_kind kind, double weight);

/* Sets n from a count in the file, for nodes that the file numbers from 1. */
rgm_status rgm_reader_set_count(rgm_reader *reader, rgm_span count);

/* The node that such a file calls `number`. */
rgm_status rgm_reader_node(rgm_reader *reader, rgm_span number, rgm_node *node);

/* Replaces each end by its entry in `numbers`. */
rgm_status rgm_reader_renumber(rgm_reader *reader, const rgm_node *numbers);

/* Keeps only the nodes that edges touch, in order. */
rgm_status rgm_reader_drop_isolated(rgm_reader *reader);

/* Applies the options, and adds the notes that all formats share. */
rgm_status rgm_reader_finish(rgm_reader *reader, rgm_graph **graph);

#endif
