/* Every pass of the chains, and the exact sampler, against the enumerated law. */
#include "ergm/sampler.h"
#include "support/attributes.h"
#include "support/tiny_ergm.h"

enum {
    DRAWS = 12000,
    SWEEPS_BETWEEN_DRAWS = 10,
    DEGREES = KEEPS_OUT | KEEPS_IN
};

#define GWESP "gwesp(0.5, fixed=TRUE)"

static const tiny_ergm chained[] = {
    {UNDIRECTED, 5, "edges + nodematch(group) + " GWESP, {-1.6, 0.7, 0.5}},
    {UNDIRECTED, 5, "edges + edgecov(other) + triangle", {-2, 1.5, 0.8}},
    {UNDIRECTED, 5, "edges + nodecov(size) + kstar(2) + isolates", {0.6, 0.3, -0.5, 0.4}},
    {UNDIRECTED, 4, "edges + triangle", {2.5, -0.6}},
    {UNDIRECTED, 5, "edges + nodematch(group) + triangle", {0.3, -INFINITY, -INFINITY}},
    {UNDIRECTED, 5, "edges + gwesp", {-1.5, 0.4, 0.5}, .counted = "edges + " GWESP},
    {DIRECTED, 4, "edges + mutual + nodeicov(size) + " GWESP, {-2.2, 1.2, 0.2, 0.4}},
    {DIRECTED, 3, "edges + edgecov(other) + ctriple + ostar(2)", {-0.5, 0.8, 1, -0.4}},
    {TWO_MODES, 6, "edges + b1cov(size) + gwb1dsp(0.5, fixed=TRUE)", {-0.8, 0.2, 0.5}},

    {UNDIRECTED, 5, "nodematch(group) + " GWESP, {0.8, 0.4}, 0x0f, "edges", KEEPS_EDGES},
    {UNDIRECTED, 5, "edgecov(other) + kstar(2)", {0.8, 0.3}, 0x07, "edges", KEEPS_EDGES},
    {DIRECTED, 4, "mutual + ttriple", {1, 0.5}, 0x0f, "edges", KEEPS_EDGES},
    {TWO_MODES, 6, "b2star(2) + b1cov(size)", {0.6, 0.2}, 0x0f, "edges", KEEPS_EDGES},
    {UNDIRECTED, 6, "nodematch(group) + " GWESP, {0.7, 0.4}, 0x52a7, "degrees", DEGREES},
    {DIRECTED, 5, "mutual + absdiff(size) + ttriple", {0.8, 0.2, 0.4}, 0x54a63, "degrees", DEGREES},
    /* A directed triangle, which no swap can reverse. */
    {DIRECTED, 3, "edgecov(other)", {0.7}, 0x19, "degrees", DEGREES},
    {DIRECTED, 4, "mutual + nodeicov(size) + " GWESP, {1, 0.2, 0.5}, 0x35b, "odegrees", KEEPS_OUT},
    {DIRECTED, 4, "mutual + nodeocov(size) + ttriple", {1, 0.2, 0.5}, 0x35b, "idegrees", KEEPS_IN},
    {TWO_MODES, 7, "absdiff(size) + cycle(4)", {0.3, 0.8}, 0x35b, "degrees", DEGREES},
    {TWO_MODES, 6, "b2star(2) + b2cov(size)", {0.5, 0.2}, 0x05b, "b1degrees", KEEPS_OUT},
    {TWO_MODES, 6, "b1star(2) + b1cov(size)", {0.5, 0.2}, 0x05b, "b2degrees", KEEPS_IN},

    {UNDIRECTED, 5, "edges + triangle", {0.3, 1}, 0, "bd(maxout=2)", .most = {2, 2}},
    {DIRECTED, 4, "edges + mutual", {0.3, 1}, 0, "bd(maxout=1, maxin=2)", .most = {1, 2}},
    {UNDIRECTED,
     5,
     "edges + triangle",
     {-0.8, 0.7},
     0x2b1,
     "bd(minout=1, maxout=3)",
     0,
     {1, 1},
     {3, 3}},
    /* The bounds block every toggle, and then every move of one tie as well. */
    {DIRECTED,
     4,
     "mutual + nodeicov(size)",
     {1, 0.3},
     0x311,
     "bd(minout=1, maxout=1)",
     0,
     {1},
     {1}},
    {UNDIRECTED,
     6,
     "triangle + nodematch(group)",
     {0.7, 0.5},
     0x7023,
     "bd(minout=2, maxout=2)",
     0,
     {2, 2},
     {2, 2}},
    {UNDIRECTED, 5, "triangle", {1}, 0x291, "edges + bd(maxout=2)", KEEPS_EDGES, .most = {2, 2}},
    {DIRECTED,
     4,
     "mutual + ctriple",
     {1, 0.5},
     0x51b,
     "odegrees + bd(maxin=2)",
     KEEPS_OUT,
     .most = {0, 2}},
};

static const tiny_ergm factored[] = {
    {UNDIRECTED, 5, "edges + nodematch(group) + absdiff(size)", {-1.5, 1, -0.2}},
    {UNDIRECTED, 5, "edges + edgecov(other) + nodematch(group)", {-1, 1.5, -INFINITY}},
    {DIRECTED, 3, "edges + mutual + nodeocov(size) + edgecov(other)", {-1, 1.5, 0.2, 0.6}},
    {TWO_MODES, 6, "edges + b1cov(size)", {-1, 0.3}},
};

