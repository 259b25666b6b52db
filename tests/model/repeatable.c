/* A seed gives one graph, whatever the threads, the kernels and the parts. */
#include "support/repeatable.h"
#include "support/callbacks.h"
#include "support/suite.h"

static const char *const specs[] = {"gnp n=200 p=0.05",
                                    "gnm n=5 m=7",
                                    "gnp n=100000 p=0.00015",
                                    "gnp n=1100 p=0.6 directed loops",
                                    "gnp n=4000 p=0.03 loops",
                                    "gnm n=100000 m=700000 directed",
                                    "gnm n=4000000000 m=300000",
                                    "watts-strogatz n=20000 k=10 p=0.2",
                                    "watts-strogatz n=300 k=280 p=0.9",
                                    "watts-strogatz n=70001 k=10 p=0.2 loops multi",
                                    "barabasi-albert n=20000 m=5",
                                    "barabasi-albert n=1000 m=80 multi",
                                    "price n=20000 c=3 a=0.5",
                                    "price n=200000 c=3 a=2 multi",
                                    "configuration degrees=5,4,3,3,2,1 loops multi"};

TEST_EACH(threads_kernels_and_parts_give_one_graph, RGM_COUNT_OF(specs))
{
    RGM_OWNED(rgm_model) model = model_of(specs[_i]);
    assert_repeatable(model);
}

/* The expected edges only size the first array, so a low figure makes it grow under the threads. */
TEST(a_model_that_cannot_count_gives_the_same_graph_on_threads)
{
    RGM_OWNED(rgm_model) model = model_of("gnp n=100000 p=0.0002");
    RGM_OWNED(rgm_graph) expected = sample_on(model, 1, RGM_ISA_V4);
    rgm_model_type uncounted = *model->type;
    uncounted.count = NULL;
    model->type = &uncounted;
    model->expected_edges /= 3;
    RGM_OWNED(rgm_graph) graph = sample_on(model, 7, RGM_ISA_V4);
    assert_same_edges(graph, expected);
}

TEST_EACH(a_part_of_a_vast_graph_needs_only_its_share, 5)
{
    static const char *const vast[] = {
        "gnm n=4e9 m=1e13", "gnp n=1e7 p=0.2", "watts-strogatz n=1e9 k=20000 p=0.1 loops multi",
        "barabasi-albert n=1e9 m=10000 multi", "price n=1e9 c=10000 a=1e4 multi"};
    RGM_OWNED(rgm_model) model = model_of(vast[_i]);
    OK(rgm_context_set_memory_limit(context, 16 << 20));
    uint64_t edges = 0;
    OK(rgm_model_stream(context, model, 7654321, 10000000, count_edges, &edges));
    ck_assert_double_eq_tol((double)edges, 1e6, 1e4);
}

static int stop_at_once(void *calls, const rgm_node *ends, size_t edges)
{
    (void)ends, (void)edges;
    return ++*(int *)calls;
}

TEST(a_sink_stops_the_stream)
{
    RGM_OWNED(rgm_model) model = model_of("gnp n=1e9 p=0.5");
    int calls = 0;
    FAILS(rgm_model_stream(context, model, 0, 1, stop_at_once, &calls), RGM_ERROR_CANCELLED,
          "sink");
    ck_assert_int_eq(calls, 1);
    FAILS(rgm_model_stream(context, model, 8, 8, stop_at_once, &calls), RGM_ERROR_ARGUMENT,
          "part is 8 of 8");
}
