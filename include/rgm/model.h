/** @file
 * What every model does: sample, stream and describe itself. models.h has the constructors.
 */
#ifndef RGM_MODEL_H
#define RGM_MODEL_H

#include <rgm/base.h>

RGM_BEGIN_DECLARATIONS

/** Frees a model, or does nothing for NULL. */
RGM_API void rgm_model_free(rgm_model *model);

/** The number of nodes of the model's graphs. */
RGM_API uint64_t rgm_model_node_count(const rgm_model *model);

/** The model's ::rgm_flag bits, those that it implies included. */
RGM_API uint32_t rgm_model_flags(const rgm_model *model);

/** The expected number of edges, with loops and repeats. */
RGM_API double rgm_model_expected_edges(const rgm_model *model);

/** Writes the spec from which rgm_model_from_spec() makes a model of the same law. A spec holds no
 * chain length from rgm_model_with_trials(), and no names or attributes unless the model has a
 * parameter for its nodes. A rewiring model is refused. */
RGM_API rgm_status rgm_model_write_spec(rgm_context *context, const rgm_model *model,
                                        rgm_byte_sink sink, void *user);

/** Draws one graph, in time proportional to its edges. The graph depends on the model and the
 * context's random stream alone, and not on threads or the instruction set. Its hidden structure
 * is in its node attributes: `block`, or the coordinates `x1`, `x2`, ... A model that was made from
 * a graph gives its samples that graph's nodes, with their names and attributes. */
RGM_API rgm_status rgm_model_sample(rgm_context *context, const rgm_model *model,
                                    rgm_graph **graph);

/** Makes a graph with no edges, on the nodes that rgm_model_sample() would give from a context in
 * the same state. They have their hidden structure, which a stream of edges lacks. */
RGM_API rgm_status rgm_model_sample_nodes(rgm_context *context, const rgm_model *model,
                                          rgm_graph **graph);

/** Passes part number @p part of one graph's edges to @p sink. Parts 0 to @p parts - 1, each from a
 * context in the same state, are in order the edges of rgm_model_sample(). For most models a part
 * costs only its share of the time, and under 16 MiB beyond the model itself. The sequential ones,
 * which the manual's page on models lists, draw the whole graph for each part. If the sink stops
 * the stream, the status is ::RGM_ERROR_CANCELLED. */
RGM_API rgm_status rgm_model_stream(rgm_context *context, const rgm_model *model, uint64_t part,
                                    uint64_t parts, rgm_edge_sink sink, void *user);

RGM_END_DECLARATIONS

#endif
