#include "text.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define REPLACEMENT "\xEF\xBF\xBD"
#define ELLIPSIS "\xE2\x80\xA6"
#define WORD_JOINER "\xE2\x81\xA0"

enum {
    WAIT_MILLISECONDS = 50,
    CHUNK_SIZE = 16384
};

void text_free(text *self)
{
    free(self->bytes);
    *self = (text){0};
}

static bool make_room(text *self, size_t size)
{
    if (!self->failed && self->size + size >= self->capacity) {
        size_t capacity = 2 * (self->size + size) + 1;
        char *bytes = realloc(self->bytes, capacity);
        self->failed = !bytes;
        if (bytes) {
            self->bytes = bytes;
            self->capacity = capacity;
        }
    }
    return !self->failed && self->bytes;
}

void add_bytes(text *self, const char *bytes, size_t size)
{
    if (make_room(self, size)) {
        memcpy(self->bytes + self->size, bytes, size);
        self->size += size;
        self->bytes[self->size] = '\0';
    }
}

void add(text *self, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *made;
    int size = vasprintf(&made, format, arguments);
    va_end(arguments);
    if (size < 0) {
        self->failed = true;
        return;
    }
    add_bytes(self, made, (size_t)size);
    free(made);
}

void add_text(text *self, const text *other)
{
    add_bytes(self, string_of(other), other->size);
    self->failed |= other->failed;
}

/* The timeout covers a signal that arrives just before the wait. */
bool add_to_end(text *self, int descriptor)
{
    while (!was_interrupted() && !self->failed) {
        if (!rgm_system_wait(descriptor, false, WAIT_MILLISECONDS)) {
            continue;
        }
        char chunk[CHUNK_SIZE];
        ssize_t size = rgm_system_read(descriptor, chunk, sizeof chunk);
        if (size <= 0) {
            return size == 0;
        }
        add_bytes(self, chunk, (size_t)size);
    }
    return false;
}

const char *string_of(const text *self)
{
    return self->bytes ? self->bytes : "";
}

/* The bytes in the UTF-8 character at `at`, or 0 unless it is one that XML allows and that shows.
 */
static size_t printable_size(const char *at)
{
    static const uint32_t least[] = {0, ' ', 0xA0, 0x800, 0x10000};
    unsigned char first = (unsigned char)*at;
    size_t size = first < 0x80 ? 1 : first < 0xC0 ? 0 : first < 0xE0 ? 2 : first < 0xF0 ? 3 : 4;
    uint32_t code = size == 1 ? first : first & (0xFFU >> size);
    for (size_t i = 1; i < size; i++) {
        if (((unsigned char)at[i] & 0xC0) != 0x80) {
            return 0;
        }
        code = code << 6 | ((unsigned char)at[i] & 0x3FU);
    }
    bool surrogate = code >= 0xD800 && code < 0xE000;
    bool reserved = code == 0x7F || (code & 0xFFFE) == 0xFFFE || code > 0x10FFFF;
    return code < least[size] || surrogate || reserved ? 0 : size;
}

/* `escapes` has the spelling of each ASCII character that needs one. */
static void add_escaped(text *self, const char *name, size_t longest,
                        const char *const escapes[static 128])
{
    for (size_t shown = 1; *name; shown++) {
        size_t size = printable_size(name);
        const char *next = name + (size ? size : 1);
        if (shown == longest && *next) {
            add(self, ELLIPSIS);
            return;
        }
        const char *spelling = size == 0   ? REPLACEMENT
                               : size == 1 ? escapes[(unsigned char)*name]
                                           : NULL;
        add_bytes(self, spelling ? spelling : name, spelling ? strlen(spelling) : size);
        name = next;
    }
}

void add_html(text *self, const char *name)
{
    static const char *const escapes[128] = {
        ['&'] = "&amp;", ['<'] = "&lt;", ['>'] = "&gt;", ['"'] = "&quot;"};
    add_escaped(self, name, SIZE_MAX, escapes);
}

/* In a label, Graphviz expands both backslash escapes such as \N and HTML entities. */
void add_dot_string(text *self, const char *name, size_t longest)
{
    static const char *const escapes[128] = {['&'] = "&amp;", ['"'] = "\\\"", ['\\'] = "\\\\"};
    add(self, "\"");
    add_escaped(self, name, longest, escapes);
    add(self, "\"");
}

/* gnuplot runs backquotes and expands @macros before it reads octal escapes, so every byte goes as
 * one. Its SVG terminal leaves "&#x" and "]]>" unescaped, and version 6 takes "\U+0001" for a
 * character: an invisible joiner parts them. */
void add_gnuplot_string(text *self, const char *name, size_t longest)
{
    static const char *const escapes[128] = {0};
    text shown = {0};
    add_escaped(&shown, name, longest, escapes);
    self->failed |= shown.failed;
    add(self, "\"");
    for (const char *at = string_of(&shown); *at; at++) {
        add(self, "\\%03o", (unsigned char)*at);
        if (strncmp(at, "&#", 2) == 0 || strncmp(at, "]>", 2) == 0 || strncmp(at, "\\U", 2) == 0) {
            add(self, WORD_JOINER);
        }
    }
    text_free(&shown);
    add(self, "\"");
}

void add_shell_word(text *self, const char *word)
{
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
                                "0123456789_-+=.,/:@";
    if (*word && word[strspn(word, plain)] == '\0') {
        add(self, "%s", word);
        return;
    }
    add(self, "'");
    while (*word) {
        size_t size = printable_size(word);
        if (size == 0) {
            add(self, "'$'\\%03o''", (unsigned char)*word);
        } else if (*word == '\'') {
            add(self, "'\\''");
        } else {
            add_bytes(self, word, size);
        }
        word += size ? size : 1;
    }
    add(self, "'");
}

double name_width(const char *name, size_t longest)
{
    double width = 0;
    for (size_t shown = 0; *name && shown < longest; shown++) {
        size_t size = printable_size(name);
        bool capital = *name >= 'A' && *name <= 'Z';
        width += size > 2 || strchr("MWmw@%", *name) ? 1.7 : capital || size != 1 ? 1.25 : 1;
        name += size ? size : 1;
    }
    return width;
}

pretty_number pretty(double value)
{
    pretty_number made = {"\xE2\x80\x93"};
    if (isnan(value)) {
        return made;
    }
    if (fabs(value) < 999.5 || fabs(value) >= 1e15) {
        snprintf(made.digits, sizeof made.digits, "%.3g", value == 0 ? 0 : value);
        return made;
    }
    char plain[sizeof made.digits];
    int size = snprintf(plain, sizeof plain, "%.0f", fabs(value));
    char *at = made.digits;
    if (value < 0) {
        *at++ = '-';
    }
    for (int i = 0; i < size; i++) {
        if (i > 0 && (size - i) % 3 == 0) {
            *at++ = ',';
        }
        *at++ = plain[i];
    }
    *at = '\0';
    return made;
}
