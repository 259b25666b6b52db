/** @file
 * Simple graphs with given degrees: whether one exists, a fixed one, and uniform random ones.
 *
 * Rewiring is a reversible Markov chain that swaps the ends of two edges at a time. A *trial* is
 * one proposed move, accepted or not. Its flags are any of:
 * - ::RGM_KEEP_MUTUAL: each node's number of mutual pairs (nothing more, if undirected);
 * - ::RGM_KEEP_TRIADS: that, and the triad census (the number of triangles, if undirected);
 * - ::RGM_KEEP_CONNECTED: weak connectedness, which the graph must have (::RGM_ERROR_DATA);
 * - ::RGM_LOOPS, with none of those: each node may have one self-loop, which counts in its degrees
 *   (twice, if undirected);
 * - ::RGM_DIRECTED, which is implied for a directed graph and refused for another.
 *
 * It works on the simple graph under the given one, which may have up to 2^31-1 edges, and keeps
 * the nodes' names and attributes. The new edges have no attributes. A two-mode graph keeps its
 * modes, so that every 0/1 matrix with both margins is equally likely. The default length is chosen
 * from the degrees and the flags alone. Connected trees and rings are drawn exactly, whatever the
 * length. For the other nulls of a graph, see rgm_model_of_null().
 */
#ifndef RGM_REWIRE_H
#define RGM_REWIRE_H

#include <rgm/base.h>

RGM_BEGIN_DECLARATIONS

/** Succeeds if a simple graph has these @p n @p degrees. Otherwise it gives ::RGM_ERROR_DATA,
 * and the message names the condition that fails. @p flags is 0 or ::RGM_DIRECTED; with it
 * @p degrees are the out-degrees, and without it @p in_degrees is NULL. Takes O(n) time. */
RGM_API rgm_status rgm_check_graphical(rgm_context *context, uint64_t n, const uint64_t *degrees,
                                       const uint64_t *in_degrees, uint32_t flags);

/** Makes one simple graph with these degrees, always the same and far from a typical one. Arguments
 * are those of rgm_check_graphical(), and degrees that it refuses give ::RGM_ERROR_ARGUMENT. Takes
 * O(n + edges) time, times log n if directed. For a random one, see rgm_model_configuration(). */
RGM_API rgm_status rgm_graph_from_degrees(rgm_context *context, uint64_t n, const uint64_t *degrees,
                                          const uint64_t *in_degrees, uint32_t flags,
                                          rgm_graph **graph);

/** Makes the graph that @p trials trials of rewiring lead to, or the default number for 0. A trial
 * takes constant time, plus a node's degree under ::RGM_KEEP_TRIADS and a search under
 * ::RGM_KEEP_CONNECTED. To learn whether the chain mixed, use rgm_model_rewiring() and
 * rgm_model_sample_report(). */
RGM_API rgm_status rgm_graph_rewire(rgm_context *context, const rgm_graph *graph, uint64_t trials,
                                    uint32_t flags, rgm_graph **rewired);

/** Uniform over the simple graphs that have the degrees of @p graph and whatever else @p flags
 * keep. Each sample is a run of the chain from @p graph. This model has no spec. */
RGM_API rgm_status rgm_model_rewiring(rgm_context *context, const rgm_graph *graph, uint32_t flags,
                                      rgm_model **model);

/** Makes a copy of a rewiring, regular or simple configuration @p model whose chain runs for
 * @p trials trials, or the default number for 0. Other models are refused. A model that is sampled
 * exactly stays so. */
RGM_API rgm_status rgm_model_with_trials(rgm_context *context, const rgm_model *model,
                                         uint64_t trials, rgm_model **copy);

/** As rgm_model_sample(), with the same graph, and a @p report on how it was drawn. Its named value
 * `method` is `exact` or `chain`. For a chain there are also:
 * - `trials` and `trials_per_edge`: the length of the run;
 * - `acceptance_rate`: the share of trials that changed the graph;
 * - `overlap`: the share of the first graph's edges that the last one has;
 * - `mixed`: false, with a note, if the run was too short to forget where it began. */
RGM_API rgm_status rgm_model_sample_report(rgm_context *context, const rgm_model *model,
                                           rgm_graph **graph, rgm_result **report);

RGM_END_DECLARATIONS

#endif
