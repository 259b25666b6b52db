/* The inner loops of the writers: edges as numbers or as names, in a format's fixed text. */
#ifndef RGM_IO_STREAM_EDGE_TEXT_H
#define RGM_IO_STREAM_EDGE_TEXT_H

#include "io/stream/output.h"

enum {
    RGM_PATTERN_SIZE = 16
};

/* The text around the two ends of an edge. A piece that fills its array has no terminator. */
typedef struct {
    char before[RGM_PATTERN_SIZE];
    char between[RGM_PATTERN_SIZE];
    char after[RGM_PATTERN_SIZE];
    uint32_t first_number;
} rgm_edge_pattern;

/* Keeps what `spell` writes for each node, so that a name is quoted once and not at each of its
 * edges. It does nothing if the nodes go by their numbers. */
rgm_status rgm_spell_names(rgm_output *output, void (*spell)(rgm_output *output, uint64_t node));

/* The ends are the spelled names if there are any, and else numbers. */
void rgm_write_edges(rgm_output *output, const rgm_edge_pattern *pattern, const rgm_node *ends,
                     size_t count);

/* A line of the nodes' numbers from 1, between blanks. */
void rgm_write_node_line(rgm_output *output, const rgm_node *nodes, size_t count);

#endif
