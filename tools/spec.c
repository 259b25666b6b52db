/* Joins a command's operands into a model's spec. */
#include "plot/text.h"

#include <string.h>

const tool_option spec_options[] = {
    {"directed", OPTION_FLAG, NULL, "the same as the word 'directed' in the spec", 0},
    {"undirected", OPTION_FLAG, NULL, "refuse a directed model", 0},
    {"loops", OPTION_FLAG, NULL, "the same as the word 'loops'", 0},
    {"multi", OPTION_FLAG, NULL, "the same as the word 'multi'", 0},
    {0},
};

/* Whether some model's parameter of this name is a text or a file, and so not numbers. */
static bool takes_text(const rgm_result *registry, const char *key, size_t length)
{
    const char *name;
    for (size_t row = 0; (name = rgm_result_text(registry, "parameters", "name", row)); row++) {
        const char *kind = rgm_result_text(registry, "parameters", "kind", row);
        if (strlen(name) == length && strncmp(name, key, length) == 0 && !strstr(kind, "integer") &&
            !strstr(kind, "real")) {
            return true;
        }
    }
    return false;
}

/* A key=TEXT or key=FILE that the shell kept as one word stays one word, whatever it holds. A text
 * that opens with a quote is from a written spec, which has its quotes already. */
static void write_word(text *spec, const rgm_result *registry, const char *word)
{
    size_t key_length = strcspn(word, "= ");
    const char *value = word + key_length + 1;
    bool is_text = word[key_length] == '=' &&
                   (*value == '@' || strncmp(value, "graph", 5) == 0 ||
                    (*value != '\'' && *value != '"' && takes_text(registry, word, key_length)));
    if (!is_text || !strpbrk(value, " \t\r\n\"'")) {
        add(spec, "%s", word);
        return;
    }
    add(spec, "%.*s=\"", (int)key_length, word);
    for (; *value; value++) {
        add(spec, "%s", *value == '"' ? "\"'\"'\"" : (char[]){*value, '\0'});
    }
    add(spec, "\"");
}

int read_spec(const invocation *call, int first, char **spec)
{
    OWNED(rgm_result) registry = NULL;
    TRY_LIBRARY(call, rgm_registry(call->context, &registry));
    TEXT(joined);
    for (int i = first; i < call->operand_count; i++) {
        add(&joined, "%s", i > first ? " " : "");
        write_word(&joined, registry, call->operands[i]);
    }
    for (const tool_option *flag = spec_options; flag->name; flag++) {
        if (option_given(call, flag->name) && strcmp(flag->name, "undirected") != 0) {
            add(&joined, " %s", flag->name);
        }
    }
    *spec = joined.failed ? NULL : strdup(string_of(&joined));
    return *spec ? 0 : fail(call, "out of memory");
}

int make_model(const invocation *call, int first, rgm_model **model)
{
    OWNED(char) spec = NULL;
    TRY(read_spec(call, first, &spec));
    /* NOLINTNEXTLINE(clang-analyzer-unix.Malloc): it does not see OWNED's clean-up. */
    TRY_LIBRARY(call, rgm_model_from_spec(call->context, spec, model));
    if (option_given(call, "undirected") && (rgm_model_flags(*model) & RGM_DIRECTED)) {
        return fail_usage(call, "--undirected was given, but '%s' is directed", spec);
    }
    return 0;
}
