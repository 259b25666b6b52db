/* The inner loops of the writers: edges as numbers or as names, in a format's fixed text. */
#ifndef RGM_IO_WRITE_EDGE_TEXT_H
#define RGM_IO_WRITE_EDGE_TEXT_H

#include "io/write/output.h"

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

/* Writes what follows the two ends of edge number `index`, and precedes the pattern's `after`. */
typedef void (*rgm_edge_values)(rgm_output *output, uint64_t index);

/* Which end of an undirected edge is written first. */
typedef enum {
    RGM_AS_GIVEN,
    RGM_FIRST_MODE_FIRST,
    RGM_GREATER_FIRST
} rgm_end_order;

typedef struct {
    rgm_edge_pattern pattern;
    rgm_end_order order;
    uint64_t target_offset; /* Taken from each target's number, for a mode that counts from 1. */
    rgm_edge_values values; /* NULL if there are none. */
} rgm_edge_layout;

/* As rgm_write_edges(), with the nodes at their places in the file, and with values. */
void rgm_write_edge_rows(rgm_output *output, const rgm_edge_layout *layout, const rgm_node *ends,
                         size_t count);

/* An ::rgm_edge_values that writes a blank and the weight, which is finite. */
void rgm_write_weight(rgm_output *output, uint64_t index);

/* A line of the nodes' numbers from 1, between blanks. */
void rgm_write_node_line(rgm_output *output, const rgm_node *nodes, size_t count);

#endif
