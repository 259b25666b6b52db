/* The further columns and the two modes that our own header declares:
 *
 *     # column: TYPE NAME     for each column after the ends; TYPE may be "weight"
 *     # modes: sources        the sources are the first mode, and have names of their own
 *     # modes: 3 5 ...        so many nodes are in the first mode, the second, the first, ...
 */
#ifndef RGM_IO_FORMATS_DECLARED_H
#define RGM_IO_FORMATS_DECLARED_H

#include "io/reader.h"

/* Adds the names of all the columns, or none if there are only the ends. */
rgm_status rgm_add_declared_names(const rgm_reader *reader, rgm_names *names);

/* The ::rgm_attribute_type of a column of the table, or RGM_INFERRED_TYPE if none is declared. */
uint32_t rgm_declared_type(const rgm_reader *reader, size_t column);

/* The table's column that is the weight, or SIZE_MAX. */
size_t rgm_declared_weight(const rgm_reader *reader);

static inline bool rgm_declares_modes(const rgm_reader *reader)
{
    return reader->provenance.modes.count > 0;
}

/* Gives the n nodes their declared modes, if any. */
rgm_status rgm_apply_declared_modes(rgm_reader *reader);

/* Sets the modes and the direction of a matrix whose `rows` are the first mode, and are followed by
 * its columns among the n nodes. */
rgm_status rgm_make_rows_a_mode(rgm_reader *reader, uint64_t rows);

#endif
