#include "io/formats/xml_write.h"

#include "io/formats/entities.h"
#include "io/write/edge_text.h"
#include "io/write/losses.h"

static void write_text(rgm_output *output, rgm_span text)
{
    rgm_write_escaped(output, text, RGM_ESCAPE_XML);
}

const rgm_value_style rgm_xml_style = {"", {"false", "true"}, {"INF", "-INF"}, write_text};

static void write_name(rgm_output *output, uint64_t node)
{
    rgm_write_escaped_name(output, node, RGM_ESCAPE_XML);
}

static bool is_xml_attribute(const rgm_output *output, const rgm_attribute *attribute)
{
    (void)output;
    return rgm_is_xml_text(rgm_span_of(attribute->name)) &&
           rgm_all_texts(&attribute->levels, rgm_is_xml_text);
}

rgm_status rgm_plan_xml(rgm_output *output)
{
    static const char reason[] = "XML holds only UTF-8 with no control characters";
    static const rgm_key_rules rules = {.reserved = "", .holds_modes = true};
    rgm_xml_plan *plan = rgm_pool_array(output->context, &output->pool, 1, sizeof *plan);
    RGM_TRY(output->pool.status);
    output->state = plan;
    if (output->names && !rgm_all_texts(output->names, rgm_is_xml_text)) {
        rgm_drop_names(output, reason);
    }
    rgm_keep_attributes(output, RGM_OF_NODES, is_xml_attribute, reason);
    rgm_keep_attributes(output, RGM_OF_EDGES, is_xml_attribute, reason);
    RGM_TRY(rgm_choose_keys(output, RGM_OF_NODES, &rules, &plan->nodes));
    RGM_TRY(rgm_choose_keys(output, RGM_OF_EDGES, &rules, &plan->edges));
    RGM_TRY(rgm_unused_name(output, &output->node_attributes, "name", &plan->name_key));
    RGM_TRY(rgm_names_are_ids(output, false, &plan->names_are_ids));
    return rgm_spell_names(output, write_name);
}

void rgm_write_xml_key(rgm_output *output, const rgm_key_columns *columns, size_t index)
{
    const rgm_xml_plan *plan = output->state;
    rgm_role role = columns->items[index].role;
    if (role == RGM_ROLE_WEIGHT) {
        rgm_write_text(&output->text, "weight");
    } else if (role == RGM_ROLE_PLAIN) {
        rgm_write_number(output, columns == &plan->nodes ? "rgm-n" : "rgm-e", index);
    } else {
        rgm_write_text(&output->text, "rgm-");
        rgm_write_text(&output->text, rgm_role_word(role));
    }
}

const char *rgm_xml_type(const rgm_attribute *attribute)
{
    static const char *const words[] = {[RGM_ATTRIBUTE_REAL] = "double",
                                        [RGM_ATTRIBUTE_INTEGER] = "long",
                                        [RGM_ATTRIBUTE_BOOLEAN] = "boolean",
                                        [RGM_ATTRIBUTE_CATEGORY] = "string"};
    return words[attribute->type];
}

void rgm_write_xml_id(rgm_output *output, uint64_t node)
{
    const rgm_xml_plan *plan = output->state;
    if (plan->names_are_ids) {
        rgm_write_span(output, rgm_name_at(&output->spelled, node));
    } else {
        rgm_write_number(output, "", node);
    }
}
