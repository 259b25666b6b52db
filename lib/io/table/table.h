/* Rows of fields, as in CSV (RFC 4180) or between blanks. Empty rows and comments are skipped. */
#ifndef RGM_IO_TABLE_TABLE_H
#define RGM_IO_TABLE_TABLE_H

#include "io/reader.h"

typedef struct {
    rgm_reader *reader;
    char separator;          /* A blank stands for any run of blanks and tabs. */
    bool reads_comments;     /* Into the reader's provenance. */
    bool keeps_quoted_empty; /* A line of just "" is a row, as pandas writes a missing value. */
    /* A line such as "#tag,b" is a row if it has this many fields, and else a comment. SIZE_MAX
     * allows any number. */
    size_t marked_count;
    rgm_names *last_comment; /* If not NULL, it gets the text of each comment in turn. */
    rgm_status status;

    rgm_span *fields; /* Of the last row, valid until the next. */
    size_t count;
    size_t width;   /* The count, less the empty fields at the end. */
    bool is_marked; /* The row opens as a comment does. */
    bool has_quotes;

    size_t field_capacity;
    char *unquoted; /* The fields of a row that has quotes, each after its ::rgm_cell_style. */
    size_t unquoted_size;
    size_t unquoted_capacity;
} rgm_table;

#define RGM_TABLE(name, owner, between)                                                            \
    __attribute__((cleanup(rgm_table_clear)))                                                      \
    rgm_table name = {.reader = (owner), .separator = (between)}

void rgm_table_clear(rgm_table *table);

/* The separator that a first line "sep=;" gives, as for Excel, or else 0. */
char rgm_stated_separator(rgm_span line);

/* False at the end, or on a failure, which is then in `status`. */
bool rgm_table_next(rgm_table *table);

static inline rgm_cell_style rgm_table_style(const rgm_table *table, size_t column)
{
    return table->has_quotes && column < table->count
               ? (rgm_cell_style)table->fields[column].text[-1]
               : RGM_CELL_PLAIN;
}

/* Refuses a row that has more or fewer fields than `count`. Empty ones at its end do no harm. */
rgm_status rgm_check_field_count(const rgm_table *table, size_t count);

/* Whether a field opens a dictionary, as NetworkX writes an edge's attributes. From the third field
 * on, that takes the rest of the line. */
static inline bool rgm_opens_dictionary(rgm_span field)
{
    return field.length > 1 && field.text[0] == '{' &&
           (field.text[1] == '\'' || field.text[1] == '}');
}

/* Whether a field after the ends opens a dictionary, or a remark as in "1 2 # why". */
static inline bool rgm_ends_row(const rgm_table *table, rgm_span field)
{
    bool is_remark = rgm_span_opens_with(field, '#') || rgm_span_opens_with(field, '%');
    return rgm_opens_dictionary(field) || (is_remark && table->separator == ' ');
}

/* A field of the last row, or an empty span past its end. */
static inline rgm_span rgm_table_field(const rgm_table *table, size_t column)
{
    return column < table->count ? table->fields[column] : RGM_NO_SPAN;
}

/* Whether a spreadsheet would run the field, or would once its leading apostrophes were gone. */
bool rgm_looks_like_formula(rgm_span field);

#endif
