/** @file
 * Reads and writes graphs, and reads columns of numbers. The manual's page on formats has the
 * rules.
 *
 * The formats are `edges`, `csv`, `tsv`, `matrix`, `mtx`, `pajek`, `gml`, `graphml`, `gexf`, `dl`,
 * `metis`, `sif` and `binary`, and for reading also `graph6`. Any of them may be gzipped. The path
 * `-` is standard input or output.
 *
 * A file that cannot be opened, read or written gives ::RGM_ERROR_IO. One that is broken or
 * ambiguous gives ::RGM_ERROR_FORMAT, with its name, the line and the cause in the message. Time is
 * linear in the size of the file.
 */
#ifndef RGM_IO_H
#define RGM_IO_H

#include <rgm/base.h>

RGM_BEGIN_DECLARATIONS

/** The bits of rgm_input_options::flags. */
enum rgm_input_flag {
    RGM_INPUT_DIRECTED = 1,   /**< The graph is directed, whatever the file says. */
    RGM_INPUT_UNDIRECTED = 2, /**< The graph is undirected, whatever the file says. */
    RGM_INPUT_REVERSE = 4,    /**< The two ends of every edge change places. */
    /** The nodes' order matters: it is that of the file's node list or, in an edge list, of the ids
     * as integers. Other ids are then an error. */
    RGM_INPUT_ORDERED = 8,
    RGM_INPUT_MIN_WEIGHT = 16,  /**< rgm_input_options::min_weight is set, even if it is 0. */
    RGM_INPUT_HEADER = 32,      /**< A table starts with a row of column names. */
    RGM_INPUT_NO_HEADER = 64,   /**< A table's first row is data. */
    RGM_INPUT_CATEGORIES = 128, /**< For rgm_column_read_for_nodes(): the values may be text. */
    /** The graph has two modes: sources, or rows, are the first, and each has its own names. */
    RGM_INPUT_TWO_MODE = 256,
    RGM_INPUT_ONE_MODE = 512,      /**< The graph has one mode, whatever the file says. */
    RGM_INPUT_FOLD_CASE = 1024,    /**< Names that differ only in ASCII case are one node. */
    RGM_INPUT_NO_ATTRIBUTES = 2048 /**< The graph gets no attributes, and so no weight. */
};

/** How to read. Zero means the default in every field, and NULL means all defaults. */
typedef struct rgm_input_options {
    size_t size;        /**< `sizeof(rgm_input_options)`. */
    uint64_t flags;     /**< ::rgm_input_flag bits. */
    const char *format; /**< By default it follows from the name and the first lines. */
    const char *name;   /**< Stands for the path in messages, and in choosing the format. */
    /** A table's columns, by name or by number from 1: `source,target` or `source,target,weight`
     * for a graph, and `value` or `label,value` for numbers. */
    const char *columns;
    /** Keeps only the edges of at least this weight, and the nodes that they touch. */
    double min_weight;
    /** The path of a table of nodes. Its column `id`, or else its first, holds what the edges refer
     * to, and the rest are attributes. It sets the nodes' order, and adds those with no edge. */
    const char *nodes;
    const void *nodes_bytes; /**< In place of `nodes`, the table itself. */
    uint64_t nodes_size;     /**< The length of `nodes_bytes`. */
    /** A node attribute with two values, which gives the modes. The lesser is the first. */
    const char *two_mode_by;
    /** The edge attribute, or the table's column, that is the weight, in place of the file's. */
    const char *weight;
} rgm_input_options;

/** Reads a graph, with its loops and repeats. Nodes follow the file's node list. In an edge list
 * they follow their ids if all are integers, and else their first appearance. A graph whose ids are
 * just its nodes' numbers has no names.
 *
 * @p report may be NULL. It gets the named value `format`, and notes on whatever was assumed or
 * left out. Its `text_dropped` tells whether the file has comments, titles or rows that the graph
 * does not hold. */
