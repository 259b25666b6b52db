/* Each change statistic equals the difference of two counts, and each term's claims about its
 * changes are true: on all tiny graphs, and on larger random ones. */
#include "term/registry.h"
#include "term/toggle_graph.h"

/* After those, whose parameters would otherwise shadow the tests' own `context`. */
#include "support.h"

#include <string.h>

#define ANY_GRAPH                                                                                  \
    "edges + density + meandeg + nodematch(group) + nodematch(group, diff=TRUE, levels=-1) + "     \
    "nodefactor(group) + nodecov(size) + nodemix(group) + mm(group, levels2=-2) + absdiff(size) "  \
    "+ "                                                                                           \
    "absdiff(size, 1.5) + absdiffcat(size) + edgecov(other) + nodecov(size):nodefactor(group) + "  \
    "edgecov(other):nodematch(group) + twopath + threetrail + isolates + triangle + "              \
    "triangle(group, diff=TRUE) + transitiveties + cyclicalties + transitiveties(group) + "        \
    "cyclicalties(group) + triadcensus(0:3) + balance + cycle(3) + cycle(4) + dsp(0:2) + "         \
    "nsp(0:2) + gwdsp(0.5, fixed=TRUE) + gwnsp(0.7, fixed=TRUE) + "
#define NO_DIRECTION                                                                               \
    "sociality(nodes=2:3) + degree(0:3) + degree(1, by=group) + degrange(c(1, 3), c(3, Inf)) + "   \
    "degree(0:1, group, homophily=TRUE) + concurrent(group) + kstar(1:3) + kstar(2, group) + "     \
    "gwdegree(0.3, fixed=TRUE) + gwdegree(0, TRUE, group) + gwdegree(fixed=FALSE, cutoff=3) + "    \
    "altkstar(2, fixed=TRUE) + degree1.5 + isolatededges + "
#define ONE_MODE "esp(0:2) + gwesp(0.25, fixed=TRUE) + gwesp(fixed=FALSE, cutoff=3)"
#define OF_TYPE(type)                                                                              \
    "esp(0:2, " type ") + dsp(0:2, " type ") + nsp(0:2, " type ") + gwesp(0.5, TRUE, type=" type   \
    ") + gwdsp(0.5, TRUE, type=" type ") + gwnsp(0.5, TRUE, type=" type ") + "

typedef struct {
    uint32_t flags;
    bool two_modes;
    uint64_t tiny_n;
    const char *formulas[2];
} kind;

static const kind kinds[] = {
    {0, false, 6, {ANY_GRAPH "edges", NO_DIRECTION ONE_MODE}},
    {RGM_DIRECTED,
     false,
     4,
     {ANY_GRAPH
      "mutual + mutual(group, diff=TRUE) + asymmetric + asymmetric(group) + "
      "nodeofactor(group) + nodeifactor(group) + nodeocov(size) + nodeicov(size) + "
      "sender(nodes=2:3) + receiver(nodes=1:2) + diff(size) + diff(size, 0, 'h-t', negonly) + "
      "idegree(0:2) + odegree(0:2, group) + idegree(0:1, group, TRUE) + idegrange(2) + "
      "odegrange(1, 3) + istar(2) + ostar(2, group) + gwidegree(0.5, TRUE) + "
      "gwodegree(1, TRUE) + idegree1.5 + odegree1.5 + m2star + ttriple + ctriple + "
      "ttriple(group) + ctriple(group) + transitive + intransitive + triadcensus(0:15) + "
      "cycle(2)",
      OF_TYPE("ITP") OF_TYPE("RTP") OF_TYPE("OSP") OF_TYPE("ISP") ONE_MODE}},
    {0,
     true,
     7,
     {ANY_GRAPH NO_DIRECTION "diff(size)",
      "b1factor(group) + b2factor(group) + b1cov(size) + b2cov(size) + b1sociality(2:3) + "
      "b2sociality(1:2) + b1degree(0:2) + b2degree(0:2, group) + b1degrange(1, 3) + "
      "b2degrange(1, by=group, homophily=TRUE) + b1concurrent + b2concurrent(group) + b1star(2) + "
      "b2star(1:2, group) + gwb1degree(0.5, TRUE) + gwb2degree(fixed=FALSE, cutoff=2) + "
      "b1nodematch(group) + b2nodematch(group, TRUE, levels=2) + b1dsp(0:2) + b2dsp(0:2) + "
      "gwb1dsp(0.5, TRUE) + gwb2dsp(0.5, TRUE)"}}};

