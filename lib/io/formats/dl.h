/* UCINET's DL: a header of statements, then "data:" and one or more matrices. */
#ifndef RGM_IO_FORMATS_DL_H
#define RGM_IO_FORMATS_DL_H

#include "io/reader.h"

/* The words that open a statement of the header. A label that spells one is written in quotes. */
#define RGM_DL_KEYWORDS                                                                            \
    "data labels label row rows col cols column columns matrix level format diagonal embedded n "  \
    "nr nc nm"

typedef enum {
    RGM_DL_FULL_MATRIX,
    RGM_DL_UPPER_HALF,
    RGM_DL_LOWER_HALF,
    RGM_DL_EDGE_LIST,
    RGM_DL_NODE_LIST,
    RGM_DL_COUNTED_LIST /* Each row in turn: how many neighbours it has, and then those. */
} rgm_dl_layout;

enum {
    RGM_DL_ROWS,
    RGM_DL_COLUMNS,
    RGM_DL_MATRICES,
    RGM_DL_AXES
};

typedef struct {
    rgm_dl_layout layout;
    unsigned modes; /* 1 or 2 if the header says so, and else 0. */
    bool lacks_diagonal;
    uint64_t sizes[RGM_DL_AXES];
    rgm_names labels[RGM_DL_AXES]; /* There may be fewer than the size. */
    bool is_embedded[RGM_DL_AXES]; /* The labels are among the data. */
} rgm_dl_header;

void rgm_dl_header_clear(rgm_dl_header *header);

/* Reads up to "data:". *rest is what is left of that line. */
rgm_status rgm_read_dl_header(rgm_reader *reader, rgm_dl_header *header, rgm_span *rest);

/* Takes the next field off a line: text in quotes, or else up to a blank or a comma. False at the
 * line's end. */
bool rgm_take_dl_field(rgm_span *line, rgm_span *field);

#endif
