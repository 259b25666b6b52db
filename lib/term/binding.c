#include "term/binding.h"

#include "core/text.h"

#include <string.h>

enum {
    DEFAULT_CUTOFF = 30 /* As in statnet. */
};

rgm_status rgm_refuse(rgm_binding *binding, const char *format, ...)
{
    if (binding->status == RGM_OK) {
        char message[RGM_MESSAGE_SIZE];
        va_list arguments;
        va_start(arguments, format);
        rgm_format_list(message, sizeof message, format, arguments);
        va_end(arguments);
        binding->status = RGM_FAIL(binding->context, RGM_ERROR_ARGUMENT, "%s", message);
    }
    return binding->status;
}

void *rgm_term_memory(rgm_binding *binding, uint64_t count, size_t size)
{
    if (binding->status != RGM_OK) {
        return NULL;
    }
    void *memory = rgm_pool_zeroed(binding->context, binding->memory, count, size);
    binding->status = binding->memory->status;
    return memory;
}

const char *rgm_term_text(rgm_binding *binding, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t size = rgm_format_list((char[1]){0}, 1, format, arguments) + 1;
    va_end(arguments);
    char *text = rgm_term_memory(binding, size, 1);
    if (!text) {
        return "";
    }
    va_start(arguments, format);
    rgm_format_list(text, size, format, arguments);
    va_end(arguments);
    return text;
}

