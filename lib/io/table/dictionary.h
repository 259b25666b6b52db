/* NetworkX writes an edge's attributes as Python prints them: {'weight': 2.5, 'color': 'red'}. */
#ifndef RGM_IO_TABLE_DICTIONARY_H
#define RGM_IO_TABLE_DICTIONARY_H

#include "io/reader.h"

/* Gives the next edge these attributes. The one called `weight` is the weight. */
rgm_status rgm_read_dictionary(rgm_reader *reader, rgm_span text);

#endif
