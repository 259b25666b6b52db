/* What the writers of all formats write through. A failure sticks in `text.status`. */
#ifndef RGM_IO_WRITE_OUTPUT_H
#define RGM_IO_WRITE_OUTPUT_H

#include "core/result.h"
#include "core/writer.h"
#include "graph/graph.h"
#include "io/nodes/keyed_list.h"
#include "io/nodes/name_table.h"

#include <rgm/io.h>

typedef struct {
    rgm_context *context;
    rgm_output_options options; /* Of its texts, only `name` and `spec` last until the end. */
    rgm_result *report;

    uint64_t n;
    bool directed;
    bool may_repeat;
    const rgm_graph *graph; /* NULL while streaming. */
    const rgm_nodes *nodes; /* As the graph has them. Never NULL. */

    /* What is to be written. A format removes what it cannot hold: see losses.h. */
    const rgm_names *names; /* NULL if the nodes go by their numbers. */
    const uint8_t *modes;
    rgm_attributes node_attributes;
    rgm_attributes edge_attributes; /* The weight is the first. */
    const rgm_attribute *weight;

    /* Without names, the file calls node u places[u] + first_number, or just u if `has_labels`. */
    bool has_labels;
    uint32_t first_number;
    rgm_node *places; /* NULL if each node keeps its own. See rgm_order_by_mode(). */
    rgm_node *order;  /* The node at each place, or NULL likewise. */
    uint64_t first_mode_size;

    rgm_names spelled;      /* By rgm_spell_names(). */
    char separator;         /* Of a table's fields. */
    uint64_t edges_written; /* Before the batch that is being written. */
    void *state;            /* The format's own, in `pool`. */
    rgm_pool pool;
    rgm_writer text;
} rgm_output;

static inline bool rgm_output_has_header(const rgm_output *output)
{
    return !(output->options.flags & RGM_OUTPUT_NO_HEADER);
}

static inline void rgm_write_span(rgm_output *output, rgm_span span)
{
    rgm_write_bytes(&output->text, span.text, span.length);
}

static inline void rgm_write_byte(rgm_output *output, char byte)
{
    rgm_write_bytes(&output->text, &byte, 1);
}

/* Writes `before`, then `value`. */
void rgm_write_number(rgm_output *output, const char *before, uint64_t value);

/* A node's name, or else its number. */
rgm_span rgm_output_name(const rgm_output *output, uint64_t node, char digits[RGM_DECIMAL_SIZE]);

/* A graph's sorted adjacency, in which an undirected loop is there twice. */
typedef struct {
    const uint64_t *offsets;
    const rgm_node *neighbors;
    bool has_loops;
    bool has_repeats;
} rgm_output_rows;

rgm_status rgm_find_output_rows(const rgm_output *output, uint32_t direction,
                                rgm_output_rows *rows);

/* The weight of each entry of the rows from RGM_OUT, in the output's pool. The graph has no
 * repeated edges. */
rgm_status rgm_find_row_weights(rgm_output *output, const rgm_output_rows *rows, double **weights);

/* Builds no rows for a graph that is known to be simple. Edges that are yet to come count as
 * repeated if they may be. */
rgm_status rgm_output_has_repeats(const rgm_output *output, bool *repeats);

/* Whether two edges have the same ends and the same level of `relation`, which may be NULL. */
rgm_status rgm_output_repeats_within(const rgm_output *output, const rgm_attribute *relation,
                                     bool *repeats);

/* Whether the graph is directed, and yet each arc has its opposite, of about the same weight. A
 * reader would take its matrix for that of an undirected graph. */
rgm_status rgm_output_hides_direction(rgm_output *output, bool *hides);

bool rgm_all_texts(const rgm_names *texts, bool (*passes)(rgm_span text));

/* Whether this is the category `relation`, with no value missing, and a format holds its levels. */
bool rgm_is_relation(const rgm_attribute *attribute, bool (*is_held)(rgm_span level));

bool rgm_has_empty_mode(const rgm_output *output);

/* Whether the nodes have names that all differ and are not empty, so that they can serve as ids.
 * With `by_mode` a name may occur once in each of the output's modes. */
rgm_status rgm_names_are_ids(const rgm_output *output, bool by_mode, bool *are_ids);

/* Sets a byte of `touched` for each node that has an edge. */
rgm_status rgm_output_mark_touched(const rgm_output *output, rgm_pool *pool, uint8_t **touched);

/* For a format that lists the first mode before the second. Sets `first_mode_size`, and `places`
 * and `order` unless the nodes are in that order already. */
rgm_status rgm_order_by_mode(rgm_output *output);

static inline uint64_t rgm_place_of(const rgm_output *output, uint64_t node)
{
    return output->places ? output->places[node] : node;
}

static inline uint64_t rgm_node_at(const rgm_output *output, uint64_t place)
{
    return output->order ? output->order[place] : place;
}

/* Refuses the write: "`format` cannot hold `what`". */
rgm_status rgm_output_refuse(const rgm_output *output, const char *format, const char *what);

#endif
