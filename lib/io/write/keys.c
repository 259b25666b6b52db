#include "io/write/keys.h"

#include "core/pace.h"
#include "io/write/losses.h"

static bool is_letter(char byte)
{
    return rgm_lower_case(byte) >= 'a' && rgm_lower_case(byte) <= 'z';
}

static bool is_word_byte(char byte)
{
    return is_letter(byte) || rgm_is_digit(byte) || byte == '_';
}

static bool is_allowed(const rgm_key_rules *rules, const char *key)
{
    bool is_word = is_letter(key[0]);
    for (const char *at = key; *at; at++) {
        is_word &= is_word_byte(*at);
    }
    return (is_word || !rules->needs_words) && !rgm_span_among(rgm_span_of(key), rules->reserved);
}

/* Adds to `taken` a key that is like `name`, and gives its text in the pool. */
static rgm_status invent_key(rgm_output *output, const rgm_key_rules *rules, rgm_name_table *taken,
                             const char *name, const char **key)
{
    char *text = rgm_pool_array(output->context, &output->pool, strlen(name) + RGM_DECIMAL_SIZE, 1);
    RGM_TRY(output->pool.status);
    size_t length = 0;
    if (rules->needs_words && !is_letter(name[0])) {
        text[length++] = 'x';
    }
    for (const char *at = name; *at; at++) {
        text[length++] = !rules->needs_words || is_word_byte(*at) ? *at : '_';
    }
    text[length] = '\0';
    rgm_node index;
    for (size_t number = 2;
         !is_allowed(rules, text) || rgm_name_table_find(taken, rgm_span_of(text), &index);
         number = rgm_max(number + 1, taken->names.count)) {
        rgm_format(text + length, RGM_DECIMAL_SIZE - 1, "_%zu", number);
    }
    *key = text;
    return rgm_name_table_add(output->context, taken, rgm_span_of(text), &index);
}

static rgm_status take_names(rgm_context *context, const rgm_attributes *list,
                             rgm_name_table *taken)
{
    for (size_t i = 0; i < list->count; i++) {
        rgm_node index;
        RGM_TRY(rgm_name_table_add(context, taken, rgm_span_of(list->items[i]->name), &index));
    }
    return RGM_OK;
}

rgm_status rgm_unused_name(rgm_output *output, const rgm_attributes *list, const char *wanted,
                           const char **name)
{
    RGM_NAME_TABLE(taken);
    RGM_TRY(take_names(output->context, list, &taken));
    return invent_key(output, &(rgm_key_rules){.reserved = ""}, &taken, wanted, name);
}

/* Finds the attribute from which the modes were read, or else adds one for them. */
static rgm_status find_modes(rgm_output *output, const rgm_attribute **holder, rgm_role *role)
{
    static const char *const names[] = {"bipartite", "type"};
    for (size_t i = 0; i < RGM_COUNT_OF(names); i++) {
        const rgm_attribute *attribute = rgm_attributes_find(&output->node_attributes, names[i]);
        bool is_equal = attribute && attribute->type != RGM_ATTRIBUTE_CATEGORY;
        RGM_FOR_POLLED (output->context, node, is_equal ? output->n : 0) {
            is_equal &= rgm_value_as_real(attribute, node) == output->modes[node];
        }
        if (is_equal) {
            *holder = attribute;
            *role = RGM_ROLE_ALSO_MODES;
            return RGM_OK;
        }
    }
    const char *name;
    RGM_OWNED(rgm_attribute) made = NULL;
    RGM_TRY(rgm_unused_name(output, &output->node_attributes, names[0], &name));
    RGM_TRY(rgm_attribute_new(output->context, name, RGM_ATTRIBUTE_INTEGER, output->n, &made));
    RGM_FOR_POLLED (output->context, node, output->n) {
        made->integers[node] = output->modes[node];
    }
    *holder = made;
    *role = RGM_ROLE_MODES;
    return rgm_attributes_put(output->context, &output->node_attributes, made);
}

rgm_status rgm_choose_keys(rgm_output *output, uint32_t of, const rgm_key_rules *rules,
                           rgm_key_columns *columns)
{
    const rgm_attribute *special = of == RGM_OF_EDGES ? output->weight : NULL;
    rgm_role role = RGM_ROLE_WEIGHT;
    if (of == RGM_OF_NODES && rules->holds_modes && output->modes) {
        RGM_TRY(find_modes(output, &special, &role));
    }
    const rgm_attributes *list =
        of == RGM_OF_NODES ? &output->node_attributes : &output->edge_attributes;
    RGM_NAME_TABLE(taken);
    RGM_TRY(take_names(output->context, list, &taken));
    columns->count = list->count;
    columns->items =
        rgm_pool_array(output->context, &output->pool, list->count, sizeof *columns->items);
    RGM_TRY(output->pool.status);
    for (size_t i = 0; i < list->count; i++) {
        const rgm_attribute *attribute = list->items[i];
        rgm_key_column *column = &columns->items[i];
        *column = (rgm_key_column){attribute, attribute->name,
                                   attribute == special ? role : RGM_ROLE_PLAIN};
        if (!is_allowed(rules, attribute->name)) {
            RGM_TRY(invent_key(output, rules, &taken, attribute->name, &column->key));
        }
    }
    return RGM_OK;
}

void rgm_note_changed_names(rgm_output *output, const rgm_key_columns *columns)
{
    for (size_t i = 0; i < columns->count; i++) {
        const rgm_key_column *column = &columns->items[i];
        if (column->key != column->attribute->name) {
            rgm_note_loss(output,
                          "The attribute '%.60s' is written as '%.80s', because the format uses "
                          "that name itself.",
                          column->attribute->name, column->key);
        }
    }
}
