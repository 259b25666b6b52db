#include "io/write/value_text.h"

void rgm_write_real(rgm_output *output, double value, bool with_point)
{
    char *text = rgm_writer_room(&output->text, RGM_REAL_TEXT_SIZE + strlen(".0"));
    char *end = text + strlen(rgm_format_real(text, value));
    char *exponent = memchr(text, 'e', (size_t)(end - text));
    /* NetworkX reads an exponent in GML only after a point. */
    if ((with_point || exponent) && !memchr(text, '.', (size_t)(end - text))) {
        char *place = exponent ? exponent : end;
        memmove(place + 2, place, (size_t)(end - place));
        place[0] = '.';
        place[1] = '0';
        end += 2;
    }
    rgm_writer_advance(&output->text, end);
}

void rgm_write_value(rgm_output *output, const rgm_value_style *style,
                     const rgm_attribute *attribute, uint64_t index)
{
    int64_t integer = attribute->integers[index];
    if (rgm_value_is_missing(attribute, index)) {
        rgm_write_text(&output->text, style->missing);
    } else if (attribute->type == RGM_ATTRIBUTE_CATEGORY) {
        style->write_text(output, rgm_name_at(&attribute->levels, (size_t)integer));
    } else if (attribute->type == RGM_ATTRIBUTE_BOOLEAN) {
        rgm_write_text(&output->text, style->booleans[integer]);
    } else if (attribute->type == RGM_ATTRIBUTE_INTEGER) {
        rgm_write_number(output, integer < 0 ? "-" : "",
                         (uint64_t)(integer < 0 ? -integer : integer));
    } else if (isinf(attribute->reals[index])) {
        rgm_write_text(&output->text, style->infinities[attribute->reals[index] < 0]);
    } else {
        rgm_write_real(output, attribute->reals[index], attribute != output->weight);
    }
}

void rgm_write_percent_encoded(rgm_output *output, rgm_span text)
{
    for (size_t i = 0; i < text.length; i++) {
        unsigned char byte = (unsigned char)text.text[i];
        if (byte <= ' ' || byte >= 0x7f || strchr("%,;\"", byte)) {
            rgm_write_format(&output->text, "%%%02X", byte);
        } else {
            rgm_write_byte(output, text.text[i]);
        }
    }
}
