/* Chooses the bounds on islets (see windows.h) so that few windows fail. A poor choice costs time,
 * and never bias.
 *
 * A uniform connected graph with n_k nodes of degree k looks like the giant component of a matching
 * of stubs with n_k / (1 - b^k) such nodes, where b is the chance that a stub leads to a finite
 * tree. The pieces that a window cuts off are about as frequent as that matching's other
 * components. All of it is plain arithmetic, so every platform makes the same plan. */
#include "core/pace.h"
#include "rewire/chain/walker.h"

#include <math.h>

enum {
    FEWEST_LINKS = 256,
    HUB_DEGREE = 128, /* Larger degrees are counted together. */
    BISECTIONS = 16,
    GRID_POINTS = 32,
    /* A search for an islet must end within about this many nodes to beat a full check. */
    LONGEST_SEARCH = 160,
    LARGEST_ISLET = RGM_MOST_ISLET_ENDS / 4 - 1
};

/* Limits on the expected number of pieces that a window cuts off: in all, below which islets are
 * not looked for; of those too large to be islets; and of nodes with too high a degree for one. */
static const double TOO_FEW_TO_LOOK_FOR = 0.05;
static const double LARGER_THAN_ISLETS = 0.03;
static const double WITH_A_HIGH_DEGREE = 0.01;

typedef struct {
    double nodes[HUB_DEGREE + 1]; /* By degree. */
    double ends[HUB_DEGREE + 1];
    uint32_t largest;
    double all_ends;
    double finite; /* The chance b of the opening comment. */
} census;

static rgm_status count_degrees(rgm_context *context, const rgm_chain *chain, census *counts)
{
    RGM_FOR_POLLED (context, node, chain->n) {
        uint64_t degree = rgm_total_degree(&chain->degrees, node);
        degree -= chain->flags & RGM_KEEP_MUTUAL ? rgm_mutual_degree(chain, node) : 0;
        uint32_t kind = (uint32_t)rgm_min(degree, HUB_DEGREE);
        counts->nodes[kind]++;
        counts->ends[kind] += (double)degree;
        counts->largest = (uint32_t)rgm_max(counts->largest, kind);
    }
    for (uint32_t k = 1; k <= counts->largest; k++) {
        counts->all_ends += counts->ends[k];
    }
    return RGM_OK;
}

/* The matching's stubs at nodes of degree below `bound`, each weighted by x^(degree - 1). */
static double weigh_stubs(const census *counts, double finite, uint32_t bound, double x)
{
    double sum = 0;
    double cut_off = 1;
    double weight = 1;
    for (uint32_t k = 1; k < bound && k <= counts->largest; k++) {
        cut_off *= finite;
        sum += counts->ends[k] / (1 - cut_off) * weight;
        weight *= x;
    }
    return sum;
}

/* Solves for b by bisection, from the fact that the giant component has the share 1 - b^2 of the
 * stubs. */
static double solve_finite(const census *counts)
{
    double low = 0;
    double high = 1;
    for (int step = 0; step < BISECTIONS; step++) {
        double b = (low + high) / 2;
        bool is_low = (1 - b * b) * weigh_stubs(counts, b, UINT32_MAX, 1) > counts->all_ends;
        *(is_low ? &low : &high) = b;
    }
    return high;
}

/* The least degree from which a node is seldom in a piece; 0 if there is none. */
static uint32_t find_safe_degree(const census *counts)
{
    double cut_off[HUB_DEGREE + 1] = {1};
    for (uint32_t k = 1; k <= counts->largest; k++) {
        cut_off[k] = cut_off[k - 1] * counts->finite;
    }
    double expected = 0;
    uint32_t k = counts->largest;
    for (; k > 2; k--) {
        expected += counts->nodes[k] * cut_off[k] / (1 - cut_off[k]);
        if (expected > WITH_A_HIGH_DEGREE) {
            break;
        }
    }
    return k < HUB_DEGREE ? k + 1 : 0;
}

static double raise_to(double base, uint32_t exponent)
{
    double power = 1;
    for (; exponent > 0; exponent /= 2) {
        power *= exponent % 2 ? base : 1;
        base *= base;
    }
    return power;
}

/* About how many pieces have more than `size` nodes, none of a safe degree. The trees of j nodes
 * number stubs x^2 r^j / (j (j - 1) sqrt(2 pi j)) and the cycles r^j / 2j, where r is the
 * generating function of a stub's onward stubs, at x, over x, and x is the saddle point. */
static double count_pieces(const census *counts, uint32_t safe_degree, uint32_t size)
{
    double stubs = weigh_stubs(counts, counts->finite, UINT32_MAX, 1);
    double least = INFINITY;
    double x = counts->finite;
    for (int point = 0; point < GRID_POINTS; point++) {
        double r = weigh_stubs(counts, counts->finite, safe_degree, x) / stubs / x;
        double power = raise_to(r, size + 1);
        double j = size + 1;
        if (r < 1) {
            least = fmin(least, power / (1 - r) *
                                    (stubs * x * x / (j * (j - 1) * sqrt(2 * M_PI * j)) + 0.5 / j));
        }
        x *= 1 + (1 - counts->finite) / 8;
    }
    return least;
}

rgm_status rgm_plan_windows(rgm_context *context, const rgm_chain *chain, rgm_window_plan *plan)
{
    *plan = (rgm_window_plan){0};
    uint64_t links = rgm_moving_links(chain);
    if ((chain->flags & (RGM_KEEP_CONNECTED | RGM_KEEP_TRIADS)) != RGM_KEEP_CONNECTED ||
        links < FEWEST_LINKS) {
        return RGM_OK;
    }
    census counts = {0};
    RGM_TRY(count_degrees(context, chain, &counts));
    counts.finite = solve_finite(&counts);
    uint32_t safe_degree = counts.finite < 1 ? find_safe_degree(&counts) : 0;
    if (safe_degree == 0) {
        return RGM_OK;
    }
    /* The smallest piece is an edge between two leaves, or else a triangle. */
    uint32_t size = counts.nodes[1] > 1 ? 1 : 2;
    if (count_pieces(&counts, safe_degree, size) <= TOO_FEW_TO_LOOK_FOR) {
        plan->length = links + chain->fixed;
        return RGM_OK;
    }
    double unsafe_ends = weigh_stubs(&counts, 0, safe_degree, 1);
    bool ends_soon = LONGEST_SEARCH * (counts.all_ends - unsafe_ends) >= counts.all_ends;
    /* The whole graph must not be an islet. */
    uint64_t largest = rgm_min(ends_soon ? LARGEST_ISLET : LONGEST_SEARCH, links / 4);
    while (size <= largest && count_pieces(&counts, safe_degree, size) > LARGER_THAN_ISLETS) {
        size += 1 + size / 8;
    }
    /* The rows have a mutual pair twice. */
    uint32_t entries = chain->flags & RGM_KEEP_MUTUAL && chain->pairs > 0 ? 2 : 1;
    if (size <= largest) {
        *plan = (rgm_window_plan){links + chain->fixed,
                                  {entries * 2 * size + 1, entries * (safe_degree - 1) + 1}};
    }
    return RGM_OK;
}
