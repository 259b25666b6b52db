/** @file
 * Results: named values, tables of named and typed columns, and notes.
 *
 * The named values are the one row of the table whose name is NULL, so the same calls read both:
 * @code
 * double likelihood = rgm_result_real(result, NULL, "log_likelihood", 0);
 * double p = rgm_result_real(result, "parameters", "estimate", 0);
 * @endcode
 * Later releases may add values, columns and tables. Pointers are valid until the result is freed.
 */
#ifndef RGM_RESULT_H
#define RGM_RESULT_H

#include <rgm/base.h>

RGM_BEGIN_DECLARATIONS

/** The type of a column, and of the elements of rgm_result_column_data(). */
enum rgm_type {
    RGM_TYPE_NONE = 0,    /**< There is no such column. */
    RGM_TYPE_INTEGER = 1, /**< `uint64_t`. */
    RGM_TYPE_REAL = 2,    /**< `double`; NaN means undefined. */
    RGM_TYPE_TEXT = 3,    /**< `const char *`; NULL means undefined. */
    RGM_TYPE_BOOLEAN = 4  /**< `uint64_t`, 0 or 1. */
};

/** The layouts of rgm_result_write(). */
enum rgm_layout {
    RGM_LAYOUT_TEXT = 0, /**< Aligned and rounded, for people. Leaves out the notes. */
    RGM_LAYOUT_JSON = 1, /**< One object, with `notes`. Numbers read back exactly. */
    RGM_LAYOUT_TSV = 2   /**< The named values, then each table after an empty line, each with a
                              header. Numbers read back exactly. Leaves out the notes. */
};

/** Frees a result, or does nothing for NULL. */
RGM_API void rgm_result_free(rgm_result *result);

/** The name of table number @p index, or NULL past the last. */
RGM_API const char *rgm_result_table_name(const rgm_result *result, size_t index);

/** The name of column number @p index of @p table, or NULL past the last. */
RGM_API const char *rgm_result_column_name(const rgm_result *result, const char *table,
                                           size_t index);

/** The number of rows of @p table, or 0 if there is no such table. */
RGM_API size_t rgm_result_row_count(const rgm_result *result, const char *table);

/** The number of rows of @p table that are worth showing to people, as ::RGM_LAYOUT_TEXT does. That
 * is all of them, except that a table of motifs leaves out the classes that never occur. */
RGM_API size_t rgm_result_shown_count(const rgm_result *result, const char *table);

/** The row to show in place number @p index, which is below that count. Motifs come strongest
 * first, and the rows of other tables in their own order. */
RGM_API size_t rgm_result_shown_row(const rgm_result *result, const char *table, size_t index);

/** A column's ::rgm_type. */
RGM_API uint32_t rgm_result_column_type(const rgm_result *result, const char *table,
                                        const char *column);

/** A whole column, with no copy, or NULL if it is absent or empty. See ::rgm_type. */
RGM_API const void *rgm_result_column_data(const rgm_result *result, const char *table,
                                           const char *column);

/** A cell of any type but text, as a double. NaN if it is undefined or absent. */
RGM_API double rgm_result_real(const rgm_result *result, const char *table, const char *column,
                               size_t row);

/** An integer or boolean cell, exactly. 0 if it is absent or of another type. */
RGM_API uint64_t rgm_result_integer(const rgm_result *result, const char *table, const char *column,
                                    size_t row);

/** A text cell. NULL if it is undefined, absent or of another type. */
RGM_API const char *rgm_result_text(const rgm_result *result, const char *table, const char *column,
                                    size_t row);

/** As rgm_result_real(), but an absent table, column or row, or a column of text, gives
 * ::RGM_ERROR_ARGUMENT and a message that lists what there is. */
RGM_API rgm_status rgm_result_get_real(rgm_context *context, const rgm_result *result,
                                       const char *table, const char *column, size_t row,
                                       double *value);

/** As rgm_result_integer(), with an error in place of 0 for a cell that is absent or of another
 * type. */
RGM_API rgm_status rgm_result_get_integer(rgm_context *context, const rgm_result *result,
                                          const char *table, const char *column, size_t row,
                                          uint64_t *value);

/** As rgm_result_text(), with an error for a cell that is absent or of another type. @p value is
 * NULL for one that is undefined. */
RGM_API rgm_status rgm_result_get_text(rgm_context *context, const rgm_result *result,
                                       const char *table, const char *column, size_t row,
                                       const char **value);

/** Note number @p index, or NULL past the last. A note is a sentence that the reader of the
 * figures should see, such as what was left out. */
RGM_API const char *rgm_result_note(const rgm_result *result, size_t index);

/** Writes @p result to @p sink in a ::rgm_layout, the same in every locale. */
RGM_API rgm_status rgm_result_write(rgm_context *context, const rgm_result *result, uint32_t layout,
                                    rgm_byte_sink sink, void *user);

/** Adds or replaces the named value @p name with a copy of @p text, which may be NULL, so that a
 * result can say where its data came from before it is written. No other thread may be using it. */
RGM_API rgm_status rgm_result_set_text(rgm_context *context, rgm_result *result, const char *name,
                                       const char *text);

/** Adds a copy of @p note after the result's own, such as one from reading its graph. No other
 * thread may be using the result. */
RGM_API rgm_status rgm_result_add_note(rgm_context *context, rgm_result *result, const char *note);

RGM_END_DECLARATIONS

#endif
