/* Two points are joined if their distance is below R + 2TL, where L is a logistic variable. So a
 * node's chance of an edge is the mean mass of a ball around it, of that random radius. Given the
 * node's own radius its edges are independent, so its degree is binomial. */
#include "model/theory/hyperbolic_theory.h"

#include "core/pace.h"
#include "numeric/elementary.h"
#include "numeric/solve.h"
#include "numeric/special.h"

#include <math.h>

enum {
    POINTS = 24, /* Of the rule of integration. */
    RINGS = 1024 /* The radii at which the law of the degrees is summed. */
};

/* A narrower ring has no mass to speak of, and its radii would round to 0. */
static const double LEAST_WIDTH = 1e-6;

/* The tanh-sinh rule on [0, 1]. Its points crowd towards both ends, where these integrands have
 * their peaks and their square roots. */
typedef struct {
    const rgm_hyperbolic_law *law;
    rgm_isa isa;
    double places[POINTS], weights[POINTS];
    double total_mass; /* cosh(alpha R) - 1. */
} integrator;

static integrator integrator_for(const rgm_context *context, const rgm_hyperbolic_law *law)
{
    integrator self = {law, context->isa,
                       .total_mass = 2 * pow(sinh(law->alpha * law->radius / 2), 2)};
    const double step = 5.0 / POINTS;
    for (int i = 0; i < POINTS; i++) {
        double t = step * (i - (POINTS - 1) / 2.0);
        double place = 1 / (1 + exp(-M_PI * sinh(t)));
        self.places[i] = place;
        self.weights[i] = step * M_PI * cosh(t) * place * (1 - place);
    }
    return self;
}

double rgm_hyperbolic_mass(const rgm_hyperbolic_law *law, double r)
{
    return pow(sinh(law->alpha * r / 2) / sinh(law->alpha * law->radius / 2), 2);
}

RGM_INLINE double radial_density(const integrator *self, double r)
{
    double power = rgm_exp(self->law->alpha * r);
    return self->law->alpha * (power - 1 / power) / (2 * self->total_mass);
}

/* The radii below this add next to nothing to any of the integrals. */
static double least_radius(const rgm_hyperbolic_law *law)
{
    return law->alpha > 1 ? fmax(0, law->radius - 14 / (law->alpha - 0.5)) : 0;
}

/* The arcsine of the root of `square`, to seven digits, from the tangent of a quarter of it. */
RGM_INLINE double arcsine_of_root(double square)
{
    square = square < 0 ? 0 : square > 1 ? 1 : square;
    double half_cosine = sqrt((1 + sqrt(1 - square)) / 2);
    double tangent = sqrt(square) / (2 * half_cosine * (1 + half_cosine));
    double sum = 0;
#pragma GCC unroll 8
    for (int k = 15; k > 0; k -= 2) {
        sum = 1.0 / k - tangent * tangent * sum;
    }
    return 4 * tangent * sum;
}

/* The mass of the circles from `low` to `low + width` that lies within `reach` of a point at r. */
RGM_KERNEL(double, mass_of_arcs, (self, r, reach, low, width), const integrator *self, double r,
           double reach, double low, double width)
{
    double own = rgm_exp(r);
    double twice_cosh = rgm_exp(reach) + 1 / rgm_exp(reach);
    double terms[POINTS];
    for (int i = 0; i < POINTS; i++) {
        double radius = low + width * self->places[i];
        double other = rgm_exp(radius);
        double square = (twice_cosh * own * other - own * own - other * other) /
                        ((own * own - 1) * (other * other - 1));
        terms[i] = self->weights[i] * radial_density(self, radius) * arcsine_of_root(square);
    }
    double sum = 0;
    for (int i = 0; i < POINTS; i++) {
        sum += terms[i];
    }
    return sum * width * (2 / M_PI);
}

/* The chance that a point is within `reach` of one at radius r. */
static double ball_mass(const integrator *self, double r, double reach)
{
    const rgm_hyperbolic_law *law = self->law;
    double whole = fmin(fmax(reach - r, 0), law->radius); /* Circles up to here lie within reach. */
    double low = fmax(fabs(reach - r), least_radius(law));
    double width = fmin(reach + r, law->radius) - low;
    return (cosh(law->alpha * whole) - 1) / self->total_mass +
           (width > LEAST_WIDTH ? mass_of_arcs[self->isa](self, r, reach, low, width) : 0);
}

