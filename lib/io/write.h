/* The steps of a write, for the public calls that take their edges from a graph or a model. */
#ifndef RGM_IO_WRITE_H
#define RGM_IO_WRITE_H

#include "graph/graph.h"

#include <rgm/io.h>

RGM_DEFINE_OWNED(rgm_edge_writer)
RGM_DEFINE_OWNED(rgm_file)

/* Checks the options and opens the node table's file, but writes nothing. The caller frees *made
 * even on failure. */
rgm_status rgm_edge_writer_make(rgm_context *context, const rgm_output_options *options,
                                rgm_byte_sink sink, void *user, rgm_edge_writer **made);

/* Starts to write about `expected_edges` edges that are yet to come, on the nodes of `nodes`.
 * `flags` is as for rgm_edge_writer_new(). */
rgm_status rgm_edge_writer_start(rgm_edge_writer *writer, const rgm_graph *nodes, uint32_t flags,
                                 double expected_edges);

/* Writes all of `subject` through a writer that rgm_edge_writer_make() has made. */
typedef rgm_status (*rgm_write_step)(rgm_context *context, rgm_edge_writer *writer,
                                     const void *subject, const rgm_output_options *options);

/* The end of such a step, after the last of rgm_edge_writer_add(). */
rgm_status rgm_edge_writer_end(rgm_edge_writer *writer);

/* Runs the step, and then puts the files in place. The bytes go to `path`, or to `sink` if that is
 * not NULL. */
rgm_status rgm_write_by_step(rgm_context *context, rgm_write_step step, const void *subject,
                             const char *path, const rgm_output_options *options,
                             rgm_byte_sink sink, void *user, rgm_result **report);

/* The step that writes a graph, which is its `subject`. */
rgm_status rgm_write_whole_graph(rgm_context *context, rgm_edge_writer *writer, const void *subject,
                                 const rgm_output_options *options);

#endif
