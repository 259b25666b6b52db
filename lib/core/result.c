#include "core/result.h"

#include "core/memory.h"
#include "core/pace.h"
#include "core/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    FIRST_TEXT_BLOCK = 512,
    LARGEST_TEXT_BLOCK = 1 << 20
};

typedef struct {
    char *table; /* NULL for a named value. */
    char *name;
    uint32_t type;
    size_t rows;
    size_t capacity; /* In bytes. */
    void *cells;
} result_column;

struct rgm_result {
    rgm_context *context; /* NULL once finished. */
    rgm_status status;
    result_column *columns;
    size_t column_count;
    size_t column_capacity;
    result_column notes;
    const struct arrangement *arranged; /* The latest of rgm_arrange_rows(), in `texts`. */
    /* Holds all the texts, in blocks, so that millions of them are freed quickly. */
    rgm_pool texts;
    char *next_text;
    size_t text_room;
};

static size_t cell_size(uint32_t type)
{
    return type == RGM_TYPE_TEXT ? sizeof(char *) : sizeof(uint64_t);
}

static bool same_table(const char *a, const char *b)
{
    return a && b ? strcmp(a, b) == 0 : a == b;
}

static result_column *find_column(const rgm_result *result, const char *table, const char *name)
{
    for (size_t i = 0; result && name && i < result->column_count; i++) {
        result_column *column = &result->columns[i];
        if (strcmp(column->name, name) == 0 && same_table(column->table, table)) {
            return column;
        }
    }
    return NULL;
}

rgm_result *rgm_result_new(rgm_context *context)
{
    rgm_result *result = rgm_allocate(context, 1, sizeof *result);
    if (result) {
        *result = (rgm_result){.context = context, .notes.type = RGM_TYPE_TEXT};
    }
    return result;
}

void rgm_result_free(rgm_result *result)
{
    if (!result) {
        return;
    }
    for (size_t i = 0; i < result->column_count; i++) {
        free(result->columns[i].cells);
    }
    free(result->notes.cells);
    rgm_pool_clear(&result->texts);
    free(result->columns);
    free(result);
}

static bool healthy(const rgm_result *result)
{
    return result && result->status == RGM_OK;
}

static char *copy_text(rgm_result *result, const char *text)
{
    if (!text || !healthy(result)) {
        return NULL;
    }
    size_t size = strlen(text) + 1;
    if (size > result->text_room) {
        uint64_t usual =
            rgm_min(FIRST_TEXT_BLOCK + (uint64_t)result->texts.bytes, LARGEST_TEXT_BLOCK);
        result->text_room = rgm_max(size, usual);
        result->next_text = rgm_pool_array(result->context, &result->texts, result->text_room, 1);
        result->status = result->texts.status;
        if (!healthy(result)) {
            return NULL;
        }
    }
    char *copy = result->next_text;
    result->next_text += size;
    result->text_room -= size;
    return memcpy(copy, text, size);
}

/* The column to append to, or NULL after a failure. */
static result_column *open_column(rgm_result *result, const char *table, const char *name,
                                  uint32_t type)
{
    if (!healthy(result)) {
        return NULL;
    }
    result_column *column = find_column(result, table, name);
    if (!column) {
        result->status = rgm_reserve(result->context, &result->columns, &result->column_capacity,
                                     result->column_count + 1, sizeof *column);
        if (!healthy(result)) {
            return NULL;
        }
        column = &result->columns[result->column_count++];
        *column = (result_column){.type = type};
        column->table = copy_text(result, table);
        column->name = copy_text(result, name);
        if (!healthy(result)) {
            result->column_count--;
            return NULL;
        }
    } else if (!table) {
        column->rows = 0;
        column->type = type;
    }
    return column;
}

static void append(rgm_result *result, result_column *column, const void *cells, size_t count)
{
    if (!column || !healthy(result) || count == 0) {
        return;
    }
    size_t size = cell_size(column->type);
    result->status = rgm_reserve(result->context, &column->cells, &column->capacity,
                                 (column->rows + count) * size, 1);
    if (!healthy(result)) {
        return;
    }
    result->status = rgm_copy_polled(result->context, (char *)column->cells + column->rows * size,
                                     cells, count * size);
    column->rows += count;
}

void rgm_put_cells(rgm_result *result, const char *table, const char *column, uint32_t type,
                   const void *cells, size_t count)
{
    append(result, open_column(result, table, column, type), cells, count);
}

