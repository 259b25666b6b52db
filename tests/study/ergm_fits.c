/* Every fit of statnet's table, and whether the Monte Carlo errors that a fit claims are true. */
#include "support/results.h"
#include "support/statnet_fits.h"

#include <math.h>
#include <stdio.h>

enum {
    SEEDS = 100,
    MOST_VALUES = 12
};

static const char *const models[] = {
    "flo_wealth",       "flo_edgecov",         "flo_triangle",
    "mesa_independent", "mesa_gwesp",          "mesa_missing",
    "mesa_tutorial",    "mesa_degrees",        "mesa_degenerate",
    "magnolia_gwesp",   "magnolia_degenerate", "magnolia_independent",
    "sampson_mutual",   "sampson_offset",      "sampson_odegrees",
    "sampson_bd",       "lazega_gwesp",        "lazega_curved",
    "davis_gw",         "davis_stars",         "davis_bipartite",
    "kapferer_gw",      "ecoli_degree",        "dixon_gwesp"};

TEST_EACH(every_fit_agrees_with_statnets, RGM_COUNT_OF(models))
{
    assert_fit_agrees(models[_i]);
}

/* Its means match where a sixth of the graphs are nearly empty, and chains seldom pass between the
 * two kinds. */
TEST_EACH(a_model_with_a_nearly_empty_mode_is_called_degenerate, 3)
{
    RGM_OWNED(rgm_graph) graph = statnet_network("lazega");
    RGM_OWNED(rgm_result) fit = NULL;
    rgm_fit_options options = {sizeof options,
                               .formula = "edges + gwdegree(0.693, fixed=TRUE) + absdiff(Age)"};
    rgm_context_use_substream(context, (rgm_key){.low = 1}, (uint64_t)_i);
    if (graph) {
        OK(rgm_fit(context, "ergm", graph, &options, &fit, NULL));
        REQUIRE(!rgm_result_integer(fit, NULL, "converged", 0));
        REQUIRE(has_note(fit, "degenerate") && has_note(fit, "The term to blame is gwdegree"));
    }
}

static const char *const repeated[][3] = {
    {"faux.mesa.high", "edges + nodematch(Grade) + nodematch(Sex) + gwesp(0.25, fixed=TRUE)"},
    {"lazega", "edges + nodecov(Seniority) + nodematch(Office) + gwesp"},
    {"davis", "edges + gwb1degree(0.5, fixed=TRUE) + gwb2dsp(0.5, fixed=TRUE)"},
    {"samplike", "mutual + nodematch(group) + gwesp(0.5, fixed=TRUE)", "odegrees"}};

typedef struct {
    double sum, squares, claimed;
} spread;

static void add(spread *self, double value, double error)
{
    self->sum += value;
    self->squares += value * value;
    self->claimed += error * error;
}

/* A ratio from 100 seeds has a standard error of 0.07. */
static void assert_error_is_true(const char *name, spread self)
{
    double ratio =
        sqrt((self.squares - self.sum * self.sum / SEEDS) / (SEEDS - 1) / (self.claimed / SEEDS));
    printf("%-24s varies over seeds by %.2f of its claimed error\n", name, ratio);
    ck_assert_double_eq_tol(ratio, 1, 0.4);
}

TEST_EACH(monte_carlo_errors_are_the_spread_over_seeds, RGM_COUNT_OF(repeated))
{
    RGM_OWNED(rgm_graph) graph = statnet_network(repeated[_i][0]);
    rgm_fit_options options = {sizeof options, .formula = repeated[_i][1],
                               .constraints = repeated[_i][2]};
    spread estimates[MOST_VALUES] = {0};
    spread likelihood = {0};
    for (int seed = 1; graph && seed <= SEEDS; seed++) {
        RGM_OWNED(rgm_result) fit = NULL;
        OK(rgm_fit(context, "ergm", graph, &options, &fit, NULL));
        add(&likelihood, rgm_result_real(fit, NULL, "log_likelihood", 0),
            rgm_result_real(fit, NULL, "log_likelihood_error", 0));
        for (size_t k = 0; k < rgm_result_row_count(fit, "parameters"); k++) {
            add(&estimates[k], rgm_result_real(fit, "parameters", "estimate", k),
                rgm_result_real(fit, "parameters", "mc_error", k));
            if (seed == SEEDS) {
                assert_error_is_true(rgm_result_text(fit, "parameters", "name", k), estimates[k]);
            }
        }
    }
    if (graph) {
        assert_error_is_true("the log-likelihood", likelihood);
    }
}
