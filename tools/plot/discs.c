/* Lays a network's blocks apart. Each is a disc with an area in step with its nodes, and its
 * best-connected node at the centre. Discs that share many edges draw together, but never meet. */
#include "scene.h"

#include <math.h>

enum {
    MOST_ROUNDS = 400,
    USUAL_WORK = 50000000 /* Limits the rounds times the pairs of discs. */
};

/* A sunflower spiral covers a disc evenly: point k is at the radius sqrt(k), and at k times this
 * angle. */
static const double GOLDEN_ANGLE = 2.399963229728653;

typedef struct {
    double block;
    spot *own;
} member;

typedef struct {
    double x, y, radius;
    double ends; /* One more than its edges to other discs. */
} disc;

/* Nodes with no value form one block of their own. */
static double block_of(const rgm_attribute *blocks, rgm_node node)
{
    const int64_t *integers = rgm_attribute_integers(blocks);
    double value = integers ? (double)integers[node] : rgm_attribute_reals(blocks)[node];
    return isnan(value) ? INFINITY : value;
}

static int compare_members(const void *one, const void *other)
{
    const member *a = one;
    const member *b = other;
    if (a->block != b->block) {
        return a->block > b->block ? 1 : -1;
    }
    if (a->own->degree != b->own->degree) {
        return a->own->degree < b->own->degree ? 1 : -1;
    }
    return (a->own > b->own) - (a->own < b->own);
}

static void pull_together(const scene *self, disc *discs, double strength)
{
    for (const tie *joined = self->ties; joined < self->ties + self->tie_count; joined++) {
        disc *one = &discs[self->spots[joined->low].disc];
        disc *other = &discs[self->spots[joined->high].disc];
        double x = strength * (other->x - one->x);
        double y = strength * (other->y - one->y);
        one->x += x / one->ends, one->y += y / one->ends;
        other->x -= x / other->ends, other->y -= y / other->ends;
    }
}

static void push_apart(disc *discs, size_t count, double gap)
{
    for (disc *one = discs; one < discs + count; one++) {
        for (disc *other = discs; other < one; other++) {
            double x = other->x - one->x;
            double y = other->y - one->y;
            double wanted = one->radius + other->radius + gap;
            if (x * x + y * y < wanted * wanted) {
                double share = (wanted / fmax(hypot(x, y), 1e-9) - 1) / 2;
                one->x -= share * x, one->y -= share * y;
                other->x += share * x, other->y += share * y;
            }
        }
    }
}

static void arrange_discs(const scene *self, disc *discs, size_t count)
{
    double usual = sqrt((double)self->spot_count / (double)count);
    for (size_t i = 0; i < count; i++) {
        discs[i].x = 2 * usual * sqrt((double)i) * cos(GOLDEN_ANGLE * (double)i);
        discs[i].y = 2 * usual * sqrt((double)i) * sin(GOLDEN_ANGLE * (double)i);
    }
    for (const tie *joined = self->ties; joined < self->ties + self->tie_count; joined++) {
        size_t one = self->spots[joined->low].disc;
        size_t other = self->spots[joined->high].disc;
        discs[one].ends += one != other;
        discs[other].ends += one != other;
    }
    double rounds = fmin(MOST_ROUNDS, 20 + USUAL_WORK / pow((double)count, 2));
    for (int round = 0; round < (int)rounds; round++) {
        /* The last quarter of the rounds only parts the discs. */
        double strength = fmax(0.75 - round / rounds, 0) / sqrt((double)count);
        pull_together(self, discs, strength);
        for (disc *one = discs; one < discs + count; one++) {
            one->x *= 1 - strength / 8;
            one->y *= 1 - strength / 8;
        }
        push_apart(discs, count, 2 + usual / 2);
    }
}

static void place_members(scene *self, member *members, disc *discs)
{
    for (size_t i = 0; i < self->spot_count; i++) {
        members[i] = (member){block_of(self->blocks, self->spots[i].node), &self->spots[i]};
    }
    qsort(members, self->spot_count, sizeof *members, compare_members);
    size_t count = 0;
    for (size_t i = 0, first = 0; i < self->spot_count; i++) {
        if (i == 0 || members[i].block != members[i - 1].block) {
            first = i;
            count++;
        }
        double rank = (double)(i - first);
        spot *one = members[i].own;
        one->disc = count - 1;
        discs[count - 1] = (disc){.radius = sqrt(rank + 0.5), .ends = 1};
        one->x = discs[count - 1].radius * cos(GOLDEN_ANGLE * rank);
        one->y = discs[count - 1].radius * sin(GOLDEN_ANGLE * rank);
    }
    if (count > 0) {
        arrange_discs(self, discs, count);
    }
    for (spot *one = self->spots; one < self->spots + self->spot_count; one++) {
        one->x += discs[one->disc].x;
        one->y += discs[one->disc].y;
    }
}

int place_in_discs(const invocation *call, scene *self)
{
    member *members = calloc(self->spot_count + 1, sizeof *members);
    disc *discs = calloc(self->spot_count + 1, sizeof *discs);
    bool has_memory = members && discs;
    if (has_memory) {
        place_members(self, members, discs);
    }
    free(members);
    free(discs);
    return has_memory ? 0 : fail(call, "out of memory");
}
