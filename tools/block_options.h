/* The options of a block model that finds its own partition, and what it found. */
#ifndef RGM_TOOLS_BLOCK_OPTIONS_H
#define RGM_TOOLS_BLOCK_OPTIONS_H

#include "tool.h"

#define BLOCK_ATTRIBUTE "block"

extern const tool_option block_options[];

/* The ::rgm_fit_flag bits that they ask for. */
uint64_t block_flags(const invocation *call);

/* Whether the nodes have the attribute `block`. */
bool has_blocks(const invocation *call, const rgm_graph *graph);

/* `graph` with the partition of `fit` as the node attribute `block`, and with its probabilities,
 * if it has them, as `block_probability`. */
int annotate_blocks(invocation *call, const rgm_graph *graph, const rgm_result *fit,
                    rgm_graph **annotated);

#endif