RGM_API rgm_status rgm_graph_read(rgm_context *context, const char *path,
                                  const rgm_input_options *options, rgm_graph **graph,
                                  rgm_result **report);

/** As rgm_graph_read(), from @p size @p bytes. */
RGM_API rgm_status rgm_graph_read_memory(rgm_context *context, const void *bytes, size_t size,
                                         const rgm_input_options *options, rgm_graph **graph,
                                         rgm_result **report);

/** Reads a table of nodes, as rgm_input_options::nodes describes it, into a graph with no edges. Of
 * the options, those for direction, the header, the modes and attributes apply. */
RGM_API rgm_status rgm_graph_read_nodes(rgm_context *context, const char *path,
                                        const rgm_input_options *options, rgm_graph **graph,
                                        rgm_result **report);

/** Reads finite numbers from a plain list, a table, or a Pajek partition or vector. The result's
 * table `values` has the real column `value` and, if the rows have labels, the text column `label`.
 * The options that describe a graph are refused. */
RGM_API rgm_status rgm_column_read(rgm_context *context, const char *path,
                                   const rgm_input_options *options, rgm_result **result);

/** As rgm_column_read(), from @p size @p bytes. */
RGM_API rgm_status rgm_column_read_memory(rgm_context *context, const void *bytes, size_t size,
                                          const rgm_input_options *options, rgm_result **result);

/** As rgm_column_read(), with exactly one `value` for each node of @p graph, in the nodes' order.
 * Rows are matched to nodes by label if they have labels, and else by position. A node that has no
 * value gives ::RGM_ERROR_FORMAT.
 *
 * With ::RGM_INPUT_CATEGORIES, values that are not all numbers are categories. They are numbered
 * from 0 as they first appear in the file, and the table `categories` has the `name` of each. */
RGM_API rgm_status rgm_column_read_for_nodes(rgm_context *context, const char *path,
                                             const rgm_graph *graph,
                                             const rgm_input_options *options, rgm_result **result);

/** The bits of rgm_output_options::flags. */
enum rgm_output_flag {
    RGM_OUTPUT_NO_HEADER = 1, /**< Leaves out the comment header, or a table's column names. */
    RGM_OUTPUT_GZIP = 2,      /**< Compresses, as a name that ends in `.gz` does. */
    RGM_OUTPUT_SEED = 4,      /**< rgm_output_options::seed is set, even if it is 0. */
    /** Gives ::RGM_ERROR_FORMAT in place of any note that something is lost. The binary format then
     * uses its version 2 even for a graph that has only names, and so holds every graph. */
    RGM_OUTPUT_LOSSLESS = 8
};

/** How to write. Zero means the default in every field, and NULL means all defaults. */
typedef struct rgm_output_options {
    size_t size;        /**< `sizeof(rgm_output_options)`. */
    uint64_t flags;     /**< ::rgm_output_flag bits. */
    const char *format; /**< By default it follows from the name, or else is `edges`. */
    const char *name;   /**< Stands for the path in choosing the format and compression. */
    const char *spec;   /**< For the header: the model that made the graph. */
    uint64_t seed;      /**< For the header: the seed that made it. */
    uint64_t part;      /**< For the header: which part of the graph this is, from 0. */
    uint64_t parts;     /**< For the header: of how many. 0 or 1 for a whole graph. */
    /** The path of a table of the nodes to write as well, which rgm_input_options::nodes reads:
     * TSV if its name says so, and else CSV. It has the columns `id`, the attributes, and `mode`.
     */
    const char *nodes_output;
    uint64_t sample; /**< For the header: how many graphs were drawn from the seed before this. */
} rgm_output_options;

/** Writes a graph, and replaces the file at @p path only once the new one is complete. A format
 * that would lose edges or direction gives ::RGM_ERROR_FORMAT.
 *
 * @p report may be NULL. It gets the named value `format`, and notes on whatever else the format
 * lost: names, isolated nodes, attributes or the two modes. */
