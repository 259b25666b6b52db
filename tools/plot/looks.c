#include "looks.h"

#include <math.h>
#include <string.h>

enum {
    COLOURS = 7,
    SHAPES = 4,
    /* Each level has its own pair of a colour and a shape. More could not be told apart. */
    MOST_LEVELS = 20,
    /* A number with more distinct values is a quantity, and gets a scale. */
    MOST_NUMBERED_LEVELS = 12,
    SCALE_STOPS = 5,
    SIZE_KEYS = 3,
    OTHER_COLOUR = 0xBBBBBB,
    MISSING_COLOUR = 0xFFFFFF
};

/* Okabe and Ito's colours, and stops of the scale viridis, whose lightness repeats its hue. */
static const uint32_t PALETTE[COLOURS] = {0x0072B2, 0xE69F00, 0x009E73, 0xCC79A7,
                                          0x56B4E9, 0xD55E00, 0xF0E442};
static const uint32_t SCALE[SCALE_STOPS] = {0x440154, 0x3B528B, 0x21918C, 0x5EC962, 0xFDE725};
static const char *const SHAPE_NAMES[SHAPES] = {"circle", "square", "triangle", "diamond"};

static const double KEY_RADIUS = 5.5;
static const double LEAST_RADIUS = 1.5;
static const double SIZE_RANGE = 1.7; /* The largest radius, over the largest plain one. */

typedef struct {
    double value;
    size_t spots;
} level;

/* An attribute's values at the spots that are shown. */
typedef struct {
    uint32_t of; /* RGM_OF_NODES or RGM_OF_EDGES. */
    const rgm_attribute *attribute;
    level *levels; /* The distinct values, in order. */
    size_t count;
    bool any_missing;
} column;

static void column_free(column *self)
{
    free(self->levels);
}

#define COLUMN(name, of) __attribute__((cleanup(column_free))) column name = {of}

void legend_free(legend *self)
{
    for (size_t i = 0; i < self->count; i++) {
        text_free(&self->keys[i].label);
    }
}

static text *add_key(legend *self, uint32_t colour, const char *shape, double radius)
{
    self->keys[self->count] = (legend_key){{colour, shape, radius}};
    return &self->keys[self->count++].label;
}

static void add_heading(legend *self, const char *name)
{
    add(add_key(self, 0, NULL, 0), "%s:", name);
    self->keys[self->count - 1].is_heading = true;
}

static double value_at(const column *self, const spot *one)
{
    const int64_t *integers = rgm_attribute_integers(self->attribute);
    if (integers) {
        return integers[one->node] == RGM_MISSING ? NAN : (double)integers[one->node];
    }
    double real = rgm_attribute_reals(self->attribute)[one->node];
    return isfinite(real) ? real : NAN;
}

static void add_value(const column *self, double value, text *label)
{
    switch (rgm_attribute_value_type(self->attribute)) {
    case RGM_ATTRIBUTE_CATEGORY:
        add(label, "%s", rgm_attribute_level(self->attribute, (int64_t)value));
        break;
    case RGM_ATTRIBUTE_BOOLEAN:
        add(label, value != 0 ? "TRUE" : "FALSE");
        break;
    default: /* A year has no comma. */
        add(label, value == round(value) && fabs(value) < 1e9 ? "%.0f" : "%.3g", value);
    }
}

static int compare_values(const void *one, const void *other)
{
    double a = ((const level *)one)->value;
    double b = ((const level *)other)->value;
    return (a > b) - (a < b);
}

static int compare_frequencies(const void *one, const void *other)
{
    size_t a = ((const level *)one)->spots;
    size_t b = ((const level *)other)->spots;
    return a != b ? (a < b) - (a > b) : compare_values(one, other);
}

static int read_column(invocation *call, const scene *shown, const char *name, column *self)
{
    TRY_LIBRARY(call,
                rgm_graph_attribute(call->context, shown->graph, self->of, name, &self->attribute));
    self->levels = calloc(shown->spot_count + 1, sizeof *self->levels);
    if (!self->levels) {
        return fail(call, "out of memory");
    }
    size_t known = 0;
    for (size_t i = 0; i < shown->spot_count; i++) {
        self->levels[known] = (level){value_at(self, &shown->spots[i]), 1};
        known += isnan(self->levels[known].value) ? 0U : 1U;
    }
    self->any_missing = known < shown->spot_count;
    qsort(self->levels, known, sizeof *self->levels, compare_values);
    for (size_t i = 0; i < known; i++) {
        if (i > 0 && self->levels[i].value == self->levels[self->count - 1].value) {
            self->levels[self->count - 1].spots++;
        } else {
            self->levels[self->count++] = self->levels[i];
        }
    }
    return 0;
}

