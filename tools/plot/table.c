/* A result's values and tables as HTML. */
#include "report.h"

#include <math.h>

static void add_cell(text *page, const rgm_result *result, const char *table, const char *name,
                     size_t row)
{
    uint32_t type = rgm_result_column_type(result, table, name);
    double number = rgm_result_real(result, table, name, row);
    const char *words = rgm_result_text(result, table, name, row);
    add(page, "<td>");
    if (!words && type == RGM_TYPE_TEXT && rgm_result_column_type(result, table, "id")) {
        add_motif_name(page, result, row); /* "class" and a number. */
        add(page, "</td>");
        return;
    }
    add_html(page, words                      ? words
                   : type == RGM_TYPE_BOOLEAN ? (number != 0 ? "yes" : "no")
                                              : pretty(number).digits);
    add(page, "</td>");
}

void add_table(text *page, const rgm_result *result, const char *table, const column *columns)
{
    size_t rows = rgm_result_shown_count(result, table);
    if (rows == 0) {
        return;
    }
    add(page, "<div class=\"scroll\" tabindex=\"0\"><table>\n<tr>");
    for (const column *shown = columns; shown->name; shown++) {
        add(page, "<th scope=\"col\">%s</th>", shown->heading);
    }
    add(page, "</tr>\n");
    for (size_t i = 0; i < rows; i++) {
        size_t row = rgm_result_shown_row(result, table, i);
        add(page, "<tr>");
        for (const column *shown = columns; shown->name; shown++) {
            add_cell(page, result, table, shown->name, row);
        }
        add(page, "</tr>\n");
    }
    add(page, "</table></div>\n");
}

void add_values(text *page, const rgm_result *result, const column *values)
{
    add(page, "<table>\n");
    for (const column *shown = values; shown->name; shown++) {
        if (!isnan(rgm_result_real(result, NULL, shown->name, 0))) {
            add(page, "<tr><th scope=\"row\">%s</th>", shown->heading);
            add_cell(page, result, NULL, shown->name, 0);
            add(page, "</tr>\n");
        }
    }
    add(page, "</table>\n");
}
