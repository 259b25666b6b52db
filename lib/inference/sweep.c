/* Simulates a model along one parameter, beside its closed forms. */
#include "core/arguments.h"
#include "inference/names.h"
#include "inference/statistics.h"

#include <math.h>
#include <rgm/registry.h>
#include <rgm/theory.h>

enum {
    DEFAULT_SAMPLES = 20
};

typedef struct {
    const char *spec;
    const char *parameter;
    const char *statistics;
    uint64_t samples;
    rgm_result *result;
} sweep;

static rgm_status model_at(rgm_context *context, const sweep *self, double value, rgm_model **model)
{
    RGM_POOL(pool);
    size_t size = strlen(self->spec) + strlen(self->parameter) + sizeof " =" + RGM_REAL_TEXT_SIZE;
    char *spec = rgm_pool_array(context, &pool, size, 1);
    RGM_TRY(pool.status);
    char text[RGM_REAL_TEXT_SIZE];
    rgm_format(spec, size, "%s %s=%s", self->spec, self->parameter, rgm_format_real(text, value));
    return rgm_model_from_spec(context, spec, model);
}

static void put_theory(rgm_result *result, const rgm_result *theory, const char *statistic)
{
    char figure[RGM_NAME_SIZE];
    rgm_format(figure, sizeof figure, "%s", statistic);
    rgm_respell(figure, '-', '_');
    size_t row = 0;
    while (row < rgm_result_row_count(theory, "figures") &&
           strcmp(rgm_result_text(theory, "figures", "name", row), figure) != 0) {
        row++;
    }
    rgm_put_real(result, "sweep", "theory", rgm_result_real(theory, "figures", "value", row));
    rgm_put_text(result, "sweep", "theory_kind", rgm_result_text(theory, "figures", "kind", row));
}

static rgm_status bind_to_model(rgm_context *context, const char *text, const rgm_model *model,
                                rgm_formula **formula)
{
    RGM_EDGE_LIST(none);
    RGM_OWNED(rgm_graph) nodes = NULL;
    RGM_TRY(rgm_graph_adopt(context, model->n, &none, model->nodes, model->flags & RGM_DIRECTED,
                            &nodes));
    return rgm_bind_for_samples(context, text, nodes, model->expected_edges, formula);
}

static rgm_status simulate_at(rgm_context *context, const sweep *self, double value)
{
    RGM_OWNED(rgm_model) model = NULL;
    RGM_TRY(model_at(context, self, value, &model));
    RGM_OWNED(rgm_formula) formula = NULL;
    RGM_TRY(bind_to_model(context, self->statistics, model, &formula));
    RGM_OWNED(rgm_result) theory = NULL;
    rgm_theory_options few_rows = {.size = sizeof few_rows, .rows = 2};
    RGM_TRY(rgm_model_theory(context, model, &few_rows, &theory));
    RGM_ENSEMBLE(ensemble);
    rgm_measure measure = rgm_measure_of(formula);
    RGM_NULL(null);
    RGM_TRY(rgm_null_of_model(context, NULL, model, self->samples, &null));
    RGM_TRY(rgm_ensemble_draw(context, &null, &measure, &ensemble));
    for (size_t j = 0; j < formula->count; j++) {
        rgm_put_real(self->result, "sweep", "value", value);
        rgm_put_text(self->result, "sweep", "statistic", formula->names[j]);
        rgm_put_real(self->result, "sweep", "mean", ensemble.scores[j].mean);
        rgm_put_real(self->result, "sweep", "sd", ensemble.scores[j].sd);
        put_theory(self->result, theory, formula->names[j]);
        if (ensemble.scores[j].samples < self->samples) {
            rgm_put_note(self->result, "Samples in which %.80s is undefined are left out.",
                         formula->names[j]);
        }
    }
    if (!ensemble.mixed) {
        rgm_put_note(self->result, "Where the model's chain did not mix, there is no mean or sd.");
    }
    rgm_put_sampled_formula(self->result, formula);
    return RGM_OK;
}

rgm_status rgm_sweep(rgm_context *context, const char *spec, const char *parameter,
                     const double *values, uint64_t count, const char *statistics,
                     const rgm_sweep_options *options, rgm_result **result)
{
    RGM_OUTPUT(context, result);
    RGM_REQUIRE(context, spec);
    RGM_REQUIRE(context, parameter);
    RGM_REQUIRE(context, values);
    if (count < 1 || count > UINT32_MAX) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "count is %" PRIu64 "; it must be from 1 to 2^32-1", count);
    }
    rgm_sweep_options chosen;
    RGM_TRY(rgm_read_options(context, options, &chosen, sizeof chosen));
    RGM_TRY(rgm_check_bits(context, "flags", chosen.flags, 0));
    RGM_TRY(rgm_settle_samples(context, DEFAULT_SAMPLES, &chosen.samples));
    RGM_OWNED(rgm_result) built = rgm_result_new(context);
    sweep self = {spec, parameter, statistics, chosen.samples, built};
    /* A value that the model refuses should not wait for the simulations before it. */
    for (uint64_t i = 0; i < count; i++) {
        RGM_OWNED(rgm_model) model = NULL;
        RGM_TRY(rgm_poll(context));
        RGM_TRY(model_at(context, &self, values[i], &model));
    }
    rgm_put_text(built, NULL, "model", spec);
    rgm_put_text(built, NULL, "parameter", parameter);
    rgm_put_integer(built, NULL, "samples", self.samples);
    RGM_PLAN(context, plan, "the sweep", count);
    for (uint64_t i = 0; i < count; i++) {
        rgm_plan_step(&plan, 1);
        RGM_TRY(simulate_at(context, &self, values[i]));
    }
    return rgm_result_finish(&built, result);
}
