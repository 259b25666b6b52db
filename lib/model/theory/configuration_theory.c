/* Closed forms of stub matching. They are exact for it, and the limit of the simple model when no
 * degree is large. */
#include "core/pace.h"
#include "model/kernels/degree_classes.h"
#include "model/theory.h"
#include "numeric/solve.h"
#include "numeric/special.h"

#include <math.h>

enum {
    /* The exact number of repeats takes a sum over pairs of distinct degrees. */
    MOST_CLASS_PAIRS = 1 << 22,
    FEWEST_STUBS = 100 /* With fewer, the asymptotic figures are left out. */
};

typedef struct {
    const rgm_model *model;
    bool directed;
    const uint64_t *out;
    const uint64_t *in; /* The same as `out` if undirected. */
    /* The stubs that one may be matched to, with itself included if undirected. */
    uint64_t stubs;
    rgm_degree_classes out_classes;
    rgm_degree_classes in_classes;
} matching;

static uint64_t degree_of(const rgm_degree_classes *groups, size_t i)
{
    return groups->classes[i].degree[0];
}

static double nodes_of(const rgm_degree_classes *groups, size_t i)
{
    return (double)groups->classes[i].nodes;
}

static double largest_degree(const rgm_degree_classes *groups)
{
    uint64_t largest = 0;
    for (size_t i = 0; i < groups->count; i++) {
        largest = rgm_max(largest, degree_of(groups, i));
    }
    return (double)largest;
}

/* The partners open to a stub once `edges` edges are placed. */
static double partners(const matching *self, double edges)
{
    return (double)self->stubs - (self->directed ? edges : 2 * edges + 1);
}

static double expected_between(const matching *self, uint64_t a, uint64_t b)
{
    return a && b ? (double)a * (double)b / partners(self, 0) : 0;
}

static double log_matchings(double stubs)
{
    return rgm_log_gamma(stubs + 1) - rgm_log_gamma(stubs / 2 + 1) - stubs / 2 * M_LN2;
}

/* The probability that nodes of degrees a and b have no edge between them. If undirected, it sums
 * over the number of self-loops at the smaller node, whose other stubs must all avoid the larger
 * one. */
static double probability_apart(const matching *self, uint64_t a, uint64_t b)
{
    if (self->directed) {
        return exp(rgm_log_hypergeometric(0, b, self->stubs, a));
    }
    uint64_t small = rgm_min(a, b);
    uint64_t others = self->stubs - a - b;
    double stubs = (double)self->stubs;
    double sum = 0;
    for (uint64_t outward = small % 2; outward <= rgm_min(small, others); outward += 2) {
        double out = (double)outward;
        double left = stubs - (double)small - out;
        double half_gone = (stubs - left) / 2;
        sum += exp(rgm_log_choose(small, outward) + log_matchings((double)small - out) +
                   rgm_log_gamma_ratio((double)others - out + 1, out) -
                   rgm_log_gamma_ratio(left / 2 + 0.5, half_gone) - half_gone * M_LN2);
    }
    return sum;
}

/* The expected edges between two nodes beyond the first. Inclusion and exclusion is quick and
 * accurate while few edges are expected, but then cancels. */
static double expected_repeats_between(const matching *self, uint64_t a, uint64_t b)
{
    double expected = expected_between(self, a, b);
    if (expected > 40 && rgm_max(a, b) < self->stubs / 8) {
        return expected - 1; /* The nodes are apart with probability below 1e-15. */
    }
    if (expected > 8) {
        return expected - 1 + probability_apart(self, a, b);
    }
    double sum = 0;
    double term = -expected;
    for (uint64_t r = 1; r < rgm_min(a, b) && fabs(term) > 1e-17 * sum; r++) {
        term *= -(double)(a - r) * (double)(b - r) / ((double)(r + 1) * partners(self, (double)r));
        sum += term;
    }
    return sum;
}

