/* How a network's edges show their weights, and an attribute such as a sign. */
#include "looks.h"

#include <math.h>

enum {
    PLAIN_COLOUR = 0x555555
};

/* The widest line is this many times as wide as a plain one, and the thinnest as many times
 * thinner. */
static const double WIDTH_RANGE = 2.5;

static int compare_ties(const void *one, const void *other)
{
    const tie *a = one;
    const tie *b = other;
    return a->low != b->low ? (a->low > b->low) - (a->low < b->low)
                            : (a->high > b->high) - (a->high < b->high);
}

/* NULL if the edge with these ends is not shown. */
static stroke *stroke_of(const scene *shown, const rgm_node *ends)
{
    const spot *tail = bsearch(ends, shown->spots, shown->spot_count, sizeof *tail, compare_nodes);
    const spot *head =
        bsearch(ends + 1, shown->spots, shown->spot_count, sizeof *head, compare_nodes);
    if (!tail || !head) {
        return NULL;
    }
    tie wanted = {(size_t)((tail < head ? tail : head) - shown->spots),
                  (size_t)((tail < head ? head : tail) - shown->spots)};
    tie *found = bsearch(&wanted, shown->ties, shown->tie_count, sizeof wanted, compare_ties);
    return &found->strokes[found->downward && tail > head];
}

/* Widths follow the logarithm of a weight's size, since weights often span several powers of ten.
 * Returns whether they differ. */
static bool set_widths(const rgm_graph *simple, const scene *edges, const scene *shown)
{
    const double *weights = rgm_attribute_reals(rgm_graph_weight(simple));
    double least = INFINITY;
    double greatest = -INFINITY;
    for (const spot *edge = edges->spots; edge < edges->spots + edges->spot_count; edge++) {
        double size = log(fabs(weights[edge->node]));
        least = isfinite(size) ? fmin(least, size) : least;
        greatest = isfinite(size) ? fmax(greatest, size) : greatest;
    }
    for (const spot *edge = edges->spots;
         least < greatest && edge < edges->spots + edges->spot_count; edge++) {
        double share = (log(fabs(weights[edge->node])) - least) / (greatest - least);
        stroke *line = stroke_of(shown, rgm_graph_edges(simple) + 2 * (size_t)edge->node);
        line->width = pow(WIDTH_RANGE, 2 * fmin(fmax(share, 0), 1) - 1);
    }
    return least < greatest;
}

/* Each edge that is shown stands in as a spot of `edges`, so that they are coloured as nodes are.
 */
static int set_strokes(invocation *call, const char *colour, scene *edges, const scene *shown,
                       legend *keys, text *caption)
{
    const rgm_graph *simple = edges->graph;
    const rgm_node *ends = rgm_graph_edges(simple);
    for (uint64_t edge = 0; edge < rgm_graph_edge_count(simple) && edge <= UINT32_MAX; edge++) {
        if (stroke_of(shown, ends + 2 * edge)) {
            edges->spots[edges->spot_count++].node = (rgm_node)edge;
        }
    }
    if (rgm_graph_weight(simple) && set_widths(simple, edges, shown)) {
        add(caption, " Wider lines have weights of greater size, on a log scale.");
    }
    if (colour) {
        TRY(colour_edges(call, colour, edges, keys));
    }
    for (size_t i = 0; colour && i < edges->spot_count; i++) {
        stroke_of(shown, ends + 2 * (size_t)edges->spots[i].node)->colour =
            edges->spots[i].mark.colour;
    }
    return 0;
}

int choose_strokes(invocation *call, const char *colour, scene *shown, legend *keys, text *caption)
{
    for (tie *each = shown->ties; each < shown->ties + shown->tie_count; each++) {
        each->strokes[0] = each->strokes[1] = (stroke){PLAIN_COLOUR, 1};
    }
    if (!colour && !rgm_graph_weight(shown->graph)) {
        return 0;
    }
    OWNED(rgm_graph) simple = NULL;
    TRY_LIBRARY(call, rgm_graph_simplify(call->context, shown->graph, &simple));
    spot *spots = calloc(2 * shown->tie_count + 1, sizeof *spots);
    int status = spots ? set_strokes(call, colour, &(scene){simple, spots}, shown, keys, caption)
                       : fail(call, "out of memory");
    free(spots);
    return status;
}
