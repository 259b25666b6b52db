/* What a census counts. A kind is immutable, so one serves a graph, its null's samples and many
 * threads. */
#ifndef RGM_MOTIF_KIND_H
#define RGM_MOTIF_KIND_H

#include "motif/catalogue.h"
#include "motif/class_table.h"
#include "motif/palette.h"

enum {
    RGM_MOST_CLASS_NAMES = 24,
    RGM_FEED_FORWARD_LOOP = 38
};

/* Chances are compared with 52 random bits, and so are right to four digits. */
static const double RGM_LEAST_FRACTION = 1e-12;

typedef struct {
    size_t count;
    uint64_t ids[RGM_MOST_CLASS_NAMES];
    const char *names[RGM_MOST_CLASS_NAMES];
} rgm_class_names;

/* A zeroed struct is safe to clear. */
typedef struct {
    const rgm_graph *graph; /* The caller's, or the palette's form of it. */
    rgm_shape_format format;
    rgm_palette palette;
    uint64_t flags;
    double fraction;   /* 1 for an exact count. */
    bool shows_errors; /* A fraction was given, even if it is 1. */
    rgm_class_names names;

    /* Set by rgm_list_classes(). */
    rgm_catalogue *catalogue; /* NULL unless a catalogue covers these classes. */
    rgm_class *listed;        /* Those that a census has even if they do not occur, in order. */
    size_t listed_count;
    bool is_closed; /* Every class that can occur is listed. */
    rgm_pool memory;
} rgm_census_kind;

#define RGM_CENSUS_KIND(name) __attribute__((cleanup(rgm_kind_clear))) rgm_census_kind name = {0}

void rgm_kind_clear(rgm_census_kind *kind);

/* Checks a caller's `size` and `options`, which may be NULL. */
rgm_status rgm_read_kind(rgm_context *context, const rgm_graph *graph, uint32_t size,
                         const rgm_census_options *options, rgm_census_kind *kind);

/* Readies a kind for censuses, and refuses what they cannot count. */
rgm_status rgm_list_classes(rgm_context *context, rgm_census_kind *kind);

static inline bool rgm_has_colors(const rgm_census_kind *kind)
{
    return kind->palette.nodes.attribute || kind->palette.edges.attribute;
}

static inline bool rgm_has_colors_or_modes(const rgm_census_kind *kind)
{
    return rgm_has_colors(kind) || kind->palette.modes;
}

static inline bool rgm_has_signed_loops(const rgm_census_kind *kind)
{
    bool any = false;
    for (uint32_t i = 0; i < kind->palette.edges.count; i++) {
        any |= kind->palette.signs[i] != 0;
    }
    return any && kind->format.directed && kind->format.size == 3;
}

/* two_mode.c. The undirected classes with modes and no other colours. */
enum {
    RGM_LISTED_TWO_MODE_SIZE = 6
};

rgm_status rgm_add_two_mode_classes(rgm_context *context, rgm_shape_format format,
                                    rgm_class_table *classes);

/* Adds the count of each listed class, for up to five nodes. */
rgm_status rgm_count_two_mode(rgm_context *context, const rgm_census_kind *kind,
                              const rgm_graph *graph, rgm_class_table *classes);

#endif
