/* --partition and --times, for every command that fits a model. */
#ifndef RGM_TOOLS_NODE_OPTIONS_H
#define RGM_TOOLS_NODE_OPTIONS_H

#include "tool.h"

/* A paragraph for a command's help. */
#define NODE_OPTIONS_HELP                                                                          \
    "--partition and --times take the name of a node attribute, or a file with a value\n"          \
    "for each node: after the node's name, or alone and in the nodes' order. Blocks that\n"        \
    "a file names are numbered from 0 as they first appear in it.\n"

extern const tool_option node_options[];

/* The names of the node attributes that hold the values, or NULL for an option that is not given.
 */
typedef struct {
    const char *partition;
    const char *times;
} node_values;

/* A file's values become an attribute, so *graph may be freed and replaced. */
int read_node_options(invocation *call, rgm_graph **graph, node_values *values);

/* Sets *found if the graph has the attribute, and refuses a word that names no file either. */
int find_attribute(invocation *call, const char *option, const rgm_graph *graph, bool *found);

#endif
