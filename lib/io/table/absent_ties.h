/* Some tables have rows for ties that are not there. */
#ifndef RGM_IO_TABLE_ABSENT_TIES_H
#define RGM_IO_TABLE_ABSENT_TIES_H

#include "io/reader.h"

/* Drops the rows of weight 0 from a table that lists every pair, and from a dynamic network of
 * KONECT's the edges that it removes. The attributes are finished. */
rgm_status rgm_drop_absent_ties(rgm_reader *reader);

/* Counts the values of an attribute that are 0. `numbers` may be NULL, which has none. */
rgm_status rgm_count_zeros(rgm_context *context, const rgm_attribute *numbers, uint64_t *zeros);

#endif