/* The integral of ball_mass() against the logistic density, over the reaches from R to R + `span`.
 * The span may be negative. */
static double mean_ball_mass(const integrator *self, double r, double span)
{
    double spread = 2 * self->law->temperature;
    double sum = 0;
    for (int i = 0; i < POINTS; i++) {
        double excess = span * self->places[i];
        double tail = exp(-fabs(excess) / spread);
        sum += self->weights[i] * tail / (spread * (1 + tail) * (1 + tail)) *
               ball_mass(self, r, self->law->radius + excess);
    }
    return fabs(span) * sum;
}

/* The chance that a node at radius r is joined to another. */
static double edge_chance(const integrator *self, double r)
{
    double radius = self->law->radius;
    double temperature = self->law->temperature;
    if (temperature < 1e-6) {
        return ball_mass(self, r, radius);
    }
    /* The logistic's tails end where they no longer matter, though balls grow as e^(reach/2). */
    double above = temperature < 1 ? 28 * temperature / (1 - temperature) : INFINITY;
    double whole_disk = 1 / (1 + exp(r / (2 * temperature)));
    return mean_ball_mass(self, r, -fmin(radius, 28 * temperature / (1 + temperature))) +
           mean_ball_mass(self, r, fmin(r, above)) + whole_disk;
}

double rgm_hyperbolic_density(const rgm_context *context, const rgm_hyperbolic_law *law)
{
    integrator self = integrator_for(context, law);
    double low = least_radius(law);
    double width = law->radius - low;
    double sum = 0;
    for (int i = 0; i < POINTS; i++) {
        double r = low + width * self.places[i];
        sum += width * self.weights[i] * radial_density(&self, r) * edge_chance(&self, r);
    }
    return sum;
}

typedef struct {
    const rgm_context *context;
    rgm_hyperbolic_law law;
    double density;
} equation;

static double log_excess(double radius, void *user)
{
    equation *self = user;
    self->law.radius = radius;
    return log(rgm_hyperbolic_density(self->context, &self->law) / self->density);
}

double rgm_hyperbolic_radius(const rgm_context *context, rgm_hyperbolic_law law, double density,
                             double least, double most)
{
    /* It is rounded, so that libm's last bits do not change a seed's graph. */
    double radius =
        rgm_find_root(log_excess, &(equation){context, law, density}, least, most, 1e-4);
    return round(radius * 0x1p16) * 0x1p-16;
}

typedef struct {
    uint64_t n;
    double masses[RINGS], chances[RINGS];
} rings;

static double degree_probability(const void *user, uint64_t degree)
{
    const rings *self = user;
    double sum = 0;
    for (size_t i = 0; i < RINGS; i++) {
        sum += self->masses[i] *
               exp(rgm_log_binomial_probability(degree, self->n - 1, self->chances[i]));
    }
    return sum;
}

rgm_status rgm_put_hyperbolic_theory(rgm_context *context, const rgm_hyperbolic_law *law,
                                     uint64_t n, const rgm_theory_options *options,
                                     rgm_result *result)
{
    integrator self = integrator_for(context, law);
    rings all = {n};
    double low = least_radius(law);
    double width = (law->radius - low) / RINGS;
    for (size_t i = 0; i < RINGS; i++) {
        RGM_TRY(rgm_poll(context));
        double inner = low + width * (double)i;
        all.masses[i] = rgm_hyperbolic_mass(law, inner + width) - rgm_hyperbolic_mass(law, inner);
        all.chances[i] = fmin(edge_chance(&self, inner + width / 2), 1);
    }
    rgm_put_note(result, "The figures are numerical integrals, with three or four correct digits.");
    rgm_put_figure(result, "radius", RGM_EXACT, law->radius);
    rgm_put_figure(result, "density", RGM_EXACT, rgm_hyperbolic_density(context, law));
    rgm_put_figure(result, "isolated_nodes", RGM_EXACT, (double)n * degree_probability(&all, 0));
    /* A degree goes as e^(-r/2), or above temperature 1 as e^(-r/2T). */
    double exponent = 2 * law->alpha * fmax(law->temperature, 1) + 1;
    rgm_put_limit(result, "tail_exponent", exponent, exponent >= 2, "an exponent of 2 or more");
    return rgm_put_degree_law(context, result, "degrees", RGM_EXACT, (rgm_degree_law){0, n - 1},
                              degree_probability, &all, options);
}
