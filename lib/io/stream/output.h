/* What the writers of all formats write through. A failure sticks in `text.status`. */
#ifndef RGM_IO_STREAM_OUTPUT_H
#define RGM_IO_STREAM_OUTPUT_H

#include "core/result.h"
#include "core/writer.h"
#include "graph/graph.h"
#include "io/nodes/keyed_list.h"
#include "io/nodes/name_table.h"

#include <rgm/io.h>

typedef struct {
    rgm_context *context;
    rgm_output_options options; /* Its strings are valid only until the first edge. */
    rgm_result *report;

    uint64_t n;
    bool directed;
    bool may_repeat;
    const rgm_graph *graph; /* NULL while streaming. */
    const rgm_names *names; /* NULL if the nodes go by their numbers. */

    rgm_names spelled;      /* By rgm_spell_names(). */
    char separator;         /* Of a table's fields. */
    uint64_t edges_written; /* These three are the binary format's. */
    uint32_t checksum;
    rgm_node *block;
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

/* Builds no rows for a graph that is known to be simple. Edges that are yet to come count as
 * repeated if they may be. */
rgm_status rgm_output_has_repeats(const rgm_output *output, bool *repeats);

/* Whether the nodes have names that all differ and are not empty, so that they can serve as ids. */
rgm_status rgm_names_are_ids(const rgm_output *output, bool *are_ids);

/* Writes numbers in place of the names, with a note that ends "because `reason`". */
void rgm_output_drop_names(rgm_output *output, const char *reason);

/* Drops the names unless they can serve as ids. */
rgm_status rgm_output_require_ids(rgm_output *output);

/* Sets a byte of `touched` for each node that has an edge. */
rgm_status rgm_output_mark_touched(const rgm_output *output, rgm_pool *pool, uint8_t **touched);

/* Refuses the write: "`format` cannot hold `what`". */
rgm_status rgm_output_refuse(const rgm_output *output, const char *format, const char *what);

#endif