static rgm_model *model_for(const tiny_graphs *graphs, double scale)
{
    const tiny_ergm *tiny = graphs->model;
    RGM_OWNED(rgm_graph) graph = tiny_graph(tiny, tiny->observed);
    double coefficients[MOST_TINY_STATISTICS];
    for (size_t k = 0; k < MOST_TINY_STATISTICS; k++) {
        coefficients[k] = tiny->coefficients[k] * scale;
    }
    rgm_ergm_options options = {sizeof options, .constraints = tiny->constraints};
    rgm_model *model;
    OK(rgm_model_ergm(context, tiny->formula, coefficients, graphs->count + (tiny->counted != NULL),
                      graph, &options, &model));
    return model;
}

typedef struct {
    const tiny_graphs *graphs;
    const rgm_ergm_law *law;
    rgm_ergm_chain *chain;
} walk;

static rgm_graph *next_graph(void *user)
{
    const walk *self = user;
    RGM_EDGE_LIST(ties);
    OK(rgm_ergm_chain_run(context, self->chain, self->law, SWEEPS_BETWEEN_DRAWS));
    OK(rgm_ergm_chain_ties(context, self->chain, &ties));
    const tiny_ergm *tiny = self->graphs->model;
    return make_graph(tiny->n, tiny->kind == DIRECTED ? RGM_DIRECTED : 0, ties.ends, ties.count);
}

/* The statistics that the chain has added up must be those of its graph. */
static void assert_statistics_kept(const walk *self, const rgm_graph *start)
{
    const rgm_ergm_space *space = self->law->space;
    RGM_OWNED(rgm_graph) end = with_attributes(next_graph((void *)self), space->modes);
    OK(rgm_ergm_chain_tally(context, self->chain));
    double before[MOST_TINY_STATISTICS];
    double after[MOST_TINY_STATISTICS];
    OK(rgm_formula_measure(context, space->formula, start, before));
    OK(rgm_formula_measure(context, space->formula, end, after));
    for (size_t k = 0; k < space->count && !self->graphs->model->counted; k++) {
        ck_assert_double_eq_tol(self->chain->statistics[k], after[k] - before[k], 1e-6);
    }
}

TEST_EACH(one_long_chain_follows_the_law, RGM_COUNT_OF(chained))
{
    const tiny_ergm *tiny = &chained[_i];
    RGM_OWNED(tiny_graphs) graphs = list_tiny_graphs(tiny);
    RGM_OWNED(graph_law) law = tiny_law(graphs, tiny->coefficients);
    RGM_OWNED(rgm_model) model = model_for(graphs, 1);
    RGM_OWNED(rgm_graph) start = tiny_graph(tiny, tiny->observed);
    const rgm_ergm_sampler *sampler = model->state;
    RGM_OWNED(rgm_ergm_chain) chain = NULL;
    RGM_EDGE_LIST(ties);
    OK(rgm_ergm_ties(context, sampler->space, start, &ties));
    OK(rgm_ergm_chain_new(context, sampler->space, rgm_key_draw(context), 0, &chain));
    OK(rgm_ergm_chain_start(context, chain, &ties, false));
    walk self = {graphs, sampler->law, chain};
    ck_assert_uint_gt(graph_law_size(law), 1);
    assert_sampler_follows(law, next_graph, &self, graph_law_size(law) < 10 ? 3 * DRAWS : DRAWS);
    assert_statistics_kept(&self, start);
}

TEST_EACH(default_burn_in_and_spacing_give_the_law, 3)
{
    const tiny_ergm *tiny = &chained[(int[]){0, 7, 13}[_i]];
    RGM_OWNED(tiny_graphs) graphs = list_tiny_graphs(tiny);
    RGM_OWNED(graph_law) law = tiny_law(graphs, tiny->coefficients);
    RGM_OWNED(rgm_model) model = model_for(graphs, 1);
    assert_model_follows(law, model, DRAWS / 3);
}

/* With no weight on triangles, a sweep renews most ties, so the time is a sweep or two. */
TEST(a_long_burn_in_does_not_lengthen_the_measured_time)
{
    RGM_OWNED(rgm_model) model = NULL;
    OK(rgm_model_from_spec(
        context, "ergm formula=edges+triangle coefficients=-3,0 n=30 burn-in=5000", &model));
    ck_assert_double_lt(((const rgm_ergm_sampler *)model->state)->time, 4);
}

TEST(other_coefficients_are_rejected)
{
    RGM_OWNED(tiny_graphs) graphs = list_tiny_graphs(&chained[0]);
    RGM_OWNED(graph_law) law = tiny_law(graphs, chained[0].coefficients);
    RGM_OWNED(rgm_model) model = model_for(graphs, 1.3);
    ck_assert_double_lt(model_law_p(law, model, DRAWS / 3), TEST_LEVEL);
}

TEST_EACH(models_that_factor_by_pair_are_exact, RGM_COUNT_OF(factored))
{
    RGM_OWNED(tiny_graphs) graphs = list_tiny_graphs(&factored[_i]);
    RGM_OWNED(graph_law) law = tiny_law(graphs, factored[_i].coefficients);
    RGM_OWNED(rgm_model) model = model_for(graphs, 1);
    ck_assert_ptr_null(((const rgm_ergm_sampler *)model->state)->law);
    assert_model_follows(law, model, DRAWS);
}