uint64_t *rgm_put_blank_integers(rgm_result *result, const char *table, const char *column,
                                 size_t count)
{
    result_column *blank = open_column(result, table, column, RGM_TYPE_INTEGER);
    if (!blank) {
        return NULL;
    }
    result->status =
        rgm_reserve(result->context, &blank->cells, &blank->capacity, count * sizeof(uint64_t), 1);
    blank->rows = count;
    return healthy(result) ? blank->cells : NULL;
}

rgm_status rgm_result_status(const rgm_result *result)
{
    return result ? result->status : RGM_ERROR_MEMORY;
}

void rgm_put_integer(rgm_result *result, const char *table, const char *column, uint64_t value)
{
    rgm_put_cells(result, table, column, RGM_TYPE_INTEGER, &value, 1);
}

void rgm_put_real(rgm_result *result, const char *table, const char *column, double value)
{
    rgm_put_cells(result, table, column, RGM_TYPE_REAL, &value, 1);
}

void rgm_put_boolean(rgm_result *result, const char *table, const char *column, bool value)
{
    rgm_put_cells(result, table, column, RGM_TYPE_BOOLEAN, &(uint64_t){value}, 1);
}

static void append_text(rgm_result *result, result_column *column, const char *text)
{
    char *copy = copy_text(result, text);
    append(result, column, &copy, 1);
}

void rgm_put_text(rgm_result *result, const char *table, const char *column, const char *value)
{
    append_text(result, open_column(result, table, column, RGM_TYPE_TEXT), value);
}

rgm_status rgm_result_set_text(rgm_context *context, rgm_result *result, const char *name,
                               const char *text)
{
    RGM_REQUIRE(context, result);
    RGM_REQUIRE(context, name);
    /* If adding the value fails part of the way, the result is put back as it was. */
    size_t count = result->column_count;
    result->context = context;
    char *copy = copy_text(result, text);
    append(result, open_column(result, NULL, name, RGM_TYPE_TEXT), &copy, 1);
    rgm_status status = result->status;
    result->column_count = status == RGM_OK ? result->column_count : count;
    result->status = RGM_OK;
    result->context = NULL;
    return status;
}

void rgm_put_coded_text(rgm_result *result, const char *table, const char *column,
                        const char *const *levels, size_t level_count, const uint32_t *codes,
                        size_t count)
{
    result_column *cells = open_column(result, table, column, RGM_TYPE_TEXT);
    if (!healthy(result)) {
        return;
    }
    RGM_POOL(pool);
    char **copies = rgm_pool_array(result->context, &pool, level_count, sizeof *copies);
    char **texts = rgm_pool_array(result->context, &pool, count, sizeof *texts);
    result->status = pool.status;
    for (size_t level = 0; healthy(result) && level < level_count; level++) {
        copies[level] = copy_text(result, levels[level]);
    }
    for (size_t i = 0; healthy(result) && i < count; i++) {
        texts[i] = copies[codes[i]];
    }
    append(result, cells, (const void *)texts, count);
}

