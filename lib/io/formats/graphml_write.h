/* The operations that write GraphML. */
#ifndef RGM_IO_FORMATS_GRAPHML_WRITE_H
#define RGM_IO_FORMATS_GRAPHML_WRITE_H

#include "io/stream/output.h"

rgm_status rgm_begin_graphml(rgm_output *output);
void rgm_write_graphml_edges(rgm_output *output, const rgm_node *ends, size_t count);
void rgm_end_graphml(rgm_output *output);

#endif
