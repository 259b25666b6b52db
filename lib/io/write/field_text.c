#include "io/write/field_text.h"

#include "io/table/table.h"
#include "io/write/keys.h"
#include "io/write/losses.h"
#include "io/write/value_text.h"

/* Quotes also go around whatever could make the file look like another format. */
static bool needs_quotes(rgm_span field, char separator)
{
    if (field.length == 0 || strchr("#%*<{[ \xef\xfe\xff", field.text[0]) ||
        field.text[field.length - 1] == ' ') {
        return true;
    }
    for (size_t i = 0; i < field.length; i++) {
        char byte = field.text[i];
        if ((unsigned char)byte < ' ' || byte == '"' || byte == ',' || byte == ';' ||
            byte == separator) {
            return true;
        }
    }
    return false;
}

static bool needs_guard(rgm_span field, char separator)
{
    return separator != ' ' && field.length > 0 && strchr("'=+-@\t\r", field.text[0]) &&
           rgm_looks_like_formula(field);
}

static void write_field(rgm_output *output, rgm_span field, bool is_quoted)
{
    bool guarded = needs_guard(field, output->separator);
    if (!is_quoted && !guarded && !needs_quotes(field, output->separator)) {
        rgm_write_span(output, field);
        return;
    }
    rgm_write_text(&output->text, guarded ? "\"'" : "\"");
    while (memchr(field.text, '"', field.length)) {
        rgm_write_span(output, rgm_span_cut(&field, '"'));
        rgm_write_text(&output->text, "\"\"");
    }
    rgm_write_span(output, field);
    rgm_write_byte(output, '"');
}

void rgm_write_field(rgm_output *output, rgm_span field)
{
    write_field(output, field, false);
}

void rgm_write_name_field(rgm_output *output, uint64_t node)
{
    char digits[RGM_DECIMAL_SIZE];
    write_field(output, rgm_output_name(output, node, digits), false);
}

void rgm_write_text_field(rgm_output *output, rgm_span field)
{
    write_field(output, field, rgm_span_is_missing(field));
}

void rgm_write_fields(rgm_output *output, const rgm_attributes *list, uint64_t index)
{
    const rgm_value_style style = {output->separator == ' ' ? "NA" : "",
                                   {"FALSE", "TRUE"},
                                   {"inf", "-inf"},
                                   rgm_write_text_field};
    for (size_t i = 0; i < list->count; i++) {
        rgm_write_byte(output, output->separator);
        rgm_write_value(output, &style, list->items[i], index);
    }
}

static bool passes_for_another_type(const rgm_attribute *attribute)
{
    const rgm_names *levels = &attribute->levels;
    bool are_numbers = levels->count > 0;
    bool are_booleans = are_numbers;
    for (size_t i = 0; i < levels->count && (are_numbers || are_booleans); i++) {
        are_numbers &= rgm_span_is_number(rgm_name_at(levels, i));
        are_booleans &= rgm_span_among(rgm_name_at(levels, i), "true false");
    }
    uint64_t missing = 0;
    while (missing < attribute->length && rgm_value_is_missing(attribute, missing)) {
        missing++;
    }
    return are_numbers || are_booleans ||
           (missing == attribute->length && attribute->type != RGM_ATTRIBUTE_INTEGER);
}

static bool is_filled(rgm_span text)
{
    return text.length > 0;
}

static bool has_guarded_text(const rgm_names *texts, char separator)
{
    for (size_t i = 0; i < texts->count; i++) {
        if (needs_guard(rgm_name_at(texts, i), separator)) {
            return true;
        }
    }
    return false;
}

static void note_guards(rgm_output *output, const rgm_names *texts)
{
    if (has_guarded_text(texts, output->separator)) {
        rgm_put_note(output->report,
                     "Text that a spreadsheet would run as a formula is written with an apostrophe "
                     "before it. librgm removes that again, but other programs do not.");
    }
}

rgm_status rgm_write_column_names(rgm_output *output, uint32_t of, const char *reserved)
{
    rgm_key_columns columns;
    RGM_TRY(rgm_choose_keys(output, of, &(rgm_key_rules){reserved}, &columns));
    rgm_note_changed_names(output, &columns);
    for (size_t i = 0; i < columns.count; i++) {
        const rgm_attribute *attribute = columns.items[i].attribute;
        rgm_write_byte(output, output->separator);
        rgm_write_text_field(output, rgm_span_of(columns.items[i].key));
        note_guards(output, &attribute->levels);
        if (!rgm_all_texts(&attribute->levels, is_filled)) {
            rgm_note_loss(output, "In a table, the empty texts of '%.60s' read as missing.",
                          attribute->name);
        }
        if (passes_for_another_type(attribute)) {
            rgm_note_loss(output,
                          "A table has no types, and its values do not show that '%.60s' is of "
                          "the type %s.",
                          attribute->name, rgm_attribute_type_word(attribute->type));
        }
    }
    return RGM_OK;
}

void rgm_note_guarded_names(rgm_output *output)
{
    if (output->names) {
        note_guards(output, output->names);
    }
}