static rgm_status put_repeats(rgm_context *context, const matching *self, rgm_result *result)
{
    const rgm_degree_classes *out = &self->out_classes;
    const rgm_degree_classes *in = &self->in_classes;
    if (out->count * in->count > MOST_CLASS_PAIRS) {
        rgm_put_note(result, "There are too many distinct degrees to sum the expected repeats.");
        return RGM_OK;
    }
    double sum = 0;
    for (size_t i = 0; i < out->count; i++) {
        RGM_TRY(rgm_progress(context, "summing repeats", (double)i / (double)out->count));
        for (size_t j = 0; j < in->count; j++) {
            double pairs = nodes_of(out, i) * (nodes_of(in, j) - (!self->directed && i == j));
            sum += pairs > 0
                       ? pairs * expected_repeats_between(self, degree_of(out, i), degree_of(in, j))
                       : 0;
        }
    }
    RGM_FOR_POLLED (context, node, self->directed ? self->model->n : 0) {
        sum -= expected_repeats_between(self, self->out[node], self->in[node]);
    }
    rgm_put_figure(result, "repeats", RGM_EXACT, fmax(sum, 0) / (self->directed ? 1 : 2));
    return RGM_OK;
}

static uint64_t largest_but(const uint64_t *degrees, uint64_t n, uint64_t excluded)
{
    uint64_t largest = excluded == 0;
    for (uint64_t node = 0; node < n; node++) {
        largest = node != excluded && degrees[node] > degrees[largest] ? node : largest;
    }
    return largest;
}

static void put_pair(const matching *self, const rgm_theory_options *options, rgm_result *result)
{
    uint64_t n = self->model->n;
    bool chosen = options->flags & RGM_THEORY_PAIR;
    uint64_t source = chosen ? options->source : largest_but(self->out, n, n);
    uint64_t target = chosen ? options->target : largest_but(self->in, n, source);
    double expected = expected_between(self, self->out[source], self->in[target]);
    double joined = expected - expected_repeats_between(self, self->out[source], self->in[target]);
    bool multi = self->model->flags & RGM_MULTI;
    rgm_put_integer(result, NULL, "source", source);
    rgm_put_integer(result, NULL, "target", target);
    if (multi) {
        rgm_put_figure(result, "edges_between", RGM_EXACT, expected);
        rgm_put_figure(result, "edge_probability", RGM_EXACT, joined);
        return;
    }
    /* Hubs cannot repeat their edges in a simple graph, so they crowd out the other pairs. */
    bool holds = (double)self->stubs >= FEWEST_STUBS &&
                 largest_degree(&self->out_classes) * largest_degree(&self->in_classes) <=
                     (double)self->stubs / 4;
    static const char needs[] = "more edges, and no hubs; stub matching has an exact one";
    rgm_put_limit(result, "edges_between", joined, holds, needs);
    rgm_put_limit(result, "edge_probability", joined, holds, needs);
}

/* The equation whose root `escape` is the chance that an edge leads to the giant component. */
static double escape_equation(double escape, void *user)
{
    const matching *self = user;
    double reached = 0;
    for (size_t i = 0; i < self->out_classes.count; i++) {
        double k = (double)degree_of(&self->out_classes, i);
        reached -=
            k > 1 ? nodes_of(&self->out_classes, i) * k * expm1((k - 1) * log1p(-escape)) : 0;
    }
    return reached / (double)self->stubs / escape - 1;
}

/* Puts the transitivity and the mean distance. Their formulas take k k' / stubs as the chance of an
 * edge, so they hold only if that is at most 1 for the largest degrees. */
static void put_paths(const matching *self, double branching, rgm_result *result)
{
    double stubs = (double)self->stubs;
    double sums[3] = {0}; /* Of the first three powers of k(k-1). */
    double linked = 0;
    double log_degrees = 0;
    for (size_t i = 0; i < self->out_classes.count; i++) {
        double k = (double)degree_of(&self->out_classes, i);
        double nodes = k > 0 ? nodes_of(&self->out_classes, i) : 0;
        for (int power = 0; power < 3; power++) {
            sums[power] += nodes * pow(k * (k - 1), power + 1);
        }
        linked += nodes;
        log_degrees += nodes * log(fmax(k, 1));
    }
    double largest = largest_degree(&self->out_classes);
    bool holds = stubs >= FEWEST_STUBS && largest * largest <= stubs;
    /* The sum over three distinct nodes, by Newton's identities. */
    double triangles = (pow(sums[0], 3) - 3 * sums[0] * sums[1] + 2 * sums[2]) / 6 / pow(stubs, 3);
    /* No stub may stay at its own node, which leaves it fewer partners. */
    triangles /= (1 - 1 / linked) * (1 - 2 / linked);
    if (sums[0] > 0) {
        rgm_put_limit(result, "transitivity", fmax(6 * triangles / sums[0], 0), holds,
                      "50 edges, and no degree whose square is above the sum of the degrees");
    } else {
        rgm_put_transitivity(result, 0, 0); /* Undefined, with a note that says why. */
    }
    /* Fronczak, Fronczak and Holyst (2004). Nodes that are not joined are two steps apart. */
    double distance = (log(sums[0]) - 2 * log_degrees / linked - RGM_EULER) / log(branching) + 0.5;
    rgm_put_limit(result, "mean_distance", fmax(distance, 2 - stubs / linked / (linked - 1)),
                  holds && branching >= 3,
                  "50 edges, no hubs, and on average three ways on from the end of an edge");
}

