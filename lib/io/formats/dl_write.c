/* Writes UCINET's DL, as an edge list. A DL file stands for matrices: so an undirected edge is
 * written both ways, and each level of the edge attribute `relation` is a matrix of its own. */
#include "core/pace.h"
#include "io/format.h"
#include "io/formats/dl.h"
#include "io/write/losses.h"

/* Whether the text can be a label. DL has no escapes for quotes or control characters. */
static bool is_label(rgm_span text)
{
    for (size_t i = 0; i < text.length; i++) {
        if ((unsigned char)text.text[i] < ' ' || text.text[i] == '"') {
            return false;
        }
    }
    return true;
}

static void write_label(rgm_output *output, rgm_span text)
{
    bool is_bare = text.length > 0 && !rgm_span_among(text, RGM_DL_KEYWORDS);
    for (size_t i = 0; i < text.length; i++) {
        is_bare &= !strchr(" ,;:='!", text.text[i]);
    }
    rgm_write_text(&output->text, is_bare ? "" : "\"");
    rgm_write_span(output, text);
    rgm_write_text(&output->text, is_bare ? "\n" : "\"\n");
}

static bool is_held(const rgm_output *output, const rgm_attribute *attribute)
{
    return attribute == output->weight ||
           (attribute->levels.count > 1 && rgm_is_relation(attribute, is_label));
}

static rgm_status drop_what_is_lost(rgm_output *output)
{
    if (output->names && !rgm_all_texts(output->names, is_label)) {
        rgm_drop_names(output, "DL cannot quote a quote or a control character");
    }
    if (output->directed || rgm_has_empty_mode(output)) {
        rgm_drop_modes(output, "a two-mode matrix in DL has rows and columns, and no direction");
    }
    rgm_keep_attributes(output, RGM_OF_NODES, NULL, "DL holds none");
    rgm_keep_attributes(output, RGM_OF_EDGES, is_held,
                        "DL holds only the weights and the category 'relation'");
    RGM_TRY(rgm_require_weights(output, "DL", rgm_is_finite_nonzero, "numbers other than 0"));
    return rgm_order_by_mode(output);
}

static void write_labels(rgm_output *output, const char *title, uint64_t first, uint64_t end)
{
    rgm_write_text(&output->text, title);
    for (uint64_t place = first; place < end && output->text.status == RGM_OK; place++) {
        char digits[RGM_DECIMAL_SIZE];
        write_label(output, rgm_output_name(output, rgm_node_at(output, place), digits));
    }
}

static void write_header(rgm_output *output, const rgm_attribute *relation)
{
    uint64_t rows = output->first_mode_size;
    if (output->modes) {
        rgm_write_format(&output->text, "dl nr=%" PRIu64 " nc=%" PRIu64, rows, output->n - rows);
    } else {
        rgm_write_number(output, "dl n=", output->n);
    }
    if (relation) {
        rgm_write_number(output, " nm=", relation->levels.count);
    }
    rgm_write_number(output, "\nformat=edgelist", output->modes ? 2 : 1);
    rgm_write_byte(output, '\n');
    if (output->modes) {
        write_labels(output, "row labels:\n", 0, rows);
    }
    write_labels(output, output->modes ? "column labels:\n" : "labels:\n", rows, output->n);
    if (relation) {
        rgm_write_text(&output->text, "matrix labels:\n");
        for (size_t i = 0; i < relation->levels.count; i++) {
            write_label(output, rgm_name_at(&relation->levels, i));
        }
    }
    rgm_write_text(&output->text, "data:\n");
}

static void write_entry(rgm_output *output, uint64_t row, uint64_t column, uint64_t edge)
{
    rgm_write_number(output, "", row + 1);
    rgm_write_number(output, " ", column - output->first_mode_size + 1);
    if (output->weight) {
        rgm_write_weight(output, edge);
    }
    rgm_write_byte(output, '\n');
}

static void write_edge(rgm_output *output, uint64_t edge)
{
    uint64_t u = rgm_place_of(output, output->graph->ends[2 * edge]);
    uint64_t v = rgm_place_of(output, output->graph->ends[2 * edge + 1]);
    if (!output->modes || u < v) {
        write_entry(output, u, v, edge);
    }
    if (output->modes ? v < u : !output->directed && u != v) {
        write_entry(output, v, u, edge);
    }
}

static rgm_status write_relations(rgm_output *output, const rgm_attribute *relation)
{
    RGM_KEYED_LIST(edges);
    RGM_FOR_POLLED (output->context, i, relation->length) {
        rgm_entry edge = {(uint64_t)relation->integers[i], {.integer = i}};
        RGM_TRY(rgm_keyed_list_add(output->context, &edges, edge));
    }
    RGM_TRY(rgm_keyed_list_sort(output->context, &edges));
    for (size_t i = 0; i < edges.count && output->text.status == RGM_OK; i++) {
        if (i > 0 && edges.items[i].key != edges.items[i - 1].key) {
            rgm_write_text(&output->text, "!\n");
        }
        write_edge(output, edges.items[i].integer);
    }
    return RGM_OK;
}

static rgm_status write_dl(rgm_output *output)
{
    bool hides_direction;
    bool repeats;
    RGM_TRY(drop_what_is_lost(output));
    const rgm_attribute *relation = rgm_attributes_find(&output->edge_attributes, "relation");
    relation = relation == output->weight ? NULL : relation;
    RGM_TRY(rgm_output_hides_direction(output, &hides_direction));
    RGM_TRY(rgm_output_repeats_within(output, relation, &repeats));
    if (hides_direction || repeats) {
        return rgm_output_refuse(output, "DL",
                                 repeats ? "repeated edges" : "the direction of a symmetric graph");
    }
    output->has_labels = true;
    write_header(output, relation);
    if (relation) {
        return write_relations(output, relation);
    }
    for (uint64_t i = 0; i < output->graph->edges && output->text.status == RGM_OK; i++) {
        write_edge(output, i);
    }
    return RGM_OK;
}

const rgm_format_writer rgm_dl_writer = {.begin = write_dl};
