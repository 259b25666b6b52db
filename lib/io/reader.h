/* What the readers of all formats fill, and how it becomes a graph. */
#ifndef RGM_IO_READER_H
#define RGM_IO_READER_H

#include "core/result.h"
#include "graph/graph.h"
#include "io/attributes/cells.h"
#include "io/stream/source.h"

#include <rgm/io.h>

enum {
    RGM_DEEPEST_NESTING = 1000,
    RGM_LONGEST_WEIGHT_NAME = 1024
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
    bool is_dynamic; /* KONECT's weights +1 and -1 add and remove edges. */
    bool follows_konect_line;
    bool has_nodes;
    bool has_seed;
    uint64_t nodes;
    uint64_t seed;
    uint64_t spec_hash; /* 0 if there was no spec. */
    uint64_t promised_edges;
    uint64_t parts;
    rgm_name_table parts_seen;
    rgm_names columns;   /* What follows each "column:" of our header. See declared.h. */
    size_t columns_seen; /* In the header that is being read. */
    rgm_names modes;     /* What follows its "modes:", if it has that line. */
} rgm_provenance;

void rgm_provenance_clear(rgm_provenance *provenance);

typedef struct {
    rgm_context *context;
    rgm_source source;
    rgm_input_options options;
    rgm_result *report;
    rgm_provenance provenance;

    uint64_t n;
    rgm_names names;          /* None, or n. */
    uint64_t first_number;    /* What the file calls node 0, if there are no names. */
    bool order_is_incidental; /* As in rgm_nodes. */
    /* The file is a table of edges, so its modes are inferred from them, as is whether it lists
     * every pair. */
    bool is_edge_table;
    bool names_modes;     /* The header says that sources and targets are two modes. */
    bool lacks_node_list; /* The nodes are just the ids that the edges have. */
    uint8_t *modes;       /* NULL, or n from malloc(): see rgm_reader_set_modes(). */
    rgm_name_table ids;
    rgm_edge_list edges; /* Even those below `min_weight`, until rgm_reader_finish(). */
    uint64_t records;    /* How many the file has listed. */

    /* Attributes as text, by the node's final number or the edge's index in `edges`. A format that
     * has them ready-made puts them in the lists instead. */
    rgm_cell_table node_cells;
    rgm_cell_table edge_cells;
    rgm_attributes node_attributes;
    rgm_attributes edge_attributes;

    /* The edge attribute that the file makes the weight, or empty. If `weighted`, it is made from
     * the weights given to rgm_reader_add(), and is called "weight" by default. */
    char weight_name[RGM_LONGEST_WEIGHT_NAME];
    bool weighted;
    double *weights; /* Of the first `weight_count` edges. The others weigh 1. */
    size_t weight_count;
    size_t weight_capacity;

    unsigned kinds; /* The ::rgm_edge_kind bits that the file has shown. */
    bool symmetric; /* The file is a symmetric matrix: as a directed graph it has both arcs. */
    bool decimal_comma;
    uint8_t *kind_of; /* For each edge, in formats that may mix the kinds. */
    size_t kind_capacity;
} rgm_reader;

#define RGM_READER(name) __attribute__((cleanup(rgm_reader_clear))) rgm_reader name = {0}

/* Reads the options, which may set the ::rgm_input_flag bits `known`, and opens the source. */
rgm_status rgm_reader_open(rgm_context *context, const char *path, rgm_span memory,
                           const rgm_input_options *options, uint64_t known, rgm_reader *reader);
void rgm_reader_clear(rgm_reader *reader);

/* As RGM_BROKEN, for a fault that has no one line. `format` follows the file's name. */
#define RGM_REFUSE(reader, format, ...)                                                            \
    RGM_FAIL((reader)->context, RGM_ERROR_FORMAT, "%.600s" format, (reader)->source.name,          \
             __VA_ARGS__)

static inline bool rgm_reader_has(const rgm_reader *reader, uint64_t flag)
{
    return (reader->options.flags & flag) != 0;
}

/* Adds an edge. An empty `weight` is 1, and any other sets `weighted`, which the caller of
 * rgm_reader_add_real() sets itself. A format states the `kind` of all its edges or of none. */
rgm_status rgm_reader_add(rgm_reader *reader, rgm_node source, rgm_node target, rgm_edge_kind kind,
                          rgm_span weight);
rgm_status rgm_reader_add_real(rgm_reader *reader, rgm_node source, rgm_node target,
                               rgm_edge_kind kind, double weight);

/* Gives the weight 1 to the edges that have none yet, and makes room for `more` weights. */
rgm_status rgm_reader_reserve_weights(rgm_reader *reader, size_t more);

void rgm_reader_name_weight(rgm_reader *reader, rgm_span name);

/* The reader's `node_cells` or `edge_cells`. `of` is an ::rgm_subject. */
static inline rgm_cell_table *rgm_reader_cells(rgm_reader *reader, uint32_t of)
{
    return of == RGM_OF_NODES ? &reader->node_cells : &reader->edge_cells;
}

/* As rgm_cell_table_column() for `node_cells` or `edge_cells`, and as rgm_cells_put(), with the
 * file and the line in a message. `of` is an ::rgm_subject. */
rgm_status rgm_reader_column(rgm_reader *reader, uint32_t of, rgm_span name, uint32_t type,
                             rgm_cells **cells);
rgm_status rgm_reader_put(rgm_reader *reader, rgm_cells *cells, uint64_t index, rgm_span text,
                          rgm_cell_style style);

/* Notes a table's column of numbers that a slip of typing has made a category. */
void rgm_note_spoilt_numbers(rgm_reader *reader, const rgm_attributes *list);

/* Puts the first `first_count` of the n nodes in the first mode, and the rest in the second. The
 * caller may then change `modes`. rgm_reader_finish() checks that every edge joins the two. */
rgm_status rgm_reader_set_modes(rgm_reader *reader, uint64_t first_count);

/* Sets n from a count in the file, for nodes that the file numbers from 1. */
rgm_status rgm_reader_set_count(rgm_reader *reader, rgm_span count);

/* The node that such a file calls `number`. */
rgm_status rgm_reader_node(rgm_reader *reader, rgm_span number, rgm_node *node);

/* Replaces each end by its entry in `numbers`. */
rgm_status rgm_reader_renumber(rgm_reader *reader, const rgm_node *numbers);

/* Makes new node i the old node old[i], with its name, mode and finished attributes. The caller
 * renumbers the ends. */
rgm_status rgm_reader_pick_nodes(rgm_reader *reader, const uint64_t *old, uint64_t count);

/* Keeps the `count` edges whose indexes are in `kept`, ascending, with their finished attributes.
 */
rgm_status rgm_reader_keep_edges(rgm_reader *reader, const uint64_t *kept, uint64_t count);

/* Keeps only the nodes that edges touch, in order. */
rgm_status rgm_reader_drop_isolated(rgm_reader *reader);

/* finish.c. Applies the options, and adds the notes that all formats share. */
rgm_status rgm_reader_finish(rgm_reader *reader, rgm_graph **graph);

#endif
