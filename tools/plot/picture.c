/* What all pictures have in common: their style, their rendering and their file. */
#include "picture.h"

#include "../files.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

void picture_free(picture *self)
{
    text_free(&self->image);
    text_free(&self->caption);
}

void start_chart(const picture *self, int height, text *script)
{
    add(script, "set encoding utf8\n");
    if (self->png) {
        /* Cairo's sizes are points at 96 to the inch, and SVG's are pixels. */
        add(script, "set terminal pngcairo size %d,%d font 'Arial,%d' fontscale %g linewidth %d",
            PNG_SCALE * PICTURE_WIDTH, PNG_SCALE * height, FONT_SIZE, PNG_SCALE * 0.75, PNG_SCALE);
    } else {
        add(script, "set terminal svg size %d,%d font 'Arial,%d'", PICTURE_WIDTH, height,
            FONT_SIZE);
    }
    add(script,
        " noenhanced background 'white'\n"
        "dot = %g\n"
        "set border 3 linecolor '" GREY "'\n"
        "set tics nomirror out scale 0.6 textcolor '" INK "'\n"
        "set grid ytics linetype 1 linecolor '#E6E6E6'\n"
        "set xtics offset 0,%g\nset xlabel offset 0,%g\n"
        "set bmargin at screen %g\n"
        "set key at screen 0.5, screen %g center bottom Left reverse samplen 1.5\n"
        "set style fill solid noborder\n",
        self->png ? 1.8 : 0.6, self->png ? 0.1 : 0.3, self->png ? 0.3 : 0.9,
        (double)FOOT_HEIGHT / height, 4.0 / height);
}

void add_chart_title(const picture *self, text *script)
{
    if (self->title) {
        add(script, "set label 1 ");
        add_gnuplot_string(script, self->title, LONGEST_TITLE);
        add(script, " at screen 0.5, screen 1 center offset 0,-0.9\n");
    }
    add(script, "set tmargin %g\n", self->title ? 2.2 : 0.8);
}

void set_margins(text *script, double left, double right, double bottom, double top)
{
    add(script,
        "set lmargin at screen %g\nset rmargin at screen %g\n"
        "set bmargin at screen %g\nset tmargin at screen %g\n",
        left, right, bottom, top);
}

void add_position(text *script, const char *word, double x, double y, int height)
{
    add(script, " %s screen %.5f,%.5f", word, x / PICTURE_WIDTH, y / height);
}

double tic_step(double range, double most_tics)
{
    double least = range / most_tics;
    double unit = pow(10, floor(log10(least)));
    return unit * (least <= unit ? 1 : least <= 2 * unit ? 2 : least <= 5 * unit ? 5 : 10);
}

/* A program that is cut short may still exit with success. */
static bool is_complete(const text *image, bool png)
{
    static const char png_end[] = "IEND\xAE\x42\x60\x82";
    size_t size = sizeof png_end - 1;
    if (png) {
        return image->size > size && !memcmp(image->bytes + image->size - size, png_end, size);
    }
    return strstr(string_of(image), "<svg") && strstr(string_of(image), "</svg>");
}

static int keep_image(const invocation *call, const text *made, picture *self)
{
    if (!is_complete(made, self->png)) {
        return fail(call, "the drawing program gave an incomplete picture");
    }
    if (self->png) {
        add_text(&self->image, made);
    } else {
        add_tidy_svg(&self->image, made->bytes, "", NULL);
    }
    return self->image.failed || self->caption.failed ? fail(call, "out of memory") : 0;
}

int finish_chart(const invocation *call, const text *script, picture *self)
{
    TEXT(made);
    /* -d skips the user's start-up files, which could change the terminal or the output. */
    TRY(run_program(call, GNUPLOT, "-d", NULL, script, &made));
    return keep_image(call, &made, self);
}

int finish_drawing(const invocation *call, const text *dot, picture *self)
{
    TEXT(made);
    TRY(run_program(call, GRAPHVIZ, "-n2", self->png ? "-Tpng" : "-Tsvg", dot, &made));
    return keep_image(call, &made, self);
}

int save_text(invocation *call, rgm_file *file, const text *content)
{
    if (content->failed) {
        return fail(call, "out of memory");
    }
    rgm_file_write(file, string_of(content), content->size);
    return was_interrupted() ? fail(call, "interrupted") : commit_file(call, file, RGM_OK);
}

const char *short_file_name(const char *path)
{
    return strcmp(path, "-") == 0 ? "standard input" : path + rgm_system_folder_length(path);
}

const char *node_label(const rgm_graph *graph, rgm_node node, pretty_number *number)
{
    const char *name = rgm_graph_node_name(graph, node);
    bool from_one = rgm_graph_numbering(graph) & RGM_NUMBERED_FROM_ONE;
    snprintf(number->digits, sizeof number->digits, "%" PRIu64, (uint64_t)node + from_one);
    return name ? name : number->digits;
}

void add_null_words(text *self, const rgm_result *test)
{
    static const char *const words[][2] = {
        {"degrees", "the same degrees"},
        {"mutual", "the same degrees and mutual pairs"},
        {"triads", "the same degrees and triads"},
        {"connected", "the same degrees, connected"},
        {"loops", "the same degrees, self-loops allowed"},
        {"edges", "as many edges"},
        {"dyads", "as many mutual and one-way pairs"},
        {"joint-degrees", "the same joint degrees"},
        {"permute", "the nodes relabelled"},
        {"weights", "the same edges, weights shuffled"},
        {"degrees,weights", "the same degrees and weights"},
        {"mutual,weights", "the same degrees, mutual pairs, weights"},
        {"strengths", "the same edges and strengths"},
        {"counts", "the same totals"}};
    const char *null = rgm_result_text(test, NULL, "null", 0);
    for (size_t i = 0; i < sizeof words / sizeof *words; i++) {
        if (strcmp(null, words[i][0]) == 0) {
            add(self, "%s", words[i][1]);
            return;
        }
    }
    add(self, "the %.*s null", (int)(strchr(null, '=') ? strcspn(null, " ") : strlen(null)), null);
}
