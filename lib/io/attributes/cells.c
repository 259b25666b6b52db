#include "io/attributes/cells.h"

#include "core/memory.h"
#include "core/pace.h"

#include <stdlib.h>

/* Below this, a double holds every integer. */
#define EXACT_INTEGERS (INT64_C(1) << 53)

void rgm_cells_clear(rgm_cells *cells)
{
    free(cells->starts);
    free(cells->bytes);
    *cells = (rgm_cells){0};
}

static rgm_span without_sign(rgm_span text)
{
    return rgm_span_from(text, rgm_span_opens_with(text, '-') || rgm_span_opens_with(text, '+'));
}

static bool parse_integer(rgm_span text, int64_t *value)
{
    uint64_t size;
    if (!rgm_span_digits(without_sign(text), &size) || size > INT64_MAX) {
        return false;
    }
    *value = text.text[0] == '-' ? -(int64_t)size : (int64_t)size;
    return true;
}

static bool parse_real(const rgm_cells *cells, rgm_span text, double *value)
{
    if (rgm_span_value(text, cells->decimal_comma, value)) {
        return true;
    }
    *value = rgm_span_opens_with(text, '-') ? -INFINITY : INFINITY;
    return rgm_span_among(without_sign(text), "inf infinity");
}

static bool parse_boolean(rgm_span text, int64_t *value)
{
    *value = rgm_span_among(text, "true 1");
    return *value || rgm_span_among(text, "false 0");
}

/* Whether a number in place of the text would lose digits, as for 007 or an id of 25 digits. */
static bool loses_digits(rgm_span text, uint32_t type)
{
    rgm_span digits = without_sign(text);
    if (digits.length > 1 && digits.text[0] == '0' && rgm_is_digit(digits.text[1])) {
        return true;
    }
    if (type != RGM_ATTRIBUTE_REAL || digits.length <= RGM_LONGEST_CELL_NUMBER) {
        return false;
    }
    int64_t value;
    return strspn(digits.text, "0123456789") == digits.length &&
           !(parse_integer(digits, &value) && value <= EXACT_INTEGERS);
}

/* Parses a cell of a type other than category into the eight bytes at `value`. */
static bool parse(const rgm_cells *cells, uint32_t type, rgm_span text, void *value)
{
    if (type == RGM_ATTRIBUTE_REAL      ? parse_real(cells, text, value)
        : type == RGM_ATTRIBUTE_INTEGER ? parse_integer(text, value)
                                        : parse_boolean(text, value)) {
        return true;
    }
    if (type == RGM_ATTRIBUTE_REAL) {
        *(double *)value = NAN;
    } else {
        *(int64_t *)value = RGM_MISSING;
    }
    return rgm_span_is_missing(text);
}

rgm_status rgm_cells_put(rgm_context *context, rgm_cells *cells, uint64_t index, rgm_span text,
                         rgm_cell_style style)
{
    if (cells->is_skipped) {
        return RGM_OK;
    }
    if (cells->type != RGM_INFERRED_TYPE && cells->type != RGM_ATTRIBUTE_CATEGORY) {
        union {
            double real;
            int64_t integer;
        } value;
        text = rgm_span_trim(text);
        if (!parse(cells, cells->type, text, &value)) {
            return RGM_FAIL(context, RGM_ERROR_FORMAT, "'%.*s' is not of the declared type, %s",
                            RGM_QUOTE(text), rgm_attribute_type_word(cells->type));
        }
    }
    if (index >= cells->capacity || text.length + 2 > cells->byte_capacity - cells->size) {
        RGM_TRY(rgm_reserve(context, &cells->starts, &cells->capacity, index + 1,
                            sizeof *cells->starts));
        RGM_TRY(rgm_reserve(context, &cells->bytes, &cells->byte_capacity,
                            cells->size + text.length + 2, 1));
    }
    if (index > cells->count) {
        RGM_TRY(rgm_zero_polled(context, cells->starts + cells->count,
                                (index - cells->count) * sizeof *cells->starts));
    }
    cells->count = rgm_max(cells->count, index + 1);
    cells->bytes[cells->size++] = (char)style;
    cells->starts[index] = cells->size;
    memcpy(cells->bytes + cells->size, text.text, text.length);
    cells->size += text.length;
    cells->bytes[cells->size++] = '\0';
    return RGM_OK;
}

rgm_span rgm_cells_text(const rgm_cells *cells, uint64_t index, rgm_cell_style *style)
{
    if (!rgm_cells_has(cells, index)) {
        *style = RGM_CELL_PLAIN;
        return RGM_NO_SPAN;
    }
    *style = (rgm_cell_style)cells->bytes[cells->starts[index] - 1];
    return rgm_span_of(cells->bytes + cells->starts[index]);
}

static bool is_number(const rgm_cells *cells, uint64_t index)
{
    return index < cells->count && (cells->starts[index] & RGM_CELL_IS_NUMBER);
}

/* As rgm_cells_text(), for a cell that may be a number. */
static rgm_span text_of(const rgm_cells *cells, uint64_t index, char digits[RGM_DECIMAL_SIZE],
                        rgm_cell_style *style)
{
    *style = RGM_CELL_PLAIN;
    if (!is_number(cells, index)) {
        return rgm_cells_text(cells, index, style);
    }
    return rgm_span_of_number(digits, cells->starts[index] - RGM_CELL_IS_NUMBER);
}

/* Fills the attribute as its type, and stops at the first cell that the type does not hold. A
 * column of nothing but words such as "none" is text, though among numbers they mean a missing
 * value. */
