/* Every classic sampler, with every flag, against its enumerated law. */
#include "model/kernels/ring.h"
#include "model/kernels/ring_moves.h"
#include "random/binomial.h"
#include "random/subset.h"
#include "support/enumerate.h"

enum {
    SAMPLES = 40000
};

static const char *const specs[] = {
    "gnp n=4 p=0.3",
    "gnp n=4 p=0.8",
    "gnp n=3 p=0.4 loops",
    "gnp n=3 p=0.2 directed",
    "gnp n=3 p=0.3 directed loops",
    "gnm n=5 m=3",
    "gnm n=5 m=7",
    "gnm n=3 m=2 loops",
    "gnm n=4 m=2 directed",
    "gnm n=3 m=4 directed loops",
    "watts-strogatz n=5 k=2 p=0.4",
    "watts-strogatz n=4 k=2 p=0.9",
    "watts-strogatz n=6 k=4 p=0.6",
    "watts-strogatz n=4 k=2 p=0.5 directed",
    "watts-strogatz n=5 k=4 p=0.2 directed",
    "watts-strogatz n=4 k=2 p=0.5 loops multi",
    "watts-strogatz n=3 k=2 p=0.7 directed loops multi",
    "barabasi-albert n=3 m=1",
    "barabasi-albert n=6 m=1",
    "barabasi-albert n=6 m=2",
    "barabasi-albert n=6 m=3",
    "barabasi-albert n=5 m=2 multi",
    "price n=6 c=1 a=0.5",
    "price n=6 c=2 a=1",
    "price n=6 c=3 a=7.5 directed",
    "price n=4 c=2 a=0.7 multi",
    "configuration degrees=2,2 loops multi",
    "configuration degrees=3,0,2,2,1 loops multi",
    "configuration degrees=2,1,0,1 in-degrees=1,1,2,0 directed loops multi",
};

TEST_EACH(samplers_follow_their_laws, RGM_COUNT_OF(specs))
{
    RGM_OWNED(graph_law) law = enumerated_law(specs[_i]);
    RGM_OWNED(rgm_model) model = model_of(specs[_i]);
    ck_assert_uint_gt(graph_law_size(law), 1);
    assert_model_follows(law, model, SAMPLES);
}

/* One graph has most of the probability, so a bias towards it takes many samples to show. */
TEST(price_by_the_urn_follows_its_law)
{
    RGM_OWNED(graph_law) law = enumerated_law("price n=7 c=4 a=0.05");
    RGM_OWNED(rgm_model) model = model_of("price n=7 c=4 a=0.05");
    assert_model_follows(law, model, 400000);
}

/* Each second law differs a little from the first, and allows all of its graphs. */
TEST_EACH(a_neighbouring_law_is_rejected, 5)
{
    static const char *const pairs[][2] = {
        {"gnp n=4 p=0.3", "gnp n=4 p=0.32"},
        {"watts-strogatz n=5 k=2 p=0.4", "watts-strogatz n=5 k=2 p=0.44"},
        {"price n=6 c=1 a=1", "price n=6 c=1 a=1.2"},
        {"price n=7 c=4 a=0.05", "price n=7 c=4 a=0.07"},
        {"price n=4 c=2 a=0.7 multi", "price n=4 c=2 a=0.85 multi"}};
    RGM_OWNED(rgm_model) model = model_of(pairs[_i][0]);
    RGM_OWNED(graph_law) law = enumerated_law(pairs[_i][1]);
    ck_assert_double_lt(model_law_p(law, model, SAMPLES), TEST_LEVEL);
}

/* Tiny rings are all dense, so this runs the sparse method on them by hand. */
static void move_chosen(void *state, const uint64_t *edges, size_t count)
{
    rgm_ring_move(state, &context->stream, edges, count);
}

static rgm_graph *rewire_with_sparse_method(void *user)
{
    const rgm_model *model = user;
    uint64_t edges = (uint64_t)model->expected_edges;
    rgm_node ends[64];
    RGM_POOL(pool);
    rgm_ring_moves state = {.n = model->n,
                            .reach = edges / model->n,
                            .directed = model->flags & RGM_DIRECTED,
                            .ends = ends,
                            .moved = rgm_pair_set_new(context, &pool, edges)};
    rgm_write_ring(context, model->n, 0, edges, ends);
    uint64_t moves = rgm_random_binomial(&context->stream, edges, model->arguments[2].real);
    rgm_random_subset(&context->stream, 0, edges, moves, move_chosen, &state);
    return make_graph(model->n, model->flags, ends, edges);
}

TEST_EACH(the_sparse_ring_method_follows_the_law, 3)
{
    static const char *const rings[] = {"watts-strogatz n=4 k=2 p=0.9",
                                        "watts-strogatz n=6 k=4 p=0.6",
                                        "watts-strogatz n=5 k=4 p=0.2 directed"};
    RGM_OWNED(graph_law) law = enumerated_law(rings[_i]);
    RGM_OWNED(rgm_model) model = model_of(rings[_i]);
    assert_sampler_follows(law, rewire_with_sparse_method, model, SAMPLES);
}
