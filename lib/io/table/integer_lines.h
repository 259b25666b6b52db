/* The fast paths for lines of small integers. They stop before whatever is unusual, and leave it to
 * the format's own reader. */
#ifndef RGM_IO_TABLE_INTEGER_LINES_H
#define RGM_IO_TABLE_INTEGER_LINES_H

#include "io/reader.h"

enum {
    RGM_NODES_PER_RUN = 256,
    RGM_MOST_WORDS = 3
};

typedef struct {
    char separator;
    bool has_weights;      /* Each line has a third field, which is the weight. */
    uint64_t limit;        /* Ends must be below it. */
    uint64_t most_records; /* At least the reader's `records`. */
    uint64_t bound;        /* Is kept above every end that is added. */
    /* The fast path is off: it does not suit the file, or a line ahead breaks a limit, which the
     * format's own reader will report. */
    bool is_stopped;
    size_t word_count; /* Of the further fields of each line, up to RGM_MOST_WORDS. */
    rgm_cells **cells; /* For each of those, a column of inferred type, or NULL. */
} rgm_integer_lines;

/* Adds an edge for each of the window's next lines, as long as they hold just two small integers,
 * and the weight and further fields that `lines` expects. The ends are the ids less the reader's
 * `first_number`. */
rgm_status rgm_read_integer_lines(rgm_reader *reader, rgm_integer_lines *lines);

/* Takes nodes' numbers from 1 to n, each with a blank after it, off the source's last line. */
size_t rgm_take_nodes(const rgm_reader *reader, rgm_span *line, rgm_node nodes[RGM_NODES_PER_RUN]);

/* The greatest node among the ends, or 0 if there are no edges. */
rgm_node rgm_largest_end(const rgm_context *context, const rgm_node *ends, size_t edges);

#endif
