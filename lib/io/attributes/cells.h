/* Makes attributes from the text of a file's cells, which may come in any order and leave gaps. */
#ifndef RGM_IO_ATTRIBUTES_CELLS_H
#define RGM_IO_ATTRIBUTES_CELLS_H

#include "graph/attribute.h"
#include "io/nodes/name_table.h"

enum {
    /* In place of an ::rgm_attribute_type: the first of integer, real, boolean and category that
     * holds every cell with nothing lost. So a column with 007 in it is a category. */
    RGM_INFERRED_TYPE = 0,
    RGM_MOST_ATTRIBUTES = 10000,
    /* A double holds every whole number of so many digits. */
    RGM_LONGEST_CELL_NUMBER = 15
};

/* Marks an entry of `starts` that holds the cell's value, a whole number, instead of an offset into
 * `bytes`. */
#define RGM_CELL_IS_NUMBER (UINT64_C(1) << 63)

/* How the file wrote a cell. */
typedef enum {
    RGM_CELL_PLAIN = 1, /* Empty is missing, and so is NA, except in a declared category. */
    RGM_CELL_QUOTED,    /* As in CSV, where "5" may be a number but "NA" is text. */
    RGM_CELL_TEXT       /* Never missing, and makes an inferred column a category. */
} rgm_cell_style;

/* One column. Its owner sets `type` before the first cell, or leaves it to be inferred. */
typedef struct {
    uint32_t type;
    bool decimal_comma;
    bool is_skipped; /* Cells are dropped, and no attribute is made. */

    uint64_t
        *starts; /* For each index below `count`, where its text starts, or 0 if it has none. */
    size_t count;
    size_t capacity;
    char *bytes; /* For each cell, its style, its text and a zero. */
    size_t size;
    size_t byte_capacity;
} rgm_cells;

void rgm_cells_clear(rgm_cells *cells);

/* Sets or replaces a cell. One that does not suit a declared type gives RGM_ERROR_FORMAT. */
rgm_status rgm_cells_put(rgm_context *context, rgm_cells *cells, uint64_t index, rgm_span text,
                         rgm_cell_style style);

/* As rgm_cells_put() of a whole number's digits, but with no text to store and parse again. It is
 * for a column of inferred type, on which rgm_cells_text() is then not called. */
static inline rgm_status rgm_cells_put_number(rgm_context *context, rgm_cells *cells,
                                              uint64_t index, uint64_t number)
{
    if (index == cells->count && index < cells->capacity) {
        cells->count++;
    } else {
        RGM_TRY(rgm_cells_put(context, cells, index, RGM_NO_SPAN, RGM_CELL_PLAIN));
    }
    if (!cells->is_skipped) {
        cells->starts[index] = number | RGM_CELL_IS_NUMBER;
    }
    return RGM_OK;
}

static inline bool rgm_cells_has(const rgm_cells *cells, uint64_t index)
{
    return index < cells->count && cells->starts[index] != 0;
}

/* Empty for a cell that was never set. */
rgm_span rgm_cells_text(const rgm_cells *cells, uint64_t index, rgm_cell_style *style);

/* Makes the attribute of the cells 0 to length-1. Those that were never set are missing. */
rgm_status rgm_cells_finish(rgm_context *context, const rgm_cells *cells, const char *name,
                            uint64_t length, rgm_attribute **attribute);

/* Columns by name, in order of first use. A zeroed struct has none. */
typedef struct {
    rgm_name_table names;
    rgm_cells **columns;
    size_t count;
    size_t capacity;
    bool is_skipped; /* Passed on to each new column. */
} rgm_cell_table;

void rgm_cell_table_clear(rgm_cell_table *table);

/* Finds the column `name`, or adds it with `type`. *cells is valid until the table is cleared. An
 * empty name, or a column past RGM_MOST_ATTRIBUTES, gives RGM_ERROR_FORMAT. */
rgm_status rgm_cell_table_column(rgm_context *context, rgm_cell_table *table, rgm_span name,
                                 uint32_t type, rgm_cells **cells);

/* Puts each column's attribute into `attributes`, and frees its cells. */
rgm_status rgm_cell_table_finish(rgm_context *context, rgm_cell_table *table, uint64_t length,
                                 rgm_attributes *attributes);

#endif