void rgm_name_value(rgm_binding *binding, const char *format, ...)
{
    if (binding->status != RGM_OK) {
        return;
    }
    char name[RGM_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    rgm_format_list(name, sizeof name, format, arguments);
    va_end(arguments);
    binding->status = rgm_names_add(binding->context, &binding->names, name, strlen(name));
    if (binding->status == RGM_OK) {
        binding->status = rgm_poll(binding->context);
    }
    if (++binding->term->count > RGM_MOST_VALUES) {
        rgm_refuse(binding, "a term may have %d values at most", RGM_MOST_VALUES);
    }
}

const char *rgm_number_in_name(char digits[RGM_REAL_TEXT_SIZE], double number)
{
    rgm_format(digits, RGM_REAL_TEXT_SIZE, "%.15g", number);
    return digits;
}

int rgm_argument_place(const rgm_term_type *type, const char *name)
{
    const char *list = type->arguments + strspn(type->arguments, "; ");
    for (int place = 0; *list; place++) {
        size_t length = strcspn(list, ",;");
        if (length == strlen(name) && memcmp(list, name, length) == 0) {
            return place;
        }
        list += length + strspn(list + length, ",; ");
    }
    return -1;
}

const rgm_call_argument *rgm_written(const rgm_binding *binding, const char *name)
{
    int place = name ? rgm_argument_place(binding->term->type, name) : -1;
    return place < 0 ? NULL : binding->arguments[place];
}

const rgm_call_argument *rgm_given(const rgm_binding *binding, const char *name)
{
    const rgm_call_argument *argument = rgm_written(binding, name);
    return argument && argument->count > 0 ? argument : NULL;
}

const rgm_call_argument *rgm_required(rgm_binding *binding, const char *name)
{
    const rgm_call_argument *argument = rgm_given(binding, name);
    if (!argument) {
        const rgm_term_type *type = binding->term->type;
        rgm_refuse(binding, "the argument %s is missing from %s(%s)", name, type->name,
                   type->arguments);
    }
    return argument;
}

bool rgm_flag_argument(rgm_binding *binding, const char *name, bool fallback)
{
    const rgm_call_argument *argument = rgm_given(binding, name);
    if (!argument) {
        return fallback;
    }
    if (argument->count != 1 || argument->items[0].kind != RGM_BOOLEAN_ITEM) {
        rgm_refuse(binding, "%s must be TRUE or FALSE", name);
    }
    return argument->items[0].number == 1;
}

double rgm_number_argument(rgm_binding *binding, const char *name, double fallback)
{
    const rgm_call_argument *argument =
        isnan(fallback) ? rgm_required(binding, name) : rgm_given(binding, name);
    if (!argument) {
        return fallback;
    }
    if (argument->count != 1 || argument->items[0].kind != RGM_NUMBER_ITEM ||
        !isfinite(argument->items[0].number)) {
        rgm_refuse(binding, "%s must be one finite number", name);
        return fallback;
    }
    return argument->items[0].number;
}

const char *rgm_text_argument(rgm_binding *binding, const char *name, const char *fallback)
{
    const rgm_call_argument *argument =
        fallback ? rgm_given(binding, name) : rgm_required(binding, name);
    if (argument && (argument->count != 1 || !argument->items[0].text)) {
        rgm_refuse(binding, "%s must be one name", name);
        return "";
    }
    if (!argument) {
        return fallback ? fallback : "";
    }
    return argument->items[0].text;
}

uint32_t rgm_choice_argument(rgm_binding *binding, const char *name, const char *const *choices)
{
    const char *text = rgm_text_argument(binding, name, choices[0]);
    char known[RGM_MESSAGE_SIZE] = "";
    for (uint32_t i = 0; choices[i]; i++) {
        if (strcmp(text, choices[i]) == 0) {
            return i;
        }
        rgm_append_to_list(known, sizeof known, choices[i]);
    }
    rgm_refuse(binding, "%s is '%.80s'; it must be one of %s", name, text, known);
    return 0;
}

rgm_counts rgm_counts_argument(rgm_binding *binding, const char *name, uint64_t least,
                               uint64_t most)
{
    const rgm_call_argument *argument = rgm_required(binding, name);
    uint64_t *items = argument ? rgm_term_memory(binding, argument->count, sizeof *items) : NULL;
    if (!items) {
        return (rgm_counts){0};
    }
    for (size_t i = 0; i < argument->count; i++) {
        double number = argument->items[i].number;
        bool whole = argument->items[i].kind == RGM_NUMBER_ITEM && number == floor(number) &&
                     number >= (double)least;
        items[i] = whole && number < 0x1p64 ? (uint64_t)number : UINT64_MAX;
        if (!whole || items[i] > most) {
            char limit[2 * RGM_REAL_TEXT_SIZE] = "up";
            if (most < UINT32_MAX) {
                rgm_format(limit, sizeof limit, "to %" PRIu64, most);
            }
            rgm_refuse(binding, "%s must hold whole numbers from %" PRIu64 " %s", name, least,
                       limit);
            return (rgm_counts){0};
        }
    }
    return (rgm_counts){items, argument->count};
}

bool rgm_decay_arguments(rgm_binding *binding)
{
    const char *name = binding->term->type->name;
    bool fixed = rgm_flag_argument(binding, "fixed", false);
    binding->term->decay = rgm_number_argument(binding, "decay", fixed ? NAN : 0.5);
    const char *decay = RGM_NUMBER_TEXT(binding->term->decay);
    if (binding->term->decay < 0) {
        rgm_refuse(binding, "the decay is %s; it must be 0 or more", decay);
    }
    if (rgm_given(binding, "decay") && !rgm_given(binding, "fixed")) {
        rgm_refuse(binding,
                   "write %s(%s, fixed=TRUE) to hold the decay at %s, or %s(fixed=FALSE) to "
                   "estimate it",
                   name, decay, decay, name);
    }
    return !fixed;
}

uint64_t rgm_cutoff_argument(rgm_binding *binding, uint64_t most)
{
    rgm_counts cutoff = {0};
    if (rgm_given(binding, "cutoff")) {
        cutoff = rgm_counts_argument(binding, "cutoff", 1, UINT64_MAX);
    }
    if (cutoff.count > 1) {
        rgm_refuse(binding, "cutoff must be one number");
    }
    return rgm_max(1, rgm_min(most, cutoff.count ? cutoff.items[0] : DEFAULT_CUTOFF));
}

uint64_t rgm_mode_size(const rgm_binding *binding, uint8_t mode)
{
    uint64_t size = 0;
    for (uint64_t node = 0; node < binding->graph->n; node++) {
        size += binding->modes[node] == mode;
    }
    return size;
}

uint64_t rgm_dyad_count(const rgm_binding *binding)
{
    if (binding->modes) {
        return rgm_mode_size(binding, 0) * rgm_mode_size(binding, 1);
    }
    return rgm_pair_count(binding->graph->n, binding->graph->directed ? RGM_DIRECTED : 0);
}

rgm_status rgm_bind_one_value(rgm_binding *binding, rgm_term_measure *measure,
                              rgm_term_change *change)
{
    binding->term->measure = measure;
    binding->term->change = change;
    rgm_name_value(binding, "%s", binding->term->type->name);
    return binding->status;
}
