/* A model as the null. */
#include "inference/nulls/words.h"

#include <rgm/rewire.h>

static rgm_status draw(rgm_context *context, const rgm_null *null, rgm_runner *runner,
                       rgm_run_facts *facts, rgm_graph **graph)
{
    (void)runner;
    if (null->rival_count > 0) {
        rgm_stream stream;
        rgm_stream_open(&stream, context, rgm_key_draw(context), 0);
        const rgm_model *rival = null->rivals[rgm_random_below(&stream, null->rival_count)];
        return rgm_model_sample(context, rival, graph);
    }
    if (!(null->model->type->traits & RGM_TRAIT_CHAIN)) {
        return rgm_model_sample(context, null->model, graph);
    }
    RGM_OWNED(rgm_result) report = NULL;
    RGM_TRY(rgm_model_sample_report(context, null->model, graph, &report));
    facts->unmixed = rgm_result_real(report, NULL, "mixed", 0) == 0;
    return RGM_OK;
}

/* One run's verdict is noisy, so a model's own chain goes by the majority. */
static bool judge(const rgm_null *null, const rgm_run_facts *mean, rgm_result *result)
{
    (void)null;
    if (mean->unmixed < 0.5) {
        return true;
    }
    rgm_put_boolean(result, NULL, "mixed", false);
    rgm_put_boolean(result, NULL, "approximate", true);
    rgm_put_note(result, "The null's own chain did not mix, so there is no mean, sd or z, and the "
                         "p-values cannot be trusted.");
    return false;
}

const rgm_sampler rgm_model_sampler = {.draw = draw, .judge = judge};
