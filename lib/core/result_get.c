/* The getters that tell an absent cell from 0 or NaN. */
#include "core/result.h"
#include "core/text.h"

static rgm_status report_unknown(rgm_context *context, const rgm_result *result, const char *table,
                                 const char *column)
{
    char known[RGM_MESSAGE_SIZE] = "";
    if (table && !rgm_result_column_name(result, table, 0)) {
        for (size_t i = 0; rgm_result_table_name(result, i); i++) {
            rgm_append_to_list(known, sizeof known, rgm_result_table_name(result, i));
        }
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT, "unknown table '%.80s'; the result has %s",
                        table, *known ? known : "none");
    }
    for (size_t i = 0; rgm_result_column_name(result, table, i); i++) {
        rgm_append_to_list(known, sizeof known, rgm_result_column_name(result, table, i));
    }
    return RGM_FAIL(context, RGM_ERROR_ARGUMENT, "unknown %s '%.80s'; the %s has %s",
                    table ? "column" : "value", column, table ? "table" : "result",
                    *known ? known : "none");
}

/* `types` has bit number t set for each ::rgm_type t that will do. */
static rgm_status check_cell(rgm_context *context, const rgm_result *result, const char *table,
                             const char *column, size_t row, uint32_t types)
{
    static const char *const words[] = {[RGM_TYPE_INTEGER] = "integers",
                                        [RGM_TYPE_REAL] = "reals",
                                        [RGM_TYPE_TEXT] = "text",
                                        [RGM_TYPE_BOOLEAN] = "booleans"};
    RGM_REQUIRE(context, result);
    RGM_REQUIRE(context, column);
    uint32_t type = rgm_result_column_type(result, table, column);
    if (type == RGM_TYPE_NONE) {
        return report_unknown(context, result, table, column);
    }
    if (!(types >> type & 1)) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT, "'%.80s' holds %s", column, words[type]);
    }
    size_t rows = rgm_result_row_count(result, table);
    if (row >= rows) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT, "row is %zu; it must be below %zu", row, rows);
    }
    return RGM_OK;
}

rgm_status rgm_result_get_real(rgm_context *context, const rgm_result *result, const char *table,
                               const char *column, size_t row, double *value)
{
    RGM_OUTPUT(context, value);
    RGM_TRY(check_cell(context, result, table, column, row, ~(1U << RGM_TYPE_TEXT)));
    *value = rgm_result_real(result, table, column, row);
    return RGM_OK;
}

rgm_status rgm_result_get_integer(rgm_context *context, const rgm_result *result, const char *table,
                                  const char *column, size_t row, uint64_t *value)
{
    RGM_OUTPUT(context, value);
    RGM_TRY(check_cell(context, result, table, column, row,
                       1U << RGM_TYPE_INTEGER | 1U << RGM_TYPE_BOOLEAN));
    *value = rgm_result_integer(result, table, column, row);
    return RGM_OK;
}

rgm_status rgm_result_get_text(rgm_context *context, const rgm_result *result, const char *table,
                               const char *column, size_t row, const char **value)
{
    RGM_OUTPUT(context, value);
    RGM_TRY(check_cell(context, result, table, column, row, 1U << RGM_TYPE_TEXT));
    *value = rgm_result_text(result, table, column, row);
    return RGM_OK;
}
