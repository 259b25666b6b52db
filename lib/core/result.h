/* Builds results. A failure sticks, so only rgm_result_finish() needs a check:
 *
 *     RGM_OWNED(rgm_result) built = rgm_result_new(context);
 *     rgm_put_text(built, NULL, "model", "gnp");
 *     rgm_put_text(built, "parameters", "name", "p");
 *     rgm_put_real(built, "parameters", "estimate", p);
 *     return rgm_result_finish(&built, result);
 *
 * A put appends a cell to a column, and makes the table and the column on first use, which fixes
 * their order. With a NULL table it sets a named value, or replaces it. Text is copied. The result
 * reports to its context until it is finished, so it is built on that context's thread. */
#ifndef RGM_CORE_RESULT_H
#define RGM_CORE_RESULT_H

#include "core/context.h"

#include <rgm/result.h>

RGM_DEFINE_OWNED(rgm_result)

/* NULL when out of memory. Every call below accepts that. */
rgm_result *rgm_result_new(rgm_context *context);

void rgm_put_integer(rgm_result *result, const char *table, const char *column, uint64_t value);
void rgm_put_real(rgm_result *result, const char *table, const char *column, double value);
void rgm_put_boolean(rgm_result *result, const char *table, const char *column, bool value);
void rgm_put_text(rgm_result *result, const char *table, const char *column, const char *value);

/* Appends `count` cells of a ::rgm_type other than text. A count of 0 declares a column of any
 * type, so that a table with no rows keeps its columns. */
void rgm_put_cells(rgm_result *result, const char *table, const char *column, uint32_t type,
                   const void *cells, size_t count);

/* Makes a new column of `count` integers for the caller to fill, which saves a copy and lets
 * threads share the work. NULL if the result has failed, or for no cells. */
uint64_t *rgm_put_blank_integers(rgm_result *result, const char *table, const char *column,
                                 size_t count);

/* The first failure so far, for a caller that is about to fill blank cells. */
rgm_status rgm_result_status(const rgm_result *result);

/* Appends `count` cells of text, each one of the `level_count` `levels`, which are copied once. */
void rgm_put_coded_text(rgm_result *result, const char *table, const char *column,
                        const char *const *levels, size_t level_count, const uint32_t *codes,
                        size_t count);

/* Chooses which rows of a table the text layout shows, and their order. JSON, TSV and the getters
 * still have them all. */
void rgm_arrange_rows(rgm_result *result, const char *table, const size_t *rows, size_t count);

/* Adds a sentence for the reader, unless the result has it already. */
RGM_PRINTF(2) void rgm_put_note(rgm_result *result, const char *format, ...);

/* A column of a finished result. Start with a zeroed one. */
typedef struct {
    const char *name;
    uint32_t type;
    size_t rows;
    const void *cells;
    size_t next; /* Where the search goes on. */
} rgm_column_view;

/* Moves to the table's next column, or returns false. It goes through a wide table in linear time,
 * where look-ups by name would not. */
bool rgm_next_column(const rgm_result *result, const char *table, rgm_column_view *view);

/* Moves *built to *result, or reports the first failure. */
rgm_status rgm_result_finish(rgm_result **built, rgm_result **result);

#endif
