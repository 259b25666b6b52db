/* Character references such as &amp; and &#233;, by which GML, GraphML and Pajek escape names. */
#ifndef RGM_IO_FORMATS_ENTITIES_H
#define RGM_IO_FORMATS_ENTITIES_H

#include "io/write/output.h"

typedef enum {
    RGM_ESCAPE_XML,
    RGM_ESCAPE_GML,  /* Also all that is not ASCII, which NetworkX refuses. */
    RGM_ESCAPE_PAJEK /* As little as can be, since Pajek itself shows references as they are. */
} rgm_escape_style;

void rgm_write_escaped(rgm_output *output, rgm_span text, rgm_escape_style style);

/* Writes a node's name, or else its number. */
void rgm_write_escaped_name(rgm_output *output, uint64_t node, rgm_escape_style style);

/* Whether the bytes are UTF-8 for characters that XML allows. */
bool rgm_is_xml_text(rgm_span text);

/* Replaces the references in the last of `names`. What is no reference stays as it is. */
void rgm_unescape_last_name(rgm_names *names);

/* Adds `text` to `names` with each %XX replaced by its byte. */
rgm_status rgm_add_percent_decoded(rgm_context *context, rgm_names *names, rgm_span text);

#endif
