/* Draws markers, and a legend of them in rows under a network. */
#include "looks.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum {
    LONGEST_KEY = 24, /* Characters. */
    MARGIN = 8,
    SPACE = 12
};

void add_marker(text *dot, const char *prefix, size_t index, double x, double y, marker mark)
{
    /* Each shape is scaled to about the circle's area. */
    double scale = strcmp(mark.shape, "circle") == 0   ? 1
                   : strcmp(mark.shape, "square") == 0 ? 0.89
                                                       : 1.25;
    double inches = 2 * scale * mark.radius / POINTS_PER_INCH;
    add(dot,
        "%s%zu [pos=\"%.1f,%.1f\" width=%.3f height=%.3f shape=%s label=\"\" style=filled "
        "penwidth=0.5 color=\"" GREY "\" fillcolor=\"#%06" PRIX32 "\"]\n",
        prefix, index, x, y, inches, strcmp(mark.shape, LINE_SHAPE) == 0 ? inches / 4 : inches,
        mark.shape, mark.colour);
}

void add_words(text *dot, const char *prefix, size_t index, double x, double y, const char *words,
               size_t longest)
{
    add(dot, "%s%zu [pos=\"%.1f,%.1f\" shape=none style=\"\" width=%.3f height=%.3f label=", prefix,
        index, x, y, LETTER_WIDTH * name_width(words, longest) / POINTS_PER_INCH,
        (double)LINE_HEIGHT / POINTS_PER_INCH);
    add_dot_string(dot, words, longest);
    add(dot, "]\n");
}

void add_legend(const legend *self, double top, text *dot)
{
    double x = MARGIN;
    double y = top + LINE_HEIGHT / 2.0;
    for (size_t i = 0; i < self->count; i++) {
        const legend_key *key = &self->keys[i];
        double mark_width = key->is_heading ? 0 : 2.5 * key->mark.radius + 4;
        double label_width = LETTER_WIDTH * name_width(string_of(&key->label), LONGEST_KEY);
        if (key->is_heading || x + mark_width + label_width > PICTURE_WIDTH - MARGIN) {
            x = key->is_heading ? MARGIN : MARGIN + SPACE;
            y -= LINE_HEIGHT;
        }
        if (!key->is_heading) {
            add_marker(dot, "key", i, x + 1.25 * key->mark.radius, y, key->mark);
        }
        add_words(dot, "meaning", i, x + mark_width + label_width / 2, y, string_of(&key->label),
                  LONGEST_KEY);
        dot->failed |= key->label.failed;
        x += mark_width + label_width + SPACE;
    }
}
