#include "core/advice.h"

#include "core/text.h"

#include <string.h>

static const char PLAIN_IN_SHELL[] =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789,.-_/:=+@%";

rgm_status rgm_context_set_dialect(rgm_context *context, uint32_t dialect)
{
    if (!context || dialect > RGM_DIALECT_R) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "dialect is %" PRIu32 "; it must be from 0 to %d", dialect, RGM_DIALECT_R);
    }
    context->dialect = dialect;
    return RGM_OK;
}

/* A value may come from the user's file, and must stay text when the advice is pasted. */
static void quote(const char *value, bool for_shell, char *text, size_t size)
{
    char mark = for_shell ? '\'' : '"';
    const char *escape = for_shell ? "'\\'" : "\\";
    size_t used = 0;
    text[used++] = mark;
    for (; *value && used + strlen(escape) + 3 <= size; value++) {
        if (*value == mark || (*value == '\\' && !for_shell)) {
            used += rgm_format(text + used, size - used, "%s", escape);
        }
        text[used++] = *value;
    }
    text[used++] = mark;
    text[used] = '\0';
}

static bool needs_quotes(const char *value, bool for_shell)
{
    double number;
    return for_shell ? !*value || value[strspn(value, PLAIN_IN_SHELL)]
                     : !rgm_parse_real(value, strlen(value), &number);
}

const char *rgm_spell_option(const rgm_context *context, const char *name, const char *value,
                             char text[RGM_ADVICE_SIZE])
{
    static const struct {
        const char *prefix, *assignment, *switched_on;
    } styles[] = {[RGM_DIALECT_C] = {"the option ", " = ", ""},
                  [RGM_DIALECT_SHELL] = {"--", " ", ""},
                  [RGM_DIALECT_PYTHON] = {"", "=", "=True"},
                  [RGM_DIALECT_R] = {"", " = ", " = TRUE"}};
    uint32_t dialect = context->dialect;
    bool for_shell = dialect == RGM_DIALECT_SHELL;
    size_t used = rgm_format(text, RGM_ADVICE_SIZE, "%s%s%s", styles[dialect].prefix, name,
                             value ? styles[dialect].assignment : styles[dialect].switched_on);
    if (!for_shell) {
        rgm_respell(text, '-', '_');
    }
    if (value && needs_quotes(value, for_shell)) {
        quote(value, for_shell, text + used, RGM_ADVICE_SIZE - used);
    } else if (value) {
        rgm_format(text + used, RGM_ADVICE_SIZE - used, "%s", value);
    }
    return text;
}
