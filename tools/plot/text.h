/* Growing text, and users' names quoted for each language that the pictures are written in. */
#ifndef RGM_TOOLS_PLOT_TEXT_H
#define RGM_TOOLS_PLOT_TEXT_H

#include "../tool.h"

typedef struct {
    char *bytes; /* Ends with a zero byte, unless it is NULL. */
    size_t size;
    size_t capacity;
    bool failed; /* Memory ran out. It sticks, so one check before use is enough. */
} text;

void text_free(text *self);
#define TEXT(name) __attribute__((cleanup(text_free))) text name = {0}

void add_bytes(text *self, const char *bytes, size_t size);
TOOL_PRINTF void add(text *self, const char *format, ...);
void add_text(text *self, const text *other);
const char *string_of(const text *self); /* Never NULL. */

/* Adds all that can be read. False after a failed read, a lack of memory or Ctrl-C. */
bool add_to_end(text *self, int descriptor);

/* These show a name as it is, with U+FFFD for control characters and for bytes that are not UTF-8.
 * Past `longest` characters an ellipsis stands for the rest. The last two add their own quotes. */
void add_html(text *self, const char *name);
void add_dot_string(text *self, const char *name, size_t longest);
void add_gnuplot_string(text *self, const char *name, size_t longest);

/* One word of a shell command that gives back exactly these bytes, itself in printable UTF-8. */
void add_shell_word(text *self, const char *word);

/* Roughly the width of the first `longest` characters, in small letters. */
double name_width(const char *name, size_t longest);

/* A number for people: 0.0123, 45.6, 12,345, or a dash for NaN. Use as pretty(x).digits. */
typedef struct {
    char digits[32];
} pretty_number;
pretty_number pretty(double value);

#endif
