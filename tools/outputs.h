/* How commands write files. Each call prints its notes, and returns an exit status. */
#ifndef RGM_TOOLS_OUTPUTS_H
#define RGM_TOOLS_OUTPUTS_H

#include "tool.h"

DEFINE_OWNED(rgm_file, rgm_file_free)

#define WRITTEN_FORMAT_NAMES                                                                       \
    "edges, csv, tsv, matrix, mtx, pajek, gml, graphml, gexf, dl, metis, sif or binary"

/* The options of every command that writes a graph. */
extern const tool_option output_options[];

/* The path of -o, or the operand OUT, or else "-". */
const char *output_path(const invocation *call);

/* Runs before any command: refuses an output that cannot be opened, or that is also an input. */
int check_outputs(const invocation *call);

bool is_same_file(const char *first, const char *second);

/* What the command line says about writing a graph to `path`. */
rgm_output_options graph_output_options(const invocation *call, const char *path);

/* Refuses a format that cannot hold a graph of n nodes with these ::rgm_flag bits. */
int check_graph_format(const invocation *call, uint64_t n, uint32_t flags);

/* Writes to the options' `name`. Only the first sample's losses are noted, since all lose alike. */
int write_graph(invocation *call, const rgm_graph *graph, const rgm_output_options *options);

/* `written` is the status of the call that wrote to the file. If that failed, these report the
 * cause, which may be the file's own, such as a full disk. */
int finish_writing(invocation *call, rgm_file *file, rgm_status written);
int commit_file(invocation *call, rgm_file *file, rgm_status written);

/* generate.c. Writes one part of the call's model to `path`, and closes *file without committing
 * it, so that several processes can first agree that all succeeded. The caller frees *file. */
int generate_part(invocation *call, uint64_t part, uint64_t parts, const char *path,
                  rgm_file **file);

#endif
