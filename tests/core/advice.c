/* Messages spell an option as the caller would write it. */
#include "core/advice.h"
#include "support/suite.h"

static const struct {
    uint32_t dialect;
    const char *as_switch, *as_number, *as_text;
} spellings[] = {
    {RGM_DIALECT_C, "the option two_mode", "the option min_weight = -2",
     "the option columns = \"it's,\\\"$x\\\\\""},
    {RGM_DIALECT_SHELL, "--two-mode", "--min-weight -2", "--columns 'it'\\''s,\"$x\\'"},
    {RGM_DIALECT_PYTHON, "two_mode=True", "min_weight=-2", "columns=\"it's,\\\"$x\\\\\""},
    {RGM_DIALECT_R, "two_mode = TRUE", "min_weight = -2", "columns = \"it's,\\\"$x\\\\\""},
};

TEST_EACH(advice_is_in_the_callers_language, RGM_COUNT_OF(spellings))
{
    OK(rgm_context_set_dialect(context, spellings[_i].dialect));
    const char *switch_text = RGM_SWITCH(context, "two-mode");
    ck_assert_str_eq(switch_text, spellings[_i].as_switch);
    const char *number_text = RGM_OPTION(context, "min-weight", "-2");
    ck_assert_str_eq(number_text, spellings[_i].as_number);
    const char *quoted_text = RGM_OPTION(context, "columns", "it's,\"$x\\");
    ck_assert_str_eq(quoted_text, spellings[_i].as_text);
}