RGM_API rgm_status rgm_graph_write(rgm_context *context, const rgm_graph *graph, const char *path,
                                   const rgm_output_options *options, rgm_result **report);

/** As rgm_graph_write(), to @p sink. If the sink stops it, the status is ::RGM_ERROR_CANCELLED. */
RGM_API rgm_status rgm_graph_write_sink(rgm_context *context, const rgm_graph *graph,
                                        const rgm_output_options *options, rgm_byte_sink sink,
                                        void *user, rgm_result **report);

/** Writes a sample of @p model, as rgm_graph_write() would write that of rgm_model_sample(), or
 * the part of it that the options name. Formats that can stream take little memory: see
 * rgm_model_stream(). The sample's hidden structure goes into GML, GraphML and GEXF, and into
 * rgm_output_options::nodes_output. What cannot succeed is refused before any edge is drawn. */
RGM_API rgm_status rgm_model_write(rgm_context *context, const rgm_model *model, const char *path,
                                   const rgm_output_options *options, rgm_result **report);

/** As rgm_model_write(), to @p sink. If the sink stops it, the status is ::RGM_ERROR_CANCELLED. */
RGM_API rgm_status rgm_model_write_sink(rgm_context *context, const rgm_model *model,
                                        const rgm_output_options *options, rgm_byte_sink sink,
                                        void *user, rgm_result **report);

/** Writes a graph as its edges arrive. It uses the context that made it, which must outlive it. */
typedef struct rgm_edge_writer rgm_edge_writer;

/** Starts to write a graph of @p n nodes to @p sink. @p flags holds ::RGM_DIRECTED, and ::RGM_LOOPS
 * and ::RGM_MULTI if there may be loops or repeats, as rgm_model_flags() does. Memory is constant,
 * except that `matrix`, `mtx`, `metis`, `sif` and `dl` keep the edges until the end. A format that
 * cannot hold such a graph is refused here. */
RGM_API rgm_status rgm_edge_writer_new(rgm_context *context, uint64_t n, uint32_t flags,
                                       const rgm_output_options *options, rgm_byte_sink sink,
                                       void *user, rgm_edge_writer **writer);

/** An ::rgm_edge_sink whose @p writer is an ::rgm_edge_writer. A failure sticks, and
 * rgm_edge_writer_finish() then reports it. */
RGM_API int rgm_edge_writer_add(void *writer, const rgm_node *ends, size_t edges);

/** Writes what follows the last edge. @p report is as for rgm_graph_write(). */
RGM_API rgm_status rgm_edge_writer_finish(rgm_context *context, rgm_edge_writer *writer,
                                          rgm_result **report);

/** Frees a writer, or does nothing for NULL. */
RGM_API void rgm_edge_writer_free(rgm_edge_writer *writer);

/** An output file that takes its name only when it is complete. It uses the context that opened it,
 * which must outlive it. */
typedef struct rgm_file rgm_file;

/** Opens a temporary file beside @p path, or beside the file that a symbolic link there leads to.
 * Standard output (`-`), an open descriptor such as `/dev/fd/3`, a device or a pipe is written
 * directly. */
RGM_API rgm_status rgm_file_open(rgm_context *context, const char *path, rgm_file **file);

/** An ::rgm_byte_sink whose @p file is an ::rgm_file. It has no buffer. A failure sticks, and
 * rgm_file_close() then reports it. */
RGM_API int rgm_file_write(void *file, const char *bytes, size_t size);

/** Ends the writing, and reports the first failure, such as a full disk. The path is untouched. */
RGM_API rgm_status rgm_file_close(rgm_context *context, rgm_file *file);

/** Closes the file if it is open, and puts it in place. A file that it replaces keeps its
 * permissions, owner and hard links, and is not touched until the new data are on the disk. */
RGM_API rgm_status rgm_file_commit(rgm_context *context, rgm_file *file);

/** Frees the handle, or does nothing for NULL. A file that was not committed is removed. */
RGM_API void rgm_file_free(rgm_file *file);

RGM_END_DECLARATIONS

#endif
