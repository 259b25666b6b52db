/* What the writers of GraphML and GEXF share. Each declares its attributes under ids, and ours say
 * what an attribute is for: see xml.h. */
#ifndef RGM_IO_FORMATS_XML_WRITE_H
#define RGM_IO_FORMATS_XML_WRITE_H

#include "io/write/keys.h"
#include "io/write/value_text.h"

typedef struct {
    rgm_key_columns nodes;
    rgm_key_columns edges;
    bool names_are_ids;
    const char *name_key; /* "name", unless an attribute has that name. */
} rgm_xml_plan;

extern const rgm_value_style rgm_xml_style;

/* Drops what XML cannot hold, spells the names, and leaves an ::rgm_xml_plan in output->state. */
rgm_status rgm_plan_xml(rgm_output *output);

/* Writes the id of column number `index` of the plan's nodes or edges. */
void rgm_write_xml_key(rgm_output *output, const rgm_key_columns *columns, size_t index);

/* "double", "long", "boolean" or "string". */
const char *rgm_xml_type(const rgm_attribute *attribute);

/* Writes the id of a node: its name if names can be ids, and else its number. */
void rgm_write_xml_id(rgm_output *output, uint64_t node);

#endif
