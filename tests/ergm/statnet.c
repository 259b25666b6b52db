/* The quick ones among statnet's fits. tests/study/ergm_fits.c has them all. */
#include "support/results.h"
#include "support/statnet_fits.h"

static const char *const models[] = {"flo_wealth",           "flo_edgecov",      "mesa_independent",
                                     "magnolia_independent", "flo_triangle",     "sampson_mutual",
                                     "sampson_offset",       "sampson_odegrees", "sampson_bd",
                                     "mesa_gwesp",           "lazega_curved",    "davis_gw",
                                     "davis_bipartite",      "kapferer_gw",      "mesa_degenerate"};

TEST_EACH(fits_agree_with_statnets, RGM_COUNT_OF(models))
{
    assert_fit_agrees(models[_i]);
}

TEST(a_model_that_collapses_to_no_ties_is_called_degenerate)
{
    RGM_OWNED(rgm_graph) graph = statnet_network("lazega");
    RGM_OWNED(rgm_result) fit = NULL;
    rgm_fit_options options = {sizeof options, .formula = "edges + gwdegree(0.693, fixed=TRUE)"};
    if (graph) {
        OK(rgm_fit(context, "ergm", graph, &options, &fit, NULL));
        REQUIRE(!rgm_result_integer(fit, NULL, "converged", 0));
        REQUIRE(has_note(fit, "degenerate") && has_note(fit, "The term to blame is gwdegree"));
    }
}
