#include "model/theory/close_pair.h"

#include "numeric/special.h"

#include <math.h>
#include <string.h>

enum {
    /* The error falls as the square of this or faster, and the time grows as its square. */
    LATTICE = 1024
};

double rgm_ball_volume(uint32_t dimension, double r)
{
    return exp(dimension * log(r * sqrt(M_PI)) - rgm_log_gamma(dimension / 2.0 + 1));
}

/* The integral of the product of 1 - |x_i| over the ball: term k takes k of the |x_i|. */
static double within_cube(uint32_t dimension, double r)
{
    double sum = 0;
    double choices = 1;
    for (uint32_t k = 0; k <= dimension; k++) {
        sum += choices * rgm_ball_volume(dimension + k, r);
        choices *= -(double)(dimension - k) / (k + 1) / M_PI;
    }
    return sum;
}

/* The law of one squared gap, on the multiples of `step`. Each stretch between two of them gives
 * its mass to both, in the shares that keep its mean. */
static void squared_gap_law(bool torus, double step, size_t size, double *law)
{
    double slope = torus ? 0 : 1; /* The gap has density 2 - 2 slope x. */
    double longest = torus ? 0.5 : 1;
    double carried = 0;
    for (size_t i = 0; i <= size; i++) {
        double a = fmin(sqrt((double)i * step), longest);
        double b = fmin(sqrt((double)(i + 1) * step), longest);
        double mass = 2 * (b - a) - slope * (b * b - a * a);
        double moment = 2 * (pow(b, 3) - pow(a, 3)) / 3 - slope * (pow(b, 4) - pow(a, 4)) / 2;
        double upper = moment / step - (double)i * mass;
        law[i] = carried + mass - upper;
        carried = upper;
    }
}

/* `law` and `other` may be one array. */
static void convolve(double *law, const double *other, size_t size)
{
    double sums[LATTICE + 1] = {0};
    for (size_t i = 0; i <= size; i++) {
        for (size_t j = 0; i + j <= size; j++) {
            sums[i + j] += law[i] * other[j];
        }
    }
    memcpy(law, sums, (size + 1) * sizeof *law);
}

static double on_lattice(uint32_t dimension, bool torus, double r, size_t size)
{
    double one[LATTICE + 1];
    double all[LATTICE + 1];
    squared_gap_law(torus, r * r / (double)size, size, one);
    memcpy(all, one, (size + 1) * sizeof *all);
    for (int bit = 30 - __builtin_clz(dimension); bit >= 0; bit--) {
        convolve(all, all, size);
        if (dimension >> bit & 1) {
            convolve(all, one, size);
        }
    }
    double sum = all[size] / 2;
    for (size_t i = 0; i < size; i++) {
        sum += all[i];
    }
    return sum;
}

double rgm_close_pair_probability(uint32_t dimension, bool torus, double r, bool *exact)
{
    double longest_gap = torus ? 0.5 : 1;
    *exact = true;
    if (r * r >= dimension * longest_gap * longest_gap) {
        return 1;
    }
    if (r <= longest_gap) {
        return torus ? rgm_ball_volume(dimension, r) : fmax(within_cube(dimension, r), 0);
    }
    *exact = false;
    double fine = on_lattice(dimension, torus, r, LATTICE);
    double coarse = on_lattice(dimension, torus, r, LATTICE / 2);
    /* Richardson's step, on the logarithm so that it serves far into the tail. */
    return coarse > 0 ? fmin(fine * cbrt(fine / coarse), 1) : fine;
}