void rgm_put_note(rgm_result *result, const char *format, ...)
{
    if (!healthy(result)) {
        return;
    }
    char note[RGM_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    rgm_format_list(note, sizeof note, format, arguments);
    va_end(arguments);
    for (size_t i = 0; i < result->notes.rows; i++) {
        if (strcmp(rgm_result_note(result, i), note) == 0) {
            return;
        }
    }
    append_text(result, &result->notes, note);
}

rgm_status rgm_result_add_note(rgm_context *context, rgm_result *result, const char *note)
{
    RGM_REQUIRE(context, result);
    RGM_REQUIRE(context, note);
    result->context = context;
    rgm_put_note(result, "%s", note);
    rgm_status status = result->status;
    result->status = RGM_OK;
    result->context = NULL;
    return status;
}

static const result_column *first_column(const rgm_result *result, const char *table)
{
    return find_column(result, table, rgm_result_column_name(result, table, 0));
}

rgm_status rgm_result_finish(rgm_result **built, rgm_result **result)
{
    RGM_TRY(rgm_result_status(*built));
    /* Callers read whole columns by the table's row count, so a result with a short column must
     * never reach them. */
    for (size_t i = 0; i < (*built)->column_count; i++) {
        const result_column *column = &(*built)->columns[i];
        if (column->rows != rgm_result_row_count(*built, column->table)) {
            return RGM_FAIL((*built)->context, RGM_ERROR_DATA,
                            "a fault in librgm: column %s has the wrong length", column->name);
        }
    }
    (*built)->context = NULL;
    *result = RGM_TAKE(*built);
    return RGM_OK;
}

const char *rgm_result_table_name(const rgm_result *result, size_t index)
{
    for (size_t i = 0; result && i < result->column_count; i++) {
        const result_column *column = &result->columns[i];
        if (column->table && column == first_column(result, column->table) && index-- == 0) {
            return column->table;
        }
    }
    return NULL;
}

bool rgm_next_column(const rgm_result *result, const char *table, rgm_column_view *view)
{
    for (size_t i = view->next; i < result->column_count; i++) {
        const result_column *column = &result->columns[i];
        if (same_table(column->table, table)) {
            *view =
                (rgm_column_view){column->name, column->type, column->rows, column->cells, i + 1};
            return true;
        }
    }
    return false;
}

const char *rgm_result_column_name(const rgm_result *result, const char *table, size_t index)
{
    for (size_t i = 0; result && i < result->column_count; i++) {
        if (same_table(result->columns[i].table, table) && index-- == 0) {
            return result->columns[i].name;
        }
    }
    return NULL;
}

size_t rgm_result_row_count(const rgm_result *result, const char *table)
{
    const result_column *column = first_column(result, table);
    return column ? column->rows : 0;
}

uint32_t rgm_result_column_type(const rgm_result *result, const char *table, const char *column)
{
    const result_column *found = find_column(result, table, column);
    return found ? found->type : RGM_TYPE_NONE;
}

const void *rgm_result_column_data(const rgm_result *result, const char *table, const char *column)
{
    const result_column *found = find_column(result, table, column);
    return found ? found->cells : NULL;
}

double rgm_result_real(const rgm_result *result, const char *table, const char *column, size_t row)
{
    const result_column *found = find_column(result, table, column);
    if (!found || row >= found->rows || found->type == RGM_TYPE_TEXT) {
        return NAN;
    }
    return found->type == RGM_TYPE_REAL ? ((const double *)found->cells)[row]
                                        : (double)((const uint64_t *)found->cells)[row];
}

uint64_t rgm_result_integer(const rgm_result *result, const char *table, const char *column,
                            size_t row)
{
    const result_column *found = find_column(result, table, column);
    bool whole = found && (found->type == RGM_TYPE_INTEGER || found->type == RGM_TYPE_BOOLEAN);
    return whole && row < found->rows ? ((const uint64_t *)found->cells)[row] : 0;
}

static const char *text_cell(const result_column *column, size_t row)
{
    bool present = column && column->type == RGM_TYPE_TEXT && row < column->rows;
    return present ? ((char *const *)column->cells)[row] : NULL;
}

const char *rgm_result_text(const rgm_result *result, const char *table, const char *column,
                            size_t row)
{
    return text_cell(find_column(result, table, column), row);
}

const char *rgm_result_note(const rgm_result *result, size_t index)
{
    return result ? text_cell(&result->notes, index) : NULL;
}

typedef struct arrangement {
    const char *table;
    const size_t *rows;
    size_t count;
    const struct arrangement *earlier;
} arrangement;

void rgm_arrange_rows(rgm_result *result, const char *table, const size_t *rows, size_t count)
{
    if (result && result->status == RGM_OK) {
        rgm_pool *pool = &result->texts;
        arrangement made = {rgm_pool_copy(result->context, pool, table, strlen(table) + 1, 1),
                            rgm_pool_copy(result->context, pool, rows, count, sizeof *rows), count,
                            result->arranged};
        result->arranged = rgm_pool_copy(result->context, pool, &made, 1, sizeof made);
        result->status = pool->status;
    }
}

static const arrangement *find_arrangement(const rgm_result *result, const char *table)
{
    const arrangement *found = result && table ? result->arranged : NULL;
    while (found && !same_table(found->table, table)) {
        found = found->earlier;
    }
    return found;
}

size_t rgm_result_shown_count(const rgm_result *result, const char *table)
{
    const arrangement *arranged = find_arrangement(result, table);
    return arranged ? arranged->count : rgm_result_row_count(result, table);
}

size_t rgm_result_shown_row(const rgm_result *result, const char *table, size_t index)
{
    const arrangement *arranged = find_arrangement(result, table);
    if (!arranged) {
        return index;
    }
    return index < arranged->count ? arranged->rows[index] : SIZE_MAX;
}
