/* A file format is one table of operations. */
#ifndef RGM_IO_FORMAT_H
#define RGM_IO_FORMAT_H

#include "io/reader.h"
#include "io/write/edge_text.h"

typedef struct {
    /* A sample's hidden structure is worked out only for a format that can hold it. */
    bool holds_node_attributes;

    /* Refuses what `n` and `directed` already rule out, before any work is done. May be NULL. */
    rgm_status (*check)(const rgm_output *output);

    /* Writes what precedes the edges. A format with no `write_edges` cannot stream, and writes all
     * of `output->graph` here. */
    rgm_status (*begin)(rgm_output *output);
    void (*write_edges)(rgm_output *output, const rgm_node *ends, size_t count);
    void (*end)(rgm_output *output); /* May be NULL. */
} rgm_format_writer;

typedef struct {
    const char *name;
    const char *aliases;    /* With blanks between them. */
    const char *extensions; /* The same. */
    rgm_status (*read)(rgm_reader *reader);
    const rgm_format_writer *writer; /* NULL if the format is only read. */
} rgm_file_format;

extern const rgm_file_format rgm_edges_format;
extern const rgm_file_format rgm_csv_format;
extern const rgm_file_format rgm_tsv_format;
extern const rgm_file_format rgm_adjacency_list_format;
extern const rgm_file_format rgm_matrix_format;
extern const rgm_file_format rgm_matrix_market_format;
extern const rgm_file_format rgm_pajek_format;
extern const rgm_file_format rgm_gml_format;
extern const rgm_file_format rgm_graphml_format;
extern const rgm_file_format rgm_gexf_format;
extern const rgm_file_format rgm_dl_format;
extern const rgm_file_format rgm_graph6_format;
extern const rgm_file_format rgm_metis_format;
extern const rgm_file_format rgm_sif_format;
extern const rgm_file_format rgm_binary_format;

extern const rgm_format_writer rgm_edges_writer;
extern const rgm_format_writer rgm_csv_writer;
extern const rgm_format_writer rgm_tsv_writer;
extern const rgm_format_writer rgm_matrix_writer;
extern const rgm_format_writer rgm_matrix_market_writer;
extern const rgm_format_writer rgm_pajek_writer;
extern const rgm_format_writer rgm_gml_writer;
extern const rgm_format_writer rgm_graphml_writer;
extern const rgm_format_writer rgm_gexf_writer;
extern const rgm_format_writer rgm_dl_writer;
extern const rgm_format_writer rgm_metis_writer;
extern const rgm_format_writer rgm_sif_writer;
extern const rgm_format_writer rgm_binary_writer;

/* Finds a format by its name, an alias or an extension. A NULL `name` gives a NULL format. */
rgm_status rgm_format_named(rgm_context *context, const char *name, const rgm_file_format **format);

/* The extension of `path` before any ".gz", without its dot. `path` may be NULL. */
rgm_span rgm_path_extension(const char *path);
bool rgm_path_is_gzipped(const char *path);

/* The format that the extension of `path` stands for, or NULL. */
const rgm_file_format *rgm_format_of_path(const char *path);

/* detect.c. Chooses by the options, the first lines and the name, and leaves the source at its
 * start. */
rgm_status rgm_detect_format(rgm_reader *reader, const rgm_file_format **format);

/* sif.c. Whether Cytoscape's manual or librgm uses the word for a relation. */
bool rgm_is_sif_relation(rgm_span word);

/* gexf.c. Whether the XML that opens with `head` has the root <gexf>. */
bool rgm_is_gexf(rgm_span head);

/* dl_header.c and graph6.c. Whether a file with this first line may be in that format. */
bool rgm_is_dl(rgm_span line);
bool rgm_is_graph6(rgm_span line);

/* binary.c */
bool rgm_is_binary_graph(rgm_span head);

#endif
