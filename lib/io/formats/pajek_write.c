/* Writes Pajek's networks. A project (.paj) also has each node attribute as a partition or a
 * vector, which other programs' readers of .net would take for edges. Comments declare what Pajek
 * has no place for: "% librgm TYPE NAME", and "% level TEXT" for each level of a category. */
#include "core/advice.h"
#include "core/pace.h"
#include "io/format.h"
#include "io/formats/entities.h"
#include "io/formats/pajek.h"
#include "io/formats/provenance_write.h"
#include "io/write/losses.h"
#include "io/write/value_text.h"

static bool has_values_that_fit(const rgm_output *output, const rgm_attribute *attribute)
{
    (void)output;
    for (uint64_t i = 0; i < attribute->length; i++) {
        double value = rgm_value_as_real(attribute, i);
        if (isinf(value) || value == RGM_PAJEK_MISSING) {
            return false;
        }
    }
    return true;
}

static rgm_status drop_what_is_lost(rgm_output *output)
{
    if (rgm_span_among(rgm_path_extension(output->options.name), "paj")) {
        rgm_keep_attributes(output, RGM_OF_NODES, has_values_that_fit,
                            "Pajek holds neither an infinity nor 999999998");
    } else {
        char reason[RGM_MESSAGE_SIZE / 2];
        rgm_format(reason, sizeof reason,
                   "Pajek has those only in a project (.paj); %s writes a node table",
                   RGM_OPTION(output->context, "nodes-output", "FILE"));
        rgm_keep_attributes(output, RGM_OF_NODES, NULL, reason);
    }
    rgm_keep_attributes(output, RGM_OF_EDGES, rgm_is_output_weight, "Pajek holds only the weights");
    if (output->modes && !memchr(output->modes, 0, output->n)) {
        rgm_drop_modes(output, "Pajek's first mode cannot be empty");
    }
    return rgm_require_weights(output, "Pajek", rgm_is_finite, "finite numbers");
}

/* NetworkX needs a line for every vertex. */
static rgm_status begin_pajek(rgm_output *output)
{
    RGM_TRY(drop_what_is_lost(output));
    RGM_TRY(rgm_order_by_mode(output));
    output->has_labels = true;
    if (output->options.spec) {
        rgm_write_provenance(output, '%', "graph");
    }
    if (output->node_attributes.count > 0) {
        rgm_write_text(&output->text, "*Network graph\n");
    }
    rgm_write_number(output, "*Vertices ", output->n);
    if (output->modes) {
        rgm_write_number(output, " ", output->first_mode_size);
    }
    for (uint64_t place = 0; place < output->n && output->text.status == RGM_OK; place++) {
        rgm_write_number(output, "\n", place + 1);
        rgm_write_text(&output->text, " \"");
        rgm_write_escaped_name(output, rgm_node_at(output, place), RGM_ESCAPE_PAJEK);
        rgm_write_byte(output, '"');
    }
    rgm_write_text(&output->text, output->directed ? "\n*Arcs\n" : "\n*Edges\n");
    return RGM_OK;
}

static void write_pairs(rgm_output *output, const rgm_node *ends, size_t count)
{
    rgm_edge_layout layout = {{.between = " ", .after = "\n", .first_number = 1},
                              output->modes ? RGM_FIRST_MODE_FIRST : RGM_AS_GIVEN,
                              .values = output->weight ? rgm_write_weight : NULL};
    rgm_write_edge_rows(output, &layout, ends, count);
}

static bool is_partition(const rgm_attribute *attribute)
{
    bool fits = attribute->type != RGM_ATTRIBUTE_REAL;
    for (uint64_t i = 0; fits && i < attribute->length; i++) {
        fits = (uint64_t)attribute->integers[i] < RGM_PAJEK_MISSING ||
               attribute->integers[i] == RGM_MISSING;
    }
    return fits;
}

static void write_object(rgm_output *output, const rgm_attribute *attribute)
{
    static const rgm_value_style style = {"999999998", {"0", "1"}};
    rgm_write_text(&output->text, is_partition(attribute) ? "\n*Partition " : "\n*Vector ");
    rgm_write_escaped(output, rgm_span_of(attribute->name), RGM_ESCAPE_PAJEK);
    rgm_write_format(&output->text, "\n%% librgm %s ", rgm_attribute_type_word(attribute->type));
    rgm_write_percent_encoded(output, rgm_span_of(attribute->name));
    for (size_t level = 0; level < attribute->levels.count; level++) {
        rgm_write_text(&output->text, "\n% level ");
        rgm_write_percent_encoded(output, rgm_name_at(&attribute->levels, level));
    }
    rgm_write_number(output, "\n*Vertices ", output->n);
    for (uint64_t place = 0; place < output->n && output->text.status == RGM_OK; place++) {
        uint64_t node = rgm_node_at(output, place);
        rgm_write_byte(output, '\n');
        if (attribute->type == RGM_ATTRIBUTE_CATEGORY && !rgm_value_is_missing(attribute, node)) {
            rgm_write_number(output, "", (uint64_t)attribute->integers[node] + 1);
        } else {
            rgm_write_value(output, &style, attribute, node);
        }
    }
    rgm_write_byte(output, '\n');
}

static void write_objects(rgm_output *output)
{
    for (size_t i = 0; i < output->node_attributes.count; i++) {
        write_object(output, output->node_attributes.items[i]);
    }
}

const rgm_format_writer rgm_pajek_writer = {
    .begin = begin_pajek, .write_edges = write_pairs, .end = write_objects};
