#include "io/table/dictionary.h"

/* Takes a key or a value, up to the `stop` or the last brace that is outside quotes and brackets.
 */
static rgm_span take_item(rgm_span *rest, char stop)
{
    size_t depth = 0;
    size_t length = 0;
    for (char quote = '\0'; length < rest->length; length++) {
        char byte = rest->text[length];
        if (quote) {
            length += byte == '\\' && length + 1 < rest->length;
            quote = byte == quote ? '\0' : quote;
        } else if (depth == 0 && (byte == stop || byte == '}')) {
            break;
        } else {
            quote = byte == '\'' || byte == '"' ? byte : '\0';
            depth += byte == '(' || byte == '[' || byte == '{';
            depth -= depth > 0 && (byte == ')' || byte == ']' || byte == '}');
        }
    }
    rgm_span item = rgm_span_trim((rgm_span){rest->text, length});
    *rest = rgm_span_from(*rest, rgm_min(length + 1, rest->length));
    return item;
}

/* Strips the quotes of a string, and NumPy's np.float64(...). */
static rgm_span unwrap(rgm_span item, rgm_cell_style *style)
{
    if (rgm_span_starts(item, "np.") && item.text[item.length - 1] == ')') {
        item.length--;
        rgm_span_cut(&item, '(');
    }
    bool is_text = item.length > 1 && (item.text[0] == '\'' || item.text[0] == '"');
    *style = is_text ? RGM_CELL_QUOTED : RGM_CELL_PLAIN;
    return is_text                     ? (rgm_span){item.text + 1, item.length - 2}
           : rgm_span_is(item, "None") ? RGM_NO_SPAN
                                       : item;
}

rgm_status rgm_read_dictionary(rgm_reader *reader, rgm_span text)
{
    text = rgm_span_trim(text);
    if (text.text[text.length - 1] != '}') {
        return RGM_BROKEN(&reader->source, "the edge's attributes have no closing brace");
    }
    for (rgm_span rest = rgm_span_from(text, 1); rest.length > 1;) {
        rgm_cell_style style;
        rgm_span key = unwrap(take_item(&rest, ':'), &style);
        rgm_span value = unwrap(take_item(&rest, ','), &style);
        rgm_cells *cells;
        RGM_TRY(rgm_reader_column(reader, RGM_OF_EDGES, key, RGM_INFERRED_TYPE, &cells));
        RGM_TRY(rgm_reader_put(reader, cells, reader->edges.count, value, style));
        if (!reader->weight_name[0] && rgm_span_is(key, "weight")) {
            rgm_reader_name_weight(reader, key);
        }
    }
    return RGM_OK;
}
