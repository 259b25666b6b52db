/* The options of the commands that test a graph against a null. */
#ifndef RGM_TOOLS_NULL_OPTIONS_H
#define RGM_TOOLS_NULL_OPTIONS_H

#include "node_options.h"

/* A paragraph for a command's help. */
#define NULL_HELP                                                                                  \
    "NULL is one of:\n"                                                                            \
    "  degrees     the graph rewired, with its degrees kept\n"                                     \
    "  mutual      and each node's mutual pairs\n"                                                 \
    "  triads      and the triad census\n"                                                         \
    "  connected   degrees and connectedness; join words as in mutual,connected\n"                 \
    "  loops       degrees, with at most one self-loop at each node\n"                             \
    "  edges       the number of edges\n"                                                          \
    "  'mixing(A)' the number of edges between each two values of the node attribute A\n"          \
    "  'degrees,mixing(A)'  both of those\n"                                                       \
    "  joint-degrees  degrees, and the number of edges between each two degrees\n"                 \
    "  'order(A)'  degrees, with every arc from a greater A to a lesser (acyclic networks)\n"      \
    "  'types(A)'  each node's degrees for each value of the edge attribute A, such as a sign\n"   \
    "  'shuffle(A)'  its edges, with the values of the edge attribute A shuffled over them\n"      \
    "  dyads       the numbers of mutual, one-way and empty pairs\n"                               \
    "  permute     the graph with its nodes relabelled (QAP; the default for a correlation)\n"     \
    "  weights     its weights, shuffled; weighted terms have the default degrees,weights\n"       \
    "  strengths   its edges, with uniform weights that keep each node's strength\n"               \
    "  counts      the margins of a two-mode table of counts (Patefield)\n"                        \
    "  MODEL       a model's name, such as gnm, which is fitted to the graph\n"                    \
    "  'SPEC'      a whole model, such as 'gnp n=34 p=0.14'\n"                                     \
    "A model must expect the graph's number of edges to within 5%. The null of a two-mode\n"       \
    "graph keeps its modes.\n"

/* --null, --samples, --trials-per-edge. */
extern const tool_option null_options[];

/* Fills `options` from them, and from --distribution if the command has it. */
int read_null_options(const invocation *call, rgm_test_options *options);

/* Reads the graph, and gives `options` what --partition and --times say of its nodes. */
int read_tested_graph(invocation *call, rgm_test_options *options, rgm_graph **graph);

/* Refuses --samples 0, which the library would take for its default. */
int read_samples(const invocation *call, uint64_t *samples);

#endif
