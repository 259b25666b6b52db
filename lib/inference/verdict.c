#include "inference/verdict.h"

#include "core/text.h"

#include <math.h>
#include <string.h>

enum {
    VERDICT_SIZE = 4 * RGM_MESSAGE_SIZE
};

/* What a model's graphs have if a feature is too low in them, and too high. */
static const char *const FAULTS[][3] = {
    {"degree-sd", "degrees that are too even", "degrees that are too uneven"},
    {"in-degree-sd", "in-degrees that are too even", "in-degrees that are too uneven"},
    {"out-degree-sd", "out-degrees that are too even", "out-degrees that are too uneven"},
    {"mean-clustering", "too little clustering", "too much clustering"},
    {"four-cycles", "too few four-cycles", "too many four-cycles"},
    {"assortativity", "too low an assortativity", "too high an assortativity"},
    {"mean-distance", "paths that are too short", "paths that are too long"},
    {"directed-mean-distance", "directed paths that are too short",
     "directed paths that are too long"},
    {"reciprocity", "too few mutual pairs", "too many mutual pairs"},
    {"directed-transitivity", "too little transitivity", "too much transitivity"},
    {"cyclic-core", "too few cycles", "too many cycles"},
    {"degree1", "too few leaves", "too many leaves"},
    {"edges", "too few edges", "too many edges"},
    {"components", "too few components", "too many components"}};

static double cell(const rgm_result *result, const char *column, size_t row)
{
    return rgm_result_real(result, "features", column, row);
}

static void add_fault(const rgm_result *result, size_t row, char *faults)
{
    const char *words = rgm_result_text(result, "features", "name", row);
    for (size_t i = 0; i < RGM_COUNT_OF(FAULTS); i++) {
        if (strcmp(words, FAULTS[i][0]) == 0) {
            words = FAULTS[i][cell(result, "p_over", row) < cell(result, "p_under", row) ? 1 : 2];
        }
    }
    char fault[RGM_MESSAGE_SIZE];
    rgm_format(fault, sizeof fault, "%s (%.3g against the observed %.3g)", words,
               cell(result, "mean", row), cell(result, "observed", row));
    rgm_append_to_list(faults, VERDICT_SIZE, isnan(cell(result, "mean", row)) ? words : fault);
}

void rgm_put_verdict(rgm_result *result)
{
    const char *nearest = rgm_result_text(result, NULL, "nearest", 0);
    if (!nearest) {
        rgm_put_text(result, NULL, "verdict", "No model fits: none could be fitted to this graph.");
        return;
    }
    double level = rgm_result_real(result, NULL, "level", 0);
    char kept[RGM_MESSAGE_SIZE] = "";
    for (size_t row = 0; row < rgm_result_row_count(result, "models"); row++) {
        if (!rgm_result_integer(result, "models", "rejected", row)) {
            rgm_append_to_list(kept, sizeof kept, rgm_result_text(result, "models", "model", row));
        }
    }
    char faults[VERDICT_SIZE] = "";
    for (size_t row = 0; row < rgm_result_row_count(result, "features"); row++) {
        const char *model = rgm_result_text(result, "features", "model", row);
        if (model && strcmp(model, nearest) == 0 && cell(result, "p_adjusted", row) <= level) {
            add_fault(result, row, faults);
        }
    }
    char verdict[VERDICT_SIZE];
    if (kept[0]) {
        rgm_format(
            verdict, sizeof verdict,
            "Not rejected at level %g: %s. The nearest is %s, which misses none of the features.",
            level, kept, nearest);
    } else {
        rgm_format(
            verdict, sizeof verdict,
            "No model fits: each is rejected at level %g. The nearest is %s, whose graphs have %s.",
            level, nearest, faults);
    }
    rgm_put_text(result, NULL, "verdict", verdict);
}
