/* What the parts of Pajek's reader and its writer share. */
#ifndef RGM_IO_FORMATS_PAJEK_H
#define RGM_IO_FORMATS_PAJEK_H

#include "io/reader.h"

enum {
    /* A missing value in a partition or a vector. */
    RGM_PAJEK_MISSING = 999999998
};

/* Takes a word or a quoted text off the line, and adds it to `texts` with its escapes replaced. */
rgm_status rgm_take_pajek_text(rgm_reader *reader, rgm_span *line, rgm_names *texts);

/* Reads what follows a vertex's label or an edge's weight as attributes: a vertex's `x`, `y`, `z`
 * and `shape`, and pairs such as "c Blue". `scratch` is for texts. */
rgm_status rgm_read_pajek_parameters(rgm_reader *reader, uint32_t of, uint64_t index, rgm_span line,
                                     rgm_names *scratch);

/* A project's partitions and vectors. They may precede their network, so they wait here until its
 * size is known. A zeroed struct has none. */
typedef struct {
    rgm_cell_table columns;
    rgm_names title;  /* Of the one that is open. The last text counts. */
    rgm_names levels; /* The open one's levels, if it is a category that we wrote. */
    uint32_t type;
    rgm_cells *open; /* NULL before its *Vertices line. */
} rgm_pajek_objects;

void rgm_pajek_objects_clear(rgm_pajek_objects *self);

/* `word` is *Partition or *Vector, and `title` the rest of its line. */
rgm_status rgm_open_pajek_object(rgm_reader *reader, rgm_pajek_objects *self, rgm_span word,
                                 rgm_span title);

/* Takes any later line of the object. */
rgm_status rgm_read_pajek_object(rgm_reader *reader, rgm_pajek_objects *self, rgm_span line);

/* Makes node attributes of those that have a value for each node. */
rgm_status rgm_finish_pajek_objects(rgm_reader *reader, const rgm_pajek_objects *self);

#endif