static rgm_status try_type(rgm_context *context, const rgm_cells *cells, rgm_attribute *attribute,
                           bool *holds)
{
    bool is_inferred = cells->type == RGM_INFERRED_TYPE;
    bool has_value = false;
    bool has_word = false;
    *holds = false;
    RGM_FOR_POLLED (context, i, attribute->length) {
        if (is_number(cells, i) && attribute->type == RGM_ATTRIBUTE_INTEGER) {
            attribute->integers[i] = (int64_t)(cells->starts[i] - RGM_CELL_IS_NUMBER);
            has_value = true;
            continue;
        }
        char digits[RGM_DECIMAL_SIZE];
        rgm_cell_style style;
        rgm_span text = text_of(cells, i, digits, &style);
        if (!parse(cells, attribute->type, text, &attribute->integers[i]) ||
            (is_inferred && (style == RGM_CELL_TEXT || loses_digits(text, attribute->type)))) {
            return RGM_OK;
        }
        has_value |= !rgm_value_is_missing(attribute, i);
        has_word |= text.length > 0;
    }
    *holds = !is_inferred || has_value || !has_word;
    return RGM_OK;
}

static rgm_status fill_category(rgm_context *context, const rgm_cells *cells,
                                rgm_attribute *attribute)
{
    RGM_NAME_TABLE(levels);
    RGM_FOR_POLLED (context, i, attribute->length) {
        char digits[RGM_DECIMAL_SIZE];
        rgm_cell_style style;
        rgm_span text = text_of(cells, i, digits, &style);
        bool is_na =
            style == RGM_CELL_PLAIN && cells->type == RGM_INFERRED_TYPE && rgm_span_is(text, "NA");
        attribute->integers[i] = RGM_MISSING;
        if (style == RGM_CELL_TEXT || (text.length > 0 && !is_na)) {
            rgm_node level;
            RGM_TRY(rgm_name_table_add(context, &levels, text, &level));
            attribute->integers[i] = level;
        }
    }
    attribute->levels = levels.names;
    levels.names = (rgm_names){0};
    return rgm_attribute_sort_levels(context, attribute);
}

rgm_status rgm_cells_finish(rgm_context *context, const rgm_cells *cells, const char *name,
                            uint64_t length, rgm_attribute **attribute)
{
    static const uint32_t types[] = {RGM_ATTRIBUTE_INTEGER, RGM_ATTRIBUTE_REAL,
                                     RGM_ATTRIBUTE_BOOLEAN};
    RGM_OWNED(rgm_attribute) made = NULL;
    RGM_TRY(rgm_attribute_new(context, name, RGM_ATTRIBUTE_CATEGORY, length, &made));
    bool holds = false;
    for (size_t i = 0; i < RGM_COUNT_OF(types) && !holds; i++) {
        if (cells->type == RGM_INFERRED_TYPE || cells->type == types[i]) {
            made->type = types[i];
            RGM_TRY(try_type(context, cells, made, &holds));
        }
    }
    if (!holds) {
        made->type = RGM_ATTRIBUTE_CATEGORY;
        RGM_TRY(fill_category(context, cells, made));
    }
    *attribute = RGM_TAKE(made);
    return RGM_OK;
}

static void free_column(rgm_cells *cells)
{
    if (cells) {
        rgm_cells_clear(cells);
    }
    free(cells);
}

void rgm_cell_table_clear(rgm_cell_table *table)
{
    for (size_t i = 0; i < table->count; i++) {
        free_column(table->columns[i]);
    }
    free((void *)table->columns);
    rgm_name_table_clear(&table->names);
    *table = (rgm_cell_table){0};
}

rgm_status rgm_cell_table_column(rgm_context *context, rgm_cell_table *table, rgm_span name,
                                 uint32_t type, rgm_cells **cells)
{
    rgm_node index;
    if (rgm_name_table_find(&table->names, name, &index) && index < table->count) {
        *cells = table->columns[index];
        return RGM_OK;
    }
    if (name.length == 0 || name.text[0] == '\0') {
        return RGM_FAIL(context, RGM_ERROR_FORMAT, "an attribute has no name");
    }
    if (table->count == RGM_MOST_ATTRIBUTES) {
        return RGM_FAIL(context, RGM_ERROR_FORMAT, "there are more than %d attributes",
                        RGM_MOST_ATTRIBUTES);
    }
    RGM_TRY(rgm_reserve(context, &table->columns, &table->capacity, table->count + 1,
                        sizeof *table->columns));
    RGM_TRY(rgm_name_table_add(context, &table->names, name, &index));
    *cells = rgm_allocate(context, 1, sizeof **cells);
    if (!*cells) {
        return RGM_ERROR_MEMORY;
    }
    **cells = (rgm_cells){.type = type, .is_skipped = table->is_skipped};
    table->columns[table->count++] = *cells;
    return RGM_OK;
}

rgm_status rgm_cell_table_finish(rgm_context *context, rgm_cell_table *table, uint64_t length,
                                 rgm_attributes *attributes)
{
    double values = table->is_skipped ? 0 : (double)length * (double)table->count;
    RGM_TRY(rgm_memory_require(context, values * sizeof(int64_t), "the attributes"));
    for (size_t i = 0; i < table->count; i++) {
        RGM_OWNED(rgm_attribute) made = NULL;
        if (!table->columns[i]->is_skipped) {
            RGM_TRY(rgm_cells_finish(context, table->columns[i],
                                     rgm_names_text(&table->names.names, i), length, &made));
            RGM_TRY(rgm_attributes_put(context, attributes, made));
        }
        free_column(RGM_TAKE(table->columns[i]));
    }
    rgm_cell_table_clear(table);
    return RGM_OK;
}
