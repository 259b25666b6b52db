/* Places a scene's nodes: on a ring, by block, or by Graphviz, which sees only their numbers. */
#include "scene.h"

#include <math.h>
#include <string.h>

enum {
    /* neato's stress layout is the neater, and takes quadratic time. */
    MOST_NODES_FOR_STRESS = 500,
    FEWEST_RING_NODES = 8,
    MOST_RING_NODES = 200,
    PARTING_ROUNDS = 300
};

static const double MARGIN = 4;
static const double GAP = 4;
/* How far one axis may be stretched beyond the other, to fill the square. */
static const double MOST_STRETCH = 1.5;

static size_t steps_apart(const scene *self, const tie *joined)
{
    size_t steps = joined->high - joined->low;
    return steps < self->spot_count - steps ? steps : self->spot_count - steps;
}

/* Whether the edge is missing from the ring lattice that has as many edges as the scene. */
bool is_shortcut(const scene *self, const tie *joined)
{
    return (double)steps_apart(self, joined) >
           fmax(1, round((double)self->tie_count / (double)self->spot_count));
}

bool looks_like_ring(const scene *self)
{
    size_t around = 0;
    size_t shortcuts = 0;
    for (size_t i = 0; i < self->tie_count; i++) {
        around += steps_apart(self, &self->ties[i]) == 1;
        shortcuts += is_shortcut(self, &self->ties[i]);
    }
    return self->spot_count >= FEWEST_RING_NODES && self->spot_count <= MOST_RING_NODES &&
           3 * around >= 2 * self->spot_count && 3 * shortcuts <= self->tie_count;
}

static void place_on_ring(scene *self)
{
    for (size_t i = 0; i < self->spot_count; i++) {
        double angle = 2 * M_PI * (double)i / (double)self->spot_count;
        self->spots[i].x = sin(angle);
        self->spots[i].y = cos(angle);
    }
}

static int place_by_forces(const invocation *call, scene *self)
{
    bool stress = self->spot_count <= MOST_NODES_FOR_STRESS;
    TEXT(dot);
    add(&dot, "graph { start=1; overlap=true; packmode=\"graph\"; node [shape=point]\n");
    for (size_t i = 0; i < self->spot_count; i++) {
        add(&dot, "%zu\n", i);
        /* sfdp gives each component a scale of its own, so an unseen node joins them. */
        if (!stress && self->spots[i].leads) {
            add(&dot, "%zu--%zu\n", i, self->spot_count);
            self->tethers++;
        }
    }
    for (size_t i = 0; i < self->tie_count; i++) {
        add(&dot, "%zu--%zu\n", self->ties[i].low, self->ties[i].high);
    }
    add(&dot, "}\n");
    TEXT(plain);
    TRY(run_program(call, GRAPHVIZ, stress ? "-Kneato" : "-Ksfdp", "-Tplain", &dot, &plain));
    static const char mark[] = "\nnode ";
    size_t placed = 0;
    for (char *at = plain.bytes; at && (at = strstr(at, mark));) {
        size_t i = strtoul(at + strlen(mark), &at, 10);
        if (i < self->spot_count) {
            self->spots[i].x = strtod(at, &at);
            self->spots[i].y = strtod(at, &at);
            placed += isfinite(self->spots[i].x + self->spots[i].y) != 0;
        }
    }
    return placed == self->spot_count ? 0 : fail(call, "Graphviz did not place every node");
}

static double within_picture(double at, double half_size)
{
    return fmin(fmax(at, half_size + MARGIN), PICTURE_WIDTH - half_size - MARGIN);
}

static double stretch(double at, double low, double high, double span, double half_size)
{
    double room = PICTURE_WIDTH - 2 * (half_size + MARGIN);
    return PICTURE_WIDTH / 2.0 + (span > 0 ? room * (at - (low + high) / 2) / span : 0);
}

static void fill_picture(scene *self)
{
    spot low = {.x = self->ring ? -1 : INFINITY, .y = self->ring ? -1 : INFINITY};
    spot high = {.x = -low.x, .y = -low.y};
    for (size_t i = 0; i < self->spot_count; i++) {
        const spot *one = &self->spots[i];
        low.x = fmin(low.x, one->x);
        low.y = fmin(low.y, one->y);
        high.x = fmax(high.x, one->x);
        high.y = fmax(high.y, one->y);
        high.half_height = fmax(high.half_height, one->half_height);
    }
    double width = fmax(high.x - low.x, (high.y - low.y) / MOST_STRETCH);
    double height = fmax(high.y - low.y, (high.x - low.x) / MOST_STRETCH);
    for (size_t i = 0; i < self->spot_count; i++) {
        spot *one = &self->spots[i];
        one->x = within_picture(stretch(one->x, low.x, high.x, width, high.half_height),
                                one->half_width);
        one->y = stretch(one->y, low.y, high.y, height, high.half_height);
    }
}

static double overlap(double one, double other, double half_sizes)
{
    return half_sizes + GAP - fabs(one - other);
}

bool spots_overlap(const spot *one, const spot *other)
{
    return overlap(one->x, other->x, one->half_width + other->half_width) > 0 &&
           overlap(one->y, other->y, one->half_height + other->half_height) > 0;
}

static void push_apart(double *one, double *other, double distance, double half_size)
{
    double step = copysign(distance / 2 + 0.5, *one - *other);
    *one = within_picture(*one + step, half_size);
    *other = within_picture(*other - step, half_size);
}

/* Pushes overlapping labels apart, and returns whether any moved. Graphviz would part them by
 * growing the picture, which shrinks the type. */
static bool part_labels(scene *self)
{
    bool moved = false;
    for (spot *one = self->spots; one < self->spots + self->spot_count; one++) {
        for (spot *other = self->spots; one->labelled && other < one; other++) {
            if (!spots_overlap(one, other)) {
                continue;
            }
            double across = overlap(one->x, other->x, one->half_width + other->half_width);
            double along = overlap(one->y, other->y, one->half_height + other->half_height);
            if (across < along) {
                push_apart(&one->x, &other->x, across, fmax(one->half_width, other->half_width));
            } else {
                push_apart(&one->y, &other->y, along, one->half_height);
            }
            moved = true;
        }
    }
    return moved;
}

int place_spots(const invocation *call, scene *self)
{
    if (self->ring) {
        place_on_ring(self);
    } else {
        TRY(self->blocks ? place_in_discs(call, self) : place_by_forces(call, self));
    }
    fill_picture(self);
    bool moved = !self->ring;
    for (int round = 0; round < PARTING_ROUNDS && moved; round++) {
        moved = part_labels(self);
    }
    return 0;
}
