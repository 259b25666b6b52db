#include "model/theory/ring_theory.h"

#include <math.h>

enum {
    /* In a smaller ring the edges that move are too few to count as independent. */
    FEWEST_NODES = 20
};

/* Puts the mean distance of a ring with p shortcuts for each of its edges. */
static void put_mean_distance(rgm_result *result, uint64_t n, uint64_t k, double p)
{
    double reach = (double)k / 2;
    if (p == 0 && k > 0) {
        /* k nodes lie at each distance, and the rest at one more. */
        double shells = floor((double)(n - 1) / (double)k);
        double rest = (double)(n - 1) - shells * (double)k;
        rgm_put_figure(result, "mean_distance", RGM_EXACT,
                       (shells + 1) * (reach * shells + rest) / (double)(n - 1));
        return;
    }
    /* Newman, Moore and Watts (2000), which holds while shortcuts are many steps apart. */
    double shortcuts = (double)n * reach * p;
    double distance = (double)n / reach * atanh(sqrt(shortcuts / (shortcuts + 2))) /
                      (2 * sqrt(shortcuts * (shortcuts + 2)));
    rgm_put_limit(result, "mean_distance", distance,
                  k > 2 && (double)k * (double)k * p <= 0.1 && n >= 10 * k,
                  "k above 2, n at least 10 k, and k^2 p at most 0.1");
}

static double choose_two(double count)
{
    return count > 1 ? count * (count - 1) / 2 : 0;
}

/* Sorts the triples of nodes by how many of their pairs are neighbours on the ring. */
static double expected_triangles(double n, double k, rgm_ring_pairs pairs)
{
    double reach = k / 2;
    /* If the reach is a third of the ring or more, some triangles go right round it. */
    double three = n * choose_two(reach) + n * choose_two(3 * reach - n + 2) / 3;
    double two = n * choose_two(k) - 3 * three;
    double one = n * reach * (n - 2) - 2 * two - 3 * three;
    double none = choose_two(n) * (n - 2) / 3 - one - two - three;
    double on = pairs.on_ring;
    double off = pairs.off_ring;
    /* Some node owns two edges of the triangle in one of two ways to close a path of the ring, and
     * in three of four ways otherwise. */
    return three * on * on * on + two * on * on * off * (1 + pairs.both_own) / 2 +
           (one * on + none * off) * off * off * (1 + 3 * pairs.both_own) / 4;
}

void rgm_put_small_world(rgm_result *result, const rgm_model *model, rgm_ring_pairs pairs)
{
    double n = (double)model->n;
    double k = (double)rgm_ring_k(model);
    bool holds = n >= FEWEST_NODES || rgm_ring_p(model) == 0;
    double triangles = expected_triangles(n, k, pairs);
    double degree = k * pairs.on_ring + (n - 1 - k) * pairs.off_ring;
    double two_paths = n * (degree * (degree - 1) + pairs.degree_variance) / 2;
    rgm_put_limit(result, "triangles", triangles, holds, "20 nodes");
    if (two_paths > 0) {
        rgm_put_limit(result, "transitivity", fmin(3 * triangles / two_paths, 1), holds,
                      "20 nodes");
    } else {
        rgm_put_transitivity(result, 0, 0); /* Undefined, with a note that says why. */
    }
    put_mean_distance(result, model->n, rgm_ring_k(model), rgm_ring_p(model));
}
