/* How commands read files. Each call prints its notes, and returns an exit status. */
#ifndef RGM_TOOLS_FILES_H
#define RGM_TOOLS_FILES_H

#include "outputs.h"

#define FORMAT_NAMES                                                                               \
    "edges, csv, tsv, matrix, mtx, pajek, gml, graphml, gexf, dl, graph6, metis, sif or binary"

/* The options of every command that reads a graph. */
extern const tool_option input_options[];

/* Also honours --ordered, if the command has that option. */
int read_graph(invocation *call, const char *path, rgm_graph **graph);
int read_graph_and_notes(invocation *call, const char *path, rgm_graph **graph, rgm_result **notes);

/* The numbers are column "value" of table "values". Honours --columns and --first-row. */
int read_column(invocation *call, const char *path, rgm_result **values);

/* One value for each node in order, matched by label or else by position. `flags` may be
 * RGM_INPUT_CATEGORIES. */
int read_node_values(invocation *call, const char *path, const rgm_graph *graph, uint64_t flags,
                     rgm_result **values);

#endif