/* A graph as a list of edges, and as a toggle graph, with a formula on its nodes. */
typedef struct {
    const kind *kind;
    uint64_t n;
    rgm_formula *formula;
    rgm_toggle_graph *toggled;
    rgm_node *ends;
    uint64_t edges;
    double *change;
    rgm_pool pool;
} rig;

static void rig_clear(rig *self)
{
    rgm_toggle_graph_free(self->toggled);
    rgm_formula_free(self->formula);
    rgm_pool_clear(&self->pool);
}

#define RIG(name) __attribute__((cleanup(rig_clear))) rig name

static rig make_rig(const kind *of, uint64_t n, const char *text)
{
    rig self = {of, n};
    RGM_OWNED(rgm_graph) other = GRAPH(n, of->flags, 0, 1, 2, 1, 3, 0, 0, 2);
    OK(rgm_define_graph(context, "other", other));
    RGM_OWNED(rgm_graph) nodes = with_attributes(GRAPH(n, of->flags, 0, 1), of->two_modes);
    OK(rgm_formula_bind(context, text, nodes, RGM_FORMULA_OF_ERGM, &self.formula));
    OK(rgm_toggle_graph_new(context, n, nodes->directed, self.formula->modes, &self.toggled));
    self.ends = rgm_pool_array(context, &self.pool, 10000, RGM_EDGE_BYTES);
    self.change = rgm_pool_array(context, &self.pool, self.formula->count, sizeof(double));
    OK(self.pool.status);
    return self;
}

static void toggle(rig *self, rgm_node tail, rgm_node head)
{
    if (!rgm_toggle_has(self->toggled, tail, head)) {
        REQUIRE(rgm_toggle_add(context, self->toggled, tail, head) == RGM_OK);
        memcpy(self->ends + 2 * self->edges++, (rgm_node[]){tail, head}, RGM_EDGE_BYTES);
        return;
    }
    rgm_toggle_remove(self->toggled, tail, head);
    rgm_node *at = self->ends;
    while (!(at[0] == tail && at[1] == head) &&
           !(at[0] == head && at[1] == tail && !self->kind->flags)) {
        at += 2;
    }
    memmove(at, self->ends + 2 * --self->edges, RGM_EDGE_BYTES);
}

static void measure(const rig *self, double *values)
{
    RGM_OWNED(rgm_graph) graph = make_graph(self->n, self->kind->flags, self->ends, self->edges);
    REQUIRE(rgm_formula_measure(context, self->formula, graph, values) == RGM_OK);
    for (size_t i = 0; i < self->formula->term_count; i++) {
        const rgm_term *term = &self->formula->terms[i];
        for (size_t j = term->first; j < term->first + term->count; j++) {
            REQUIRE(term->least <= values[j] && values[j] <= term->most);
        }
    }
}

static bool have_common_neighbor(const rgm_toggle_graph *graph, rgm_node a, rgm_node b)
{
    uint32_t count = 0;
    for (unsigned sides = 0; sides < 4; sides++) {
        count += rgm_toggle_shared(graph, sides % 2, a, sides / 2, b);
    }
    return count > 0;
}

static void check_change(const rig *self, rgm_node tail, rgm_node head, const double *now,
                         const double *toggled)
{
    bool present = rgm_toggle_has(self->toggled, tail, head);
    bool closes = have_common_neighbor(self->toggled, tail, head);
    find_changes(self->formula, self->toggled, tail, head, present, self->change);
    for (size_t i = 0; i < self->formula->term_count; i++) {
        const rgm_term *term = &self->formula->terms[i];
        for (size_t j = term->first; j < term->first + term->count; j++) {
            double wanted = present ? now[j] - toggled[j] : toggled[j] - now[j];
            if (!(fabs(self->change[j] - wanted) <= 1e-12 * (1 + fabs(now[j]))) ||
                (term->closes_triangles && !closes && wanted != 0)) {
                ck_abort_msg("%s changes by %g at %u, %u, and not by %g", self->formula->names[j],
                             self->change[j], tail, head, wanted);
            }
        }
    }
}

