/* What a file says about itself: our own header, and the comments of SNAP and KONECT. */
#ifndef RGM_IO_FORMATS_PROVENANCE_H
#define RGM_IO_FORMATS_PROVENANCE_H

#include "io/reader.h"

/* `line` starts with its comment mark. */
rgm_status rgm_read_comment(rgm_reader *reader, rgm_span line);

/* Shards may be joined into one file, so each of these may come again, and must then agree. */
rgm_status rgm_declare_nodes(rgm_reader *reader, uint64_t nodes);
rgm_status rgm_declare_direction(rgm_reader *reader, rgm_edge_kind kind);
rgm_status rgm_declare_seed(rgm_reader *reader, uint64_t seed);
rgm_status rgm_declare_spec(rgm_reader *reader, rgm_span spec);
rgm_status rgm_declare_part(rgm_reader *reader, uint64_t part, uint64_t parts);

/* Refuses a file under our header whose last line has no line feed, since we always write one. */
rgm_status rgm_check_last_line(const rgm_reader *reader);

/* Notes the parts that were promised and did not come. */
void rgm_note_shortfall(rgm_reader *reader);

#endif
