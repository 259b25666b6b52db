/** @file
 * What a graph knows beside its edges: attributes of nodes and edges, the weight, and two modes.
 *
 * An attribute is a named, immutable column with one value for each node or edge. Graphs share
 * attributes without copying them. A node keeps its name, mode and attributes through subgraphs,
 * rewiring, fitted models and null samples.
 * @code
 * rgm_attribute_from_text(context, "sex", (const char *[]){"F", "M", NULL}, 3, &sex);
 * rgm_annotations extra = {sizeof extra, .node_attributes = (const rgm_attribute *[]){sex},
 *                          .node_attribute_count = 1};
 * rgm_graph_annotate(context, graph, &extra, &annotated);
 * rgm_attribute_free(sex);
 * @endcode
 */
#ifndef RGM_ATTRIBUTES_H
#define RGM_ATTRIBUTES_H

#include <rgm/base.h>

RGM_BEGIN_DECLARATIONS

/** A named, immutable column of values. Threads and graphs may share it. */
typedef struct rgm_attribute rgm_attribute;

/** A missing integer, boolean or category. A missing real is NaN. */
#define RGM_MISSING INT64_MIN

/** The type of an attribute's values. */
enum rgm_attribute_type {
    RGM_ATTRIBUTE_REAL = 1,    /**< `double`. */
    RGM_ATTRIBUTE_INTEGER = 2, /**< `int64_t`. */
    RGM_ATTRIBUTE_BOOLEAN = 3, /**< `int64_t`, 0 or 1. */
    /** `int64_t`, the number of a level. The levels are the texts that occur, in byte order. */
    RGM_ATTRIBUTE_CATEGORY = 4
};

/** What an attribute describes. */
enum rgm_subject {
    RGM_OF_NODES = 0, /**< It has a value for each node. */
    RGM_OF_EDGES = 1  /**< It has a value for each edge, in the order of rgm_graph_edges(). */
};

/** Makes a real attribute from a copy of @p count @p values. @p name is not empty. */
RGM_API rgm_status rgm_attribute_from_reals(rgm_context *context, const char *name,
                                            const double *values, uint64_t count,
                                            rgm_attribute **attribute);

/** Makes an integer attribute from a copy of @p count @p values. */
RGM_API rgm_status rgm_attribute_from_integers(rgm_context *context, const char *name,
                                               const int64_t *values, uint64_t count,
                                               rgm_attribute **attribute);

/** Makes a boolean attribute from a copy of @p count @p values: 0, 1 or ::RGM_MISSING. */
RGM_API rgm_status rgm_attribute_from_booleans(rgm_context *context, const char *name,
                                               const int64_t *values, uint64_t count,
                                               rgm_attribute **attribute);

/** Makes a category from @p count @p texts, with NULL for a missing one. */
RGM_API rgm_status rgm_attribute_from_text(rgm_context *context, const char *name,
                                           const char *const *texts, uint64_t count,
                                           rgm_attribute **attribute);

/** Makes a category from @p count @p codes, each ::RGM_MISSING or an index into @p levels. The
 * attribute has its own codes: it sorts the levels, merges equal ones and drops unused ones. */
RGM_API rgm_status rgm_attribute_from_codes(rgm_context *context, const char *name,
                                            const int64_t *codes, uint64_t count,
                                            const char *const *levels, uint64_t level_count,
                                            rgm_attribute **attribute);

/** Frees an attribute, or does nothing for NULL. The graphs that have it keep it. */
RGM_API void rgm_attribute_free(rgm_attribute *attribute);

/** The attribute's name. */
RGM_API const char *rgm_attribute_name(const rgm_attribute *attribute);

/** Its ::rgm_attribute_type. */
RGM_API uint32_t rgm_attribute_value_type(const rgm_attribute *attribute);

/** The number of its values. */
RGM_API uint64_t rgm_attribute_length(const rgm_attribute *attribute);

/** The values of a real attribute, with no copy, or NULL for another type. */
RGM_API const double *rgm_attribute_reals(const rgm_attribute *attribute);

/** The values of an attribute of any other type, with no copy, or NULL for a real one. */
RGM_API const int64_t *rgm_attribute_integers(const rgm_attribute *attribute);

/** The number of a category's levels, or 0 for another type. */
RGM_API uint64_t rgm_attribute_level_count(const rgm_attribute *attribute);

