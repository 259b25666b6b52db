#include "core/text.h"
#include "support/callbacks.h"
#include "support/suite.h"

#include <math.h>
#include <string.h>

static rgm_result *example(void)
{
    RGM_OWNED(rgm_result) built = rgm_result_new(context);
    rgm_put_text(built, NULL, "model", "replaced");
    rgm_put_text(built, NULL, "model", "gnp");
    rgm_put_integer(built, NULL, "count", UINT64_MAX);
    rgm_put_boolean(built, NULL, "directed", true);
    rgm_put_text(built, "rows", "name", "=a\t\"\xc3\xa9\xe9");
    rgm_put_real(built, "rows", "value", 0.1 + 0.2);
    rgm_put_text(built, "rows", "name", NULL);
    rgm_put_real(built, "rows", "value", NAN);
    rgm_put_cells(built, "empty", "x", RGM_TYPE_REAL, NULL, 0);
    rgm_put_note(built, "Said %s.", "once");
    rgm_put_note(built, "Said once.");
    rgm_result *result;
    OK(rgm_result_finish(&built, &result));
    return result;
}

TEST(cells_are_read_by_name)
{
    RGM_OWNED(rgm_result) result = example();
    ck_assert_str_eq(rgm_result_text(result, NULL, "model", 0), "gnp");
    ck_assert_uint_eq(rgm_result_integer(result, NULL, "count", 0), UINT64_MAX);
    ck_assert(rgm_result_real(result, NULL, "directed", 0) == 1);
    ck_assert(*(const double *)rgm_result_column_data(result, "rows", "value") == 0.1 + 0.2);
    ck_assert_str_eq(rgm_result_table_name(result, 1), "empty");
    ck_assert_ptr_null(rgm_result_table_name(result, 2));
    ck_assert_uint_eq(rgm_result_row_count(result, "rows"), 2);
    ck_assert_uint_eq(rgm_result_column_type(result, "rows", "absent"), RGM_TYPE_NONE);
    ck_assert_double_nan(rgm_result_real(result, "rows", "value", 2));
    ck_assert_ptr_null(rgm_result_note(result, 1));
}

TEST_EACH(each_layout_keeps_text_as_text, 3)
{
    static const char *const expected[] = {
        "model     gnp\ncount     18446744073709551615\ndirected  true\n\n"
        "rows:\nname     value\n=a\\x09\"\xc3\xa9\xe9    0.3\n-            -\n\nempty:\nx\n",
        "{\n  \"model\": \"gnp\",\n  \"count\": 18446744073709551615,\n  \"directed\": true,\n"
        "  \"rows\": [\n"
        "    {\"name\": \"=a\\u0009\\\"\xc3\xa9\\u00e9\", \"value\": 0.30000000000000004},\n"
        "    {\"name\": null, \"value\": null}\n  ],\n  \"empty\": [],\n"
        "  \"notes\": [\n    \"Said once.\"\n  ]\n}\n",
        "model\tcount\tdirected\ngnp\t18446744073709551615\ttrue\n\n"
        "name\tvalue\n'=a\\x09\"\xc3\xa9\xe9\t0.30000000000000004\nNA\tNA\n\nx\n"};
    RGM_OWNED(rgm_result) result = example();
    char text[1024] = "";
    OK(rgm_result_write(context, result, (uint32_t)_i, append_text, text));
    ck_assert_str_eq(text, expected[_i]);
    FAILS(rgm_result_write(context, result, 3, append_text, text), RGM_ERROR_ARGUMENT,
          "layout is 3");
}

TEST(a_table_with_uneven_columns_never_leaves)
{
    RGM_OWNED(rgm_result) built = rgm_result_new(context);
    rgm_put_real(built, "table", "a", 1);
    rgm_put_real(built, "table", "a", 2);
    rgm_put_real(built, "table", "b", 1);
    rgm_result *result;
    FAILS(rgm_result_finish(&built, &result), RGM_ERROR_DATA, "column b");
}

TEST(numbers_parse_strictly)
{
    static const char *const not_integers[] = {
        "", "-1", "1.5", "0x10", " 1", "1 ", "1,000", "nan", "inf", "18446744073709551616"};
    uint64_t value;
    for (size_t i = 0; i < RGM_COUNT_OF(not_integers); i++) {
        ck_assert(!rgm_parse_integer(not_integers[i], strlen(not_integers[i]), &value));
    }
    ck_assert(rgm_parse_integer("18446744073709551615", 20, &value) && value == UINT64_MAX);
    ck_assert(rgm_parse_integer("2.5e6 and more", 5, &value) && value == 2500000);
}

TEST(getters_tell_an_absent_cell_from_zero)
{
    RGM_OWNED(rgm_result) built = rgm_result_new(context);
    RGM_OWNED(rgm_result) result = NULL;
    rgm_put_integer(built, NULL, "loops", 0);
    rgm_put_real(built, "rows", "z", 1.5);
    rgm_put_text(built, "rows", "name", "a");
    OK(rgm_result_finish(&built, &result));
    uint64_t integer = 1;
    double real;
    const char *text;
    OK(rgm_result_get_integer(context, result, NULL, "loops", 0, &integer));
    OK(rgm_result_get_real(context, result, "rows", "z", 0, &real));
    OK(rgm_result_get_text(context, result, "rows", "name", 0, &text));
    ck_assert(integer == 0 && real == 1.5 && *text == 'a');
    FAILS(rgm_result_get_integer(context, result, NULL, "loop", 0, &integer), RGM_ERROR_ARGUMENT,
          "the result has loops");
    FAILS(rgm_result_get_integer(context, result, "rows", "z", 0, &integer), RGM_ERROR_ARGUMENT,
          "holds reals");
    FAILS(rgm_result_get_real(context, result, "row", "z", 0, &real), RGM_ERROR_ARGUMENT,
          "the result has rows");
    FAILS(rgm_result_get_real(context, result, "rows", "Z", 0, &real), RGM_ERROR_ARGUMENT,
          "the table has z, name");
    FAILS(rgm_result_get_text(context, result, "rows", "name", 1, &text), RGM_ERROR_ARGUMENT,
          "below 1");
}
