#include "io/stream/field_text.h"

#include "io/table/table.h"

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

void rgm_write_name_field(rgm_output *output, uint64_t node)
{
    char digits[RGM_DECIMAL_SIZE];
    rgm_span field = rgm_output_name(output, node, digits);
    bool guarded = output->separator != ' ' && field.length > 0 &&
                   strchr("'=+-@\t\r", field.text[0]) && rgm_looks_like_formula(field);
    if (!guarded && !needs_quotes(field, output->separator)) {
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