/* Edges that were listed with several signs are `mixed`. That level goes last, so that the signs
 * themselves get the first two colours, which differ the most. */
static void put_mixed_last(column *values, size_t named)
{
    bool has_text = rgm_attribute_value_type(values->attribute) == RGM_ATTRIBUTE_CATEGORY;
    for (size_t i = 0; values->of == RGM_OF_EDGES && has_text && i + 1 < named; i++) {
        level one = values->levels[i];
        if (strcmp(rgm_attribute_level(values->attribute, (int64_t)one.value), "mixed") == 0) {
            values->levels[i] = values->levels[i + 1];
            values->levels[i + 1] = one;
        }
    }
}

/* The index of `value` among the first `named` levels, or `named` if it is not there. */
static size_t place_of(const column *values, size_t named, double value)
{
    size_t place = 0;
    while (place < named && values->levels[place].value != value) {
        place++;
    }
    return place;
}

/* In a two-mode graph the shapes stand for the modes, which leaves the levels only the colours. */
static void colour_levels(column *values, scene *shown, legend *keys)
{
    size_t shapes = values->of == RGM_OF_EDGES || rgm_graph_modes(shown->graph) ? 1 : SHAPES;
    size_t most = shapes == 1 ? COLOURS : MOST_LEVELS;
    size_t named = values->count < most ? values->count : most;
    qsort(values->levels, values->count, sizeof *values->levels, compare_frequencies);
    qsort(values->levels, named, sizeof *values->levels, compare_values);
    put_mixed_last(values, named);
    for (size_t i = 0; i < named; i++) {
        add_value(values, values->levels[i].value,
                  add_key(keys, PALETTE[i % COLOURS], SHAPE_NAMES[i % shapes], KEY_RADIUS));
    }
    if (named < values->count) {
        add(add_key(keys, OTHER_COLOUR, SHAPE_NAMES[0], KEY_RADIUS), "%zu more",
            values->count - named);
    }
    for (spot *one = shown->spots; one < shown->spots + shown->spot_count; one++) {
        double value = value_at(values, one);
        if (!isnan(value)) {
            size_t i = place_of(values, named, value);
            one->mark.colour = i < named ? PALETTE[i % COLOURS] : OTHER_COLOUR;
            one->mark.shape = SHAPE_NAMES[i < named ? i % shapes : 0];
        }
    }
}

static uint32_t colour_on_scale(double share)
{
    double position = share * (SCALE_STOPS - 1);
    size_t below = (size_t)fmin(position, SCALE_STOPS - 2);
    double upper = position - (double)below;
    uint32_t colour = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        double channel =
            (1 - upper) * (SCALE[below] >> shift & 255) + upper * (SCALE[below + 1] >> shift & 255);
        colour |= (uint32_t)lround(channel) << shift;
    }
    return colour;
}

static void colour_by_scale(const column *values, scene *shown, legend *keys)
{
    double least = values->levels[0].value;
    double half_range = values->levels[values->count - 1].value / 2 - least / 2;
    for (size_t stop = 0; stop < SCALE_STOPS; stop++) {
        double half_step = half_range / (SCALE_STOPS - 1) * (double)stop;
        add_value(values, least + half_step + half_step,
                  add_key(keys, SCALE[stop], SHAPE_NAMES[0], KEY_RADIUS));
    }
    for (spot *one = shown->spots; one < shown->spots + shown->spot_count; one++) {
        double value = value_at(values, one);
        if (!isnan(value)) {
            one->mark.colour = colour_on_scale((value / 2 - least / 2) / half_range);
        }
    }
}

static int colour_by(invocation *call, uint32_t of, const char *name, bool by_level, scene *shown,
                     legend *keys)
{
    COLUMN(values, of);
    TRY(read_column(call, shown, name, &values));
    for (size_t i = 0; i < shown->spot_count; i++) {
        shown->spots[i].mark.colour = MISSING_COLOUR;
    }
    add_heading(keys, name);
    if (by_level || rgm_attribute_value_type(values.attribute) == RGM_ATTRIBUTE_CATEGORY ||
        values.count <= MOST_NUMBERED_LEVELS) {
        colour_levels(&values, shown, keys);
    } else {
        colour_by_scale(&values, shown, keys);
    }
    if (values.any_missing) {
        add(add_key(keys, MISSING_COLOUR, SHAPE_NAMES[0], KEY_RADIUS), "missing");
    }
    return 0;
}