/* Molloy and Reed (1995, 1998); Newman, Strogatz and Watts (2001). */
static void put_components(matching *self, double branching, rgm_result *result)
{
    double n = (double)self->model->n;
    double giant = 0;
    if (branching > 1) {
        double escape =
            escape_equation(1, self) >= 0 ? 1 : rgm_find_root(escape_equation, self, 1e-300, 1, 0);
        for (size_t i = 0; i < self->out_classes.count; i++) {
            double k = (double)degree_of(&self->out_classes, i);
            giant += nodes_of(&self->out_classes, i) * (1 - pow(1 - escape, k));
        }
    }
    double largest = largest_degree(&self->out_classes);
    /* The critical window is n^(-1/3) wide, and wider with hubs (Hatami and Molloy 2012). */
    bool supercritical = (double)self->stubs >= FEWEST_STUBS &&
                         (branching - 1) * cbrt((double)self->stubs) >= 2 * cbrt(largest * largest);
    static const char needs_giant[] =
        "more edges, and degrees well above the threshold for a giant";
    rgm_put_limit(result, "largest_component_share", giant / n, supercritical, needs_giant);
    rgm_put_limit(result, "largest_component", giant, supercritical, needs_giant);
}

static void put_classes(rgm_result *result, const char *table, const rgm_degree_classes *classes,
                        uint64_t n)
{
    for (size_t i = 0; i < classes->count; i++) {
        rgm_put_degree_row(result, table, RGM_EXACT, degree_of(classes, i),
                           nodes_of(classes, i) / (double)n);
    }
}

rgm_status rgm_configuration_theory(rgm_context *context, const rgm_model *model,
                                    const rgm_theory_options *options, rgm_result *result)
{
    RGM_POOL(pool);
    bool directed = model->flags & RGM_DIRECTED;
    matching self = {.model = model,
                     .directed = directed,
                     .out = model->arguments[0].integers,
                     .in = model->arguments[directed].integers,
                     .stubs = (uint64_t)model->expected_edges * (directed ? 1 : 2)};
    RGM_TRY(rgm_group_by_degree(context, model->n, self.out, self.out, &pool, &self.out_classes));
    self.in_classes = self.out_classes;
    if (directed) {
        RGM_TRY(rgm_group_by_degree(context, model->n, self.in, self.in, &pool, &self.in_classes));
    }
    double two_paths = 0; /* Ways in and then out of a node. */
    RGM_FOR_POLLED (context, node, model->n) {
        two_paths += (double)self.out[node] * ((double)self.in[node] - !directed);
    }
    if (model->n > 1) {
        put_pair(&self, options, result);
    }
    if (model->flags & RGM_MULTI) {
        rgm_put_figure(result, "loops", RGM_EXACT,
                       self.stubs ? two_paths / partners(&self, 0) / (directed ? 1 : 2) : 0);
        RGM_TRY(put_repeats(context, &self, result));
    }
    double branching = self.stubs ? two_paths / (double)self.stubs : 0;
    rgm_put_text(result, NULL, "regime",
                 branching > 1   ? "supercritical"
                 : branching < 1 ? "subcritical"
                                 : "critical");
    rgm_put_figure(result, "molloy_reed", RGM_EXACT,
                   (two_paths - (double)self.stubs) / (double)model->n);
    if (!directed) {
        put_paths(&self, branching, result);
        put_components(&self, branching, result);
    }
    put_classes(result, "degrees", &self.out_classes, model->n);
    if (directed) {
        put_classes(result, "in_degrees", &self.in_classes, model->n);
    }
    return RGM_OK;
}
