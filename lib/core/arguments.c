#include "core/arguments.h"

#include "core/text.h"

#include <string.h>

enum {
    /* No release will have a larger struct, so a larger size is an uninitialised field. */
    LARGEST_OPTIONS = 4096
};

rgm_status rgm_read_options(rgm_context *context, const void *given, void *options, size_t size)
{
    memset(options, 0, size);
    if (!given) {
        return RGM_OK;
    }
    size_t given_size;
    memcpy(&given_size, given, sizeof given_size);
    /* Every struct's size is a multiple of a word. Any other size might cut a pointer in half. */
    if (given_size < sizeof given_size || given_size > LARGEST_OPTIONS ||
        given_size % sizeof given_size != 0) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "options.size is %zu; it must be the size of the struct, %zu", given_size,
                        size);
    }
    for (size_t i = size; i < given_size; i++) {
        if (((const char *)given)[i] != 0) {
            return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                            "options sets a field at byte %zu, which librgm %s does not have", i,
                            rgm_version());
        }
    }
    memcpy(options, given, rgm_min(size, given_size));
    return RGM_OK;
}

rgm_status rgm_check_bits(rgm_context *context, const char *name, uint64_t bits, uint64_t known)
{
    if (bits & ~known) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "%s is 0x%" PRIx64 "; it may hold only the bits 0x%" PRIx64, name, bits,
                        known);
    }
    return RGM_OK;
}

const char *rgm_flag_word(uint32_t bit)
{
    static const char *const words[] = {"directed",    "loops",       "multi",
                                        "keep-mutual", "keep-triads", "keep-connected"};
    return bit < RGM_COUNT_OF(words) ? words[bit] : NULL;
}

rgm_status rgm_check_graph_flags(rgm_context *context, const char *subject, uint32_t flags,
                                 uint32_t defined)
{
    uint32_t undefined = flags & ~defined;
    const char *word = undefined ? rgm_flag_word((uint32_t)__builtin_ctz(undefined)) : NULL;
    if (word) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT, "%s does not define the flag '%s'", subject,
                        word);
    }
    return rgm_check_bits(context, "flags", flags, defined);
}

rgm_status rgm_check_node_count(rgm_context *context, uint64_t n)
{
    if (n > UINT32_MAX) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "n is %" PRIu64 "; a graph has from 0 to %" PRIu32 " nodes", n, UINT32_MAX);
    }
    return RGM_OK;
}

rgm_status rgm_check_probability(rgm_context *context, const char *name, double p)
{
    if (!(p >= 0 && p <= 1)) {
        char text[RGM_REAL_TEXT_SIZE];
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT, "%s is %s; it must be from 0 to 1", name,
                        rgm_format_real(text, p));
    }
    return RGM_OK;
}

int rgm_integer_from_text(const char *text, size_t size, uint64_t *value)
{
    if (!text || !value || !rgm_parse_integer(text, size, value)) {
        return 0;
    }
    size_t digits = 0;
    while (digits < size && text[digits] >= '0' && text[digits] <= '9') {
        digits++;
    }
    /* Beyond 2^53 the other forms pass through a double, which rounds them. */
    return digits == size || *value <= UINT64_C(1) << 53;
}