static bool is_dyad(const kind *of, rgm_node tail, rgm_node head)
{
    return tail != head && (!of->two_modes || (tail + head) % 2);
}

/* Step number s of a Gray code toggles the dyad whose number is that of the lowest bit of s. */
static void check_all_graphs(const kind *of, uint64_t n, const char *text)
{
    RIG(self) = make_rig(of, n, text);
    rgm_node dyads[32][2] = {{0}};
    unsigned count = 0;
    for (rgm_node pair = 0; pair < n * n; pair++) {
        rgm_node tail = pair / (rgm_node)n;
        rgm_node head = pair % (rgm_node)n;
        if (is_dyad(of, tail, head) && (of->flags || tail < head)) {
            memcpy(dyads[count++], (rgm_node[]){tail, head}, RGM_EDGE_BYTES);
        }
    }
    size_t width = self.formula->count;
    double *values = rgm_pool_array(context, &self.pool, width << count, sizeof *values);
    OK(self.pool.status);
    for (uint32_t step = 0; step < 2U << count; step++) {
        uint32_t code = step % (1U << count) ^ step % (1U << count) / 2;
        if (step < 1U << count) {
            measure(&self, values + code * width);
        }
        for (unsigned i = 0; step >= 1U << count && i < count; i++) {
            bool swap = !of->flags && (step + i) % 2;
            check_change(&self, dyads[i][swap], dyads[i][!swap], values + code * width,
                         values + (code ^ 1U << i) * width);
        }
        const rgm_node *dyad = dyads[rgm_min((unsigned)__builtin_ctz(step + 1), count - 1)];
        toggle(&self, dyad[0], dyad[1]);
    }
}

TEST_EACH(changes_are_differences_on_all_tiny_graphs, 2 * RGM_COUNT_OF(kinds))
{
    const kind *of = &kinds[_i / 2];
    check_all_graphs(of, of->tiny_n, of->formulas[_i % 2]);
}

static uint32_t draw(uint64_t below)
{
    return (uint32_t)gsl_rng_uniform_int(context->rng, below);
}

/* Draws among `active` nodes that are spread over all. A third of the edges are at node 0. */
static void draw_dyad(const rig *self, uint64_t active, rgm_node *ends)
{
    do {
        uint64_t spacing = (self->n / active - 1) | 1;
        bool turned = draw(2);
        ends[turned] = (rgm_node)(draw(3) ? draw(active) * spacing : 0);
        ends[!turned] = (rgm_node)(draw(active) * spacing);
    } while (!is_dyad(self->kind, ends[0], ends[1]));
}

static void check_random_graph(const kind *of, uint64_t n, uint64_t active, uint64_t edges,
                               const char *text)
{
    RIG(self) = make_rig(of, n, text);
    double *values = rgm_pool_array(context, &self.pool, 2 * self.formula->count, sizeof *values);
    OK(self.pool.status);
    double *now = values;
    double *toggled = values + self.formula->count;
    rgm_node ends[2];
    while (self.edges < edges) {
        draw_dyad(&self, active, ends);
        if (!rgm_toggle_has(self.toggled, ends[0], ends[1])) {
            toggle(&self, ends[0], ends[1]);
        }
    }
    measure(&self, now);
    for (int trial = 0; trial < 24; trial++) {
        draw_dyad(&self, active, ends);
        toggle(&self, ends[0], ends[1]);
        measure(&self, toggled);
        check_change(&self, ends[0], ends[1], toggled, now);
        toggle(&self, ends[0], ends[1]);
        check_change(&self, ends[0], ends[1], now, toggled);
    }
}

/* With bit rows of two words, of several, and with none. */
TEST_EACH(changes_are_differences_on_larger_graphs, 2 * RGM_COUNT_OF(kinds))
{
    const kind *of = &kinds[_i / 2];
    check_random_graph(of, 70, 70, 500, of->formulas[_i % 2]);
    check_random_graph(of, 400, 400, 1500, of->formulas[_i % 2]);
    check_random_graph(of, 20000, 100, 500, of->formulas[_i % 2]);
}

TEST_EACH(long_cycles_change_as_they_are_counted, RGM_COUNT_OF(kinds))
{
    check_random_graph(&kinds[_i], 12, 12, 28, kinds[_i].flags ? "cycle(2:8)" : "cycle(3:8)");
}

