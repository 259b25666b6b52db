/* How commands read and write files. Each call prints its notes, and returns an exit status. */
#ifndef RGM_TOOLS_FILES_H
#define RGM_TOOLS_FILES_H

#include "tool.h"

DEFINE_OWNED(rgm_file, rgm_file_free)

#define FORMAT_NAMES "edges, csv, tsv, matrix, mtx, pajek, gml, graphml, metis, sif or binary"

/* The options of every command that reads a graph. */
extern const tool_option input_options[];

/* -o, --output-format, --no-header: for a command that also has input_options. */
extern const tool_option output_options[];

/* Also honours --ordered, if the command has that option. */
int read_graph(invocation *call, const char *path, rgm_graph **graph);
int read_graph_and_notes(invocation *call, const char *path, rgm_graph **graph, rgm_result **notes);

/* The numbers are column "value" of table "values". Honours --columns and --first-row. */
int read_column(invocation *call, const char *path, rgm_result **values);

/* One value for each node in order, matched by label or else by position. `flags` may be
 * RGM_INPUT_CATEGORIES. */
int read_node_values(invocation *call, const char *path, const rgm_graph *graph, uint64_t flags,
                     rgm_result **values);

/* That of -o, or else "-". */
const char *output_path(const invocation *call);

/* A NULL path is output_path(). */
int write_graph(invocation *call, const char *path, const rgm_graph *graph);

/* `written` is the status of the call that wrote to the file. If that failed, these report the
 * cause, which may be the file's own, such as a full disk. */
int finish_writing(invocation *call, rgm_file *file, rgm_status written);
int commit_file(invocation *call, rgm_file *file, rgm_status written);

/* generate.c. Writes one part of the call's model to `path`, and closes *file without committing
 * it, so that several processes can first agree that all succeeded. The caller frees *file. */
int generate_part(invocation *call, uint64_t part, uint64_t parts, const char *path,
                  rgm_file **file);

#endif