int colour_edges(invocation *call, const char *name, scene *edges, legend *keys)
{
    size_t first = keys->count;
    TRY(colour_by(call, RGM_OF_EDGES, name, false, edges, keys));
    /* A white line would not show. */
    for (size_t i = first; i < keys->count; i++) {
        marker *mark = &keys->keys[i].mark;
        *mark = (marker){mark->colour == MISSING_COLOUR ? 0 : mark->colour, LINE_SHAPE, KEY_RADIUS};
    }
    for (spot *one = edges->spots; one < edges->spots + edges->spot_count; one++) {
        one->mark.colour = one->mark.colour == MISSING_COLOUR ? 0 : one->mark.colour;
    }
    return 0;
}

/* A marker's area grows in step with the value, from the least one that is shown. */
static double radius_for(const column *values, double value, double largest)
{
    double least = values->levels[0].value;
    double half_range = values->levels[values->count - 1].value / 2 - least / 2;
    double share = half_range > 0 ? (value / 2 - least / 2) / half_range : 0.25;
    double smallest = fmax(LEAST_RADIUS, largest / 5);
    return sqrt(share * largest * largest + (1 - share) * smallest * smallest);
}

static int size_by(invocation *call, const char *name, scene *shown, legend *keys)
{
    COLUMN(values, RGM_OF_NODES);
    TRY(read_column(call, shown, name, &values));
    if (rgm_attribute_value_type(values.attribute) == RGM_ATTRIBUTE_CATEGORY) {
        return fail(call, "--size needs numbers, but '%s' is a category; --color can show it",
                    name);
    }
    double largest = 0;
    for (size_t i = 0; i < shown->spot_count; i++) {
        largest = fmax(largest, SIZE_RANGE * shown->spots[i].mark.radius);
    }
    for (spot *one = shown->spots; one < shown->spots + shown->spot_count; one++) {
        double value = value_at(&values, one);
        one->mark.radius = isnan(value) ? LEAST_RADIUS / 2 : radius_for(&values, value, largest);
    }
    add_heading(keys, name);
    size_t count = values.count < SIZE_KEYS ? values.count : SIZE_KEYS;
    for (size_t i = 0; i < count; i++) {
        double value = values.levels[i > 0 ? (values.count - 1) * i / (count - 1) : 0].value;
        add_value(&values, value,
                  add_key(keys, OTHER_COLOUR, SHAPE_NAMES[0], radius_for(&values, value, largest)));
    }
    if (values.any_missing) {
        add(add_key(keys, OTHER_COLOUR, SHAPE_NAMES[0], LEAST_RADIUS / 2), "missing");
    }
    return 0;
}

static void show_modes(const uint8_t *modes, bool with_colour, scene *shown, legend *keys)
{
    for (spot *one = shown->spots; one < shown->spots + shown->spot_count; one++) {
        one->mark.shape = SHAPE_NAMES[modes[one->node]];
        one->mark.colour = with_colour ? PALETTE[modes[one->node]] : one->mark.colour;
    }
    add_heading(keys, "mode");
    for (size_t mode = 0; mode < 2; mode++) {
        add(add_key(keys, with_colour ? PALETTE[mode] : OTHER_COLOUR, SHAPE_NAMES[mode],
                    KEY_RADIUS),
            mode ? "second" : "first");
    }
}

int choose_looks(invocation *call, const network_style *style, scene *shown, legend *self)
{
    for (spot *one = shown->spots; one < shown->spots + shown->spot_count; one++) {
        one->mark = (marker){PALETTE[0], SHAPE_NAMES[0], one->mark.radius};
    }
    if (style->colour) {
        bool by_block = style->blocks && strcmp(style->blocks, style->colour) == 0;
        TRY(colour_by(call, RGM_OF_NODES, style->colour, by_block, shown, self));
    }
    if (style->size) {
        TRY(size_by(call, style->size, shown, self));
    }
    if (rgm_graph_modes(shown->graph)) {
        show_modes(rgm_graph_modes(shown->graph), !style->colour, shown, self);
    }
    return 0;
}
