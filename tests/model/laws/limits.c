/* The memory limit, cancelling, specs, and parts of graphs too large to hold. */
#include "model/laws/checks.h"
#include "support/callbacks.h"

#include <string.h>

static const char *const specs[] = {
    "chung-lu weights=90,20,3.5,1,0,7 in-weights=1,7,90,20,0,3.5 directed",
    "beta weights=2,1,0.5,0.25",
    "block sizes=40,0,30 probabilities=0.5,0.125 loops",
    "block sizes=40,30 probabilities=0.5,0.125,0.25,1 directed",
    "newman-watts n=300 k=4 p=0.5",
    "attachment n=300 m=2 exponent=0.5 a=1 multi",
    "geometric n=500 r=0.125 dimension=3 torus=1",
    "tree n=300 directed",
};

static rgm_status use_model(const char *spec)
{
    RGM_OWNED(rgm_model) model = NULL;
    RGM_OWNED(rgm_graph) graph = NULL;
    RGM_OWNED(rgm_result) theory = NULL;
    RGM_TRY(rgm_model_from_spec(context, spec, &model));
    RGM_TRY(rgm_model_sample(context, model, &graph));
    return rgm_model_theory(context, model, NULL, &theory);
}

TEST_EACH(each_memory_limit_gives_a_graph_or_a_refusal, RGM_COUNT_OF(specs))
{
    rgm_status status = RGM_ERROR_MEMORY;
    for (uint64_t limit = 8; status != RGM_OK; limit += limit / 8) {
        REQUIRE(status == RGM_ERROR_MEMORY && limit < 1 << 20);
        OK(rgm_context_set_memory_limit(context, limit));
        status = use_model(specs[_i]);
    }
}

TEST_EACH(a_model_writes_the_spec_that_made_it, RGM_COUNT_OF(specs))
{
    char text[RGM_MESSAGE_SIZE] = "";
    RGM_OWNED(rgm_model) model = model_of(specs[_i]);
    OK(rgm_model_write_spec(context, model, append_text, text));
    ck_assert_str_eq(text, specs[_i]);
}

TEST_EACH(sampling_can_be_cancelled, 3)
{
    static const char *const long_specs[] = {"tree n=2e7", "attachment n=2e6 m=5 exponent=1.2",
                                             "geometric n=1e6 r=3 dimension=256"};
    RGM_OWNED(rgm_model) model = model_of(long_specs[_i]);
    rgm_graph *graph;
    OK(rgm_context_set_progress(context, cancel_at_once, NULL));
    ck_assert_int_eq(rgm_model_sample(context, model, &graph), RGM_ERROR_CANCELLED);
}

TEST_EACH(a_part_of_a_huge_graph_has_its_share_in_little_memory, 4)
{
    static const struct {
        const char *spec;
        uint64_t parts;
    } cases[] = {{"block sizes=1e9,2e9 probabilities=1e-5,1e-6", 10000000},
                 {"newman-watts n=4294967295 k=1000 p=0.5", 1000000},
                 {"geometric n=4294967295 r=1e-4 torus=1", 100000},
                 {"geometric n=1e7 r=1 torus=1", 10000000}};
    RGM_OWNED(rgm_model) model = model_of(cases[_i].spec);
    uint64_t edges = 0;
    OK(rgm_context_set_memory_limit(context, 16 << 20));
    OK(rgm_model_stream(context, model, cases[_i].parts - 1, cases[_i].parts, count_edges, &edges));
    assert_close((double)edges, rgm_model_expected_edges(model) / (double)cases[_i].parts, 0.25);
}

/* A spacing of 0 asks for the default, so it must not silence the refusal. */
TEST(an_ergm_that_did_not_mix_needs_a_real_spacing)
{
    RGM_OWNED(rgm_model)
    model = model_of("ergm formula=edges+triangle coefficients=-2,0.2 n=20 burn-in=4 spacing=0");
    rgm_graph *none;
    FAILS(rgm_model_sample(context, model, &none), RGM_ERROR_DATA, "did not mix");
}
