/** @file
 * Models by name, and the list of all that the library knows by name.
 */
#ifndef RGM_REGISTRY_H
#define RGM_REGISTRY_H

#include <rgm/base.h>

RGM_BEGIN_DECLARATIONS

/** Makes a model from a spec such as `"gnp n=1000 p=0.01 directed"`: a model's name, its parameters
 * as `key=value`, and its flags as bare words. Quotes around a value keep its blanks. A vector is
 * one of:
 * - a list, as in `degrees=3,2,2,1`;
 * - `@FILE`, a column of numbers;
 * - `graph:FILE`, `graph-out:FILE` or `graph-in:FILE`, the degrees of a graph;
 * - `powerlaw:N,ALPHA,LEAST` or `powerlaw:N,ALPHA,LEAST,MOST`: N draws from a discrete power law,
 *   up to N-1 by default, made now from the context's stream. Degrees get an even sum.
 *
 * A graph is a file's name, or `data:` and the bytes of a file in hexadecimal, as
 * rgm_model_write_spec() gives it. Nodes are the same, except that the file is a table of nodes;
 * `graph:FILE` takes those of a graph.
 *
 * The word `shuffled` gives each sample's nodes their places in a uniformly random order.
 *
 * So a spec can read any file that the process can. */
RGM_API rgm_status rgm_model_from_spec(rgm_context *context, const char *spec, rgm_model **model);

/** As rgm_model_from_spec(), with @p count vectors from memory: in the spec, the value `$0` stands
 * for the `lengths[0]` numbers at `vectors[0]`, `$1` for the next vector, and so on. */
RGM_API rgm_status rgm_model_from_vectors(rgm_context *context, const char *spec, uint64_t count,
                                          const double *const *vectors, const uint64_t *lengths,
                                          rgm_model **model);

/** Values from memory, which a spec names as `$0`, `$1`, ... Vectors and graphs are counted apart.
 */
typedef struct rgm_spec_values {
    size_t size;                    /**< `sizeof(rgm_spec_values)`. */
    uint64_t flags;                 /**< None is defined, so it must be 0. */
    const double *const *vectors;   /**< For the parameters that take vectors. */
    const uint64_t *lengths;        /**< The length of each vector. */
    uint64_t vector_count;          /**< The length of `vectors` and of `lengths`. */
    const rgm_graph *const *graphs; /**< For the parameters that take a graph or its nodes. */
    uint64_t graph_count;           /**< The length of `graphs`. */
    /** Restores a fitted model from its spec: a graph on the nodes that it was fitted to. Its
     * samples get those nodes, and a test against it allows for the fit. */
    const rgm_graph *fitted_to;
} rgm_spec_values;

/** As rgm_model_from_spec(), with vectors and graphs from memory. @p values may be NULL. */
RGM_API rgm_status rgm_model_from_values(rgm_context *context, const char *spec,
                                         const rgm_spec_values *values, rgm_model **model);

/** Lists what the library knows by name, in these tables:
 * - `models`: `name`, `summary`, `flags` (the words that it accepts), `example` (a spec);
 * - `parameters`: `model`, `name`, `kind` (integer, real, integers, reals, text, graph or nodes),
 *   `optional`, `summary`;
 * - `estimators` and `statistics`: `name`, `summary`;
 * - `terms`: `name`, `arguments`, `graphs` (those that it suits), `summary`;
 * - `signatures`: the `name` and `arguments` of every term, also under its other names. */
RGM_API rgm_status rgm_registry(rgm_context *context, rgm_result **result);

RGM_END_DECLARATIONS

#endif
