/* What the writers of all formats write through. A failure sticks in `text.status`. */
#ifndef RGM_IO_OUTPUT_H
#define RGM_IO_OUTPUT_H

#include "core/result.h"
#include "core/writer.h"
#include "graph/graph.h"
#include "io/keyed_list.h"
#include "io/name_table.h"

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

    char separator; /* Of a table's fields. */
    uint64_t edges_written;
    uint32_t checksum;
    char *scratch; /* RGM_OUTPUT_SCRATCH bytes. */
    rgm_writer text;
} rgm_output;

enum {
    /* Larger writes save system calls, but leave the second-level cache before they are copied. */
    RGM_OUTPUT_SCRATCH = 256 << 10,
    RGM_PATTERN_SIZE = 16
};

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

/* The text around the two numbers of an edge. A piece that fills its array has no terminator. */
typedef struct {
    char before[RGM_PATTERN_SIZE];
    char between[RGM_PATTERN_SIZE];
    char after[RGM_PATTERN_SIZE];
    uint32_t first_number;
} rgm_edge_pattern;

void rgm_write_numbered_edges(rgm_output *output, const rgm_edge_pattern *pattern,
                              const rgm_node *ends, size_t count);

/* The sorted entries of the graph's adjacency matrix: an undirected edge that is not a loop has
 * two. *repeats tells whether a place is there twice. */
rgm_status rgm_output_entries(const rgm_output *output, rgm_keyed_list *entries, bool *repeats);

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