/** The text of level number @p code, or NULL if there is none, as for ::RGM_MISSING. */
RGM_API const char *rgm_attribute_level(const rgm_attribute *attribute, int64_t code);

/** Lists the @p count attributes @p of an ::rgm_subject. They are valid until the graph is freed.
 * A sample's hidden structure, such as its blocks or points, is made by the first such call. */
RGM_API rgm_status rgm_graph_attributes(rgm_context *context, const rgm_graph *graph, uint32_t of,
                                        const rgm_attribute *const **attributes, uint64_t *count);

/** Finds one of them by @p name. An unknown name gives ::RGM_ERROR_ARGUMENT, with the known ones in
 * the message. */
RGM_API rgm_status rgm_graph_attribute(rgm_context *context, const rgm_graph *graph, uint32_t of,
                                       const char *name, const rgm_attribute **attribute);

/** The edge attribute that is marked as the weight, or NULL. It is always real. */
RGM_API const rgm_attribute *rgm_graph_weight(const rgm_graph *graph);

/** For a two-mode (bipartite) graph, each node's mode: 0 for the first and 1 for the second.
 * Otherwise NULL. A name may occur once in each mode. */
RGM_API const uint8_t *rgm_graph_modes(const rgm_graph *graph);

/** The bits of rgm_graph_numbering(). */
enum rgm_numbering_flag {
    /** Where the nodes have no names, their file's ids start at 1, as in Pajek. */
    RGM_NUMBERED_FROM_ONE = 1,
    /** The nodes are in the order of their first edges. It is not the user's own, so a list of
     * values from elsewhere cannot be matched to them by position. */
    RGM_NUMBERED_BY_APPEARANCE = 2
};

/** How the nodes came by their numbers, as ::rgm_numbering_flag bits. */
RGM_API uint32_t rgm_graph_numbering(const rgm_graph *graph);

/** The bits of rgm_annotations::flags. Each drops what the graph had, before anything is added. */
enum rgm_annotation_flag {
    RGM_DROP_NODE_ATTRIBUTES = 1, /**< All the nodes' attributes. */
    RGM_DROP_EDGE_ATTRIBUTES = 2, /**< All the edges' attributes, the weight among them. */
    RGM_DROP_WEIGHT = 4,          /**< The mark of the weight. The attribute stays. */
    RGM_DROP_MODES = 8            /**< The two modes. */
};

/** What rgm_graph_annotate() changes. Zero means no change in every field. */
typedef struct rgm_annotations {
    size_t size;              /**< `sizeof(rgm_annotations)`. */
    uint64_t flags;           /**< ::rgm_annotation_flag bits. */
    const char *const *names; /**< A name for each node. */
    /** Attributes of n values. Each replaces any that has its name. */
    const rgm_attribute *const *node_attributes;
    uint64_t node_attribute_count; /**< The length of `node_attributes`. */
    /** Attributes with a value for each edge. Each replaces any that has its name. */
    const rgm_attribute *const *edge_attributes;
    uint64_t edge_attribute_count; /**< The length of `edge_attributes`. */
    /** The name of the edge attribute to mark as the weight. Integers and booleans become reals. */
    const char *weight;
    const uint8_t *modes; /**< Each node's mode, 0 or 1. Every edge must join the two. */
    /** In place of `modes`, a node attribute with two values. The lesser is the first mode. */
    const char *modes_by;
    uint64_t numbering; /**< ::rgm_numbering_flag bits to set, for a graph that is rebuilt. */
} rgm_annotations;

/** Makes a graph that shares the edges of @p graph, with these @p annotations. Takes O(n) time,
 * and O(edges) more to check new modes. */
RGM_API rgm_status rgm_graph_annotate(rgm_context *context, const rgm_graph *graph,
                                      const rgm_annotations *annotations, rgm_graph **annotated);

/** Writes a data frame of @p count @p columns to @p sink, as a table for rgm_graph_read_memory() or
 * rgm_input_options::nodes_bytes. So a frame is read by the same rules as a file. The @p names of
 * the columns may be empty, and may repeat; for NULL the table has no header. */
RGM_API rgm_status rgm_frame_write(rgm_context *context, uint64_t count,
                                   const rgm_attribute *const *columns, const char *const *names,
                                   rgm_byte_sink sink, void *user);

RGM_END_DECLARATIONS

#endif
