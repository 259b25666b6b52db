/* Tidies the SVG of gnuplot and Graphviz. Both escape every '<' in text, so each one that is left
 * opens a tag, and only tags are changed. */
#include "picture.h"

#include <string.h>

static bool starts_with(const char *at, const char *start)
{
    return strncmp(at, start, strlen(start)) == 0;
}

static const char *after(const char *at, const char *end)
{
    const char *found = strstr(at, end);
    return found ? found + strlen(end) : at + strlen(at);
}

/* The end of the element at `at` if a reader has no use for it, or else NULL. Titles would show
 * the programs' own names for things as tooltips. */
static const char *skip_unwanted(const char *at)
{
    static const char *const unwanted[][2] = {
        {"<!--", "-->"}, {"<title>", "</title>"}, {"<desc>", "</desc>"}};
    for (size_t i = 0; i < sizeof unwanted / sizeof *unwanted; i++) {
        if (starts_with(at, unwanted[i][0])) {
            return after(at, unwanted[i][1]);
        }
    }
    return NULL;
}

static size_t size_before_id(const char *at)
{
    static const char *const marks[] = {" id=\"", " id='", "href=\"#", "href='#", "url(#"};
    for (size_t i = 0; i < sizeof marks / sizeof *marks; i++) {
        if (starts_with(at, marks[i])) {
            return strlen(marks[i]);
        }
    }
    return 0;
}

static void add_tag(text *self, const char *at, const char *end, const char *prefix)
{
    while (at < end) {
        size_t blanks = strspn(at, " \t\n");
        size_t mark = size_before_id(at);
        if (mark > 0) {
            add(self, "%.*s%s", (int)mark, at, prefix);
        } else {
            add_bytes(self, blanks ? " " : at, 1);
        }
        at += mark ? mark : blanks ? blanks : 1;
    }
}

/* Arial is not everywhere, and a browser's fallback has serifs. */
static void add_fonts(text *self, const char *at, const char *end, const char *prefix)
{
    static const char font[] = "font-family=\"Arial";
    const char *found = rgm_find_bytes(at, (size_t)(end - at), font, strlen(font));
    if (found && found[strlen(font)] == '"') {
        add_tag(self, at, found + strlen(font), prefix);
        add(self, ",Helvetica,sans-serif");
        at = found + strlen(font);
    }
    add_tag(self, at, end, prefix);
}

void add_tidy_svg(text *self, const char *svg, const char *prefix, const char *description)
{
    const char *at = after(svg, "<svg");
    add(self, "<svg");
    if (description) {
        add(self, " role=\"img\" aria-label=\"");
        add_html(self, description);
        add(self, "\"");
    }
    while (*at) {
        const char *end = skip_unwanted(at);
        if (!end) {
            end = after(at, ">");
            add_fonts(self, at, end, prefix);
        }
        size_t between = strcspn(end, "<");
        if (between > strspn(end, " \t\n")) {
            add_bytes(self, end, between);
        } else if (starts_with(at, "</g>") || starts_with(at, "</svg>")) {
            add(self, "\n");
        }
        at = end + between;
    }
}