static bool is_special(const rgm_term *term, bool directed, rgm_node tail, rgm_node head)
{
    for (uint64_t i = 0; i < term->special_pair_count; i++) {
        const rgm_node *ends = term->special_pairs + 2 * i;
        if ((ends[0] == tail && ends[1] == head) ||
            (!directed && ends[0] == head && ends[1] == tail)) {
            return true;
        }
    }
    return false;
}

/* The first node with the class and the mode of `node`, other than `taken`. */
static rgm_node first_alike(const rig *self, const rgm_term *term, rgm_node node, rgm_node taken)
{
    rgm_node first = 0;
    while (first == taken ||
           (term->node_class && term->node_class[first] != term->node_class[node]) ||
           (self->kind->two_modes && (first + node) % 2)) {
        first++;
    }
    REQUIRE(!term->node_class || term->node_class[first] < term->class_count);
    return first;
}

TEST_EACH(independent_changes_depend_only_on_classes, 2 * RGM_COUNT_OF(kinds))
{
    const uint32_t n = 40;
    RIG(self) = make_rig(&kinds[_i / 2], n, kinds[_i / 2].formulas[_i % 2]);
    for (uint32_t pair = 0; pair < n * n; pair++) {
        for (size_t i = 0; is_dyad(self.kind, pair / n, pair % n) && i < self.formula->term_count;
             i++) {
            const rgm_term *term = &self.formula->terms[i];
            if (term->dependence == RGM_ON_ANY_EDGE ||
                is_special(term, self.kind->flags, pair / n, pair % n)) {
                continue;
            }
            const rgm_toggle_graph *graph =
                term->dependence == RGM_ON_NO_EDGE ? NULL : self.toggled;
            double changes[2][32] = {0};
            term->change(term, graph, pair / n, pair % n, false, changes[0]);
            rgm_node tail = first_alike(&self, term, pair / n, n);
            if (!term->special_pairs) {
                term->change(term, graph, tail, first_alike(&self, term, pair % n, tail), false,
                             changes[1]);
            }
            for (size_t j = 0; j < term->count; j++) {
                REQUIRE(changes[0][j] == changes[1][j]);
            }
        }
    }
}

static bool is_tested(const rgm_term_type *type)
{
    bool found = false;
    for (size_t i = 0; i < 2 * RGM_COUNT_OF(kinds) && !found; i++) {
        RIG(self) = make_rig(&kinds[i / 2], 7, kinds[i / 2].formulas[i % 2]);
        for (size_t j = 0; j < self.formula->term_count; j++) {
            found |= self.formula->terms[j].type == type;
        }
    }
    return found;
}

/* A new term must be added above, unless it has no change statistic. */
TEST(no_term_with_a_change_statistic_is_left_out)
{
    for (const rgm_term_type *const *family = rgm_term_families; *family; family++) {
        bool has_changes = is_tested(*family);
        for (const rgm_term_type *type = *family; has_changes && type->name; type++) {
            ck_assert_msg(!type->summary || is_tested(type), "%s is not tested", type->name);
        }
    }
}

TEST(a_curved_term_gives_the_fixed_one_and_its_slope)
{
    RGM_OWNED(rgm_graph) graph = sample_of("barabasi-albert n=300 m=5");
    for (int i = 0; i < 2; i++) {
        const char *name = i ? "gwesp" : "gwdegree";
        char text[80];
        double fixed[3];
        for (int step = 0; step < 3; step++) {
            rgm_format(text, sizeof text, "%s(%.5f, fixed=TRUE)", name, 0.7 + (step - 1) * 1e-4);
            fixed[step] = value_of(graph, text);
        }
        RGM_OWNED(rgm_formula) formula = NULL;
        OK(rgm_formula_bind(context, name, graph, RGM_FORMULA_OF_ERGM, &formula));
        ck_assert_str_eq(formula->terms->curve, name);
        rgm_term curved = *formula->terms;
        OK(curved.at_decay(context, &curved, 0.7, &formula->memory, formula->terms));
        formula->count = 2;
        double values[2];
        OK(rgm_formula_measure(context, formula, graph, values));
        ck_assert_double_eq_tol(values[0], fixed[1], 1e-9);
        ck_assert_double_eq_tol(values[1], (fixed[2] - fixed[0]) / 2e-4, 1e-4);
    }
}
