/* The motif test: a census of the graph, and of each of the null's samples. */
#include "core/arguments.h"
#include "core/text.h"
#include "inference/ensemble.h"
#include "motif/census.h"
#include "numeric/sort.h"

#include <math.h>

enum {
    MOTIF_FLAGS = RGM_TEST_ALL_TRIADS | RGM_TEST_NON_INDUCED,
    RATIO_DAMPING = 4
};

typedef struct {
    const rgm_catalogue *catalogue;
    const uint64_t *observed;
} census;

static rgm_status count_excess(rgm_context *worker, const void *shared, const rgm_graph *graph,
                               double *values)
{
    const census *self = shared;
    RGM_POOL(pool);
    uint64_t *counts = rgm_pool_array(worker, &pool, self->catalogue->classes, sizeof *counts);
    RGM_TRY(pool.status);
    RGM_TRY(rgm_census_count(worker, self->catalogue, graph, counts));
    for (uint32_t j = 0; j < self->catalogue->classes; j++) {
        uint64_t observed = self->observed[j];
        values[j] = counts[j] >= observed ? (double)(counts[j] - observed)
                                          : -(double)(observed - counts[j]);
    }
    return RGM_OK;
}

/* Milo et al. (2004). The constant keeps a class that occurs once or twice from ruling the profile.
 */
static double ratio_of(double observed, double excess)
{
    return -excess / (2 * observed + excess + RATIO_DAMPING);
}

static void put_motifs(const census *self, const rgm_ensemble *ensemble, rgm_result *result)
{
    double subgraphs = 0;
    double z_squares = 0;
    double ratio_squares = 0;
    bool unchanged = true;
    for (uint32_t j = 0; j < self->catalogue->classes; j++) {
        double z = ensemble->scores[j].z;
        double ratio = ratio_of((double)self->observed[j], ensemble->scores[j].mean);
        subgraphs += (double)self->observed[j];
        z_squares += isnan(z) ? 0 : z * z;
        ratio_squares += ratio * ratio;
        unchanged &= rgm_is_unchanged(&ensemble->scores[j]);
    }
    if (unchanged) {
        rgm_put_note(
            result,
            "The null cannot change the census, or did so in no sample, and so does not test it.");
    }
    for (uint32_t j = 0; j < self->catalogue->classes; j++) {
        rgm_significance score = ensemble->scores[j];
        double observed = (double)self->observed[j];
        if (score.sd == 0 && score.mean != 0) {
            rgm_put_note(result, "A class with one count in every sample has no z, and is left out "
                                 "of `profile`. Its p-values and `ratio_profile` stand.");
        }
        double ratio = ratio_of(observed, score.mean);
        score.mean += observed;
        rgm_put_class(result, "motifs", self->catalogue, j);
        rgm_put_integer(result, "motifs", "observed", self->observed[j]);
        rgm_put_significance(result, "motifs", &score);
        rgm_put_real(result, "motifs", "concentration", observed / subgraphs);
        rgm_put_real(result, "motifs", "profile", score.z / sqrt(z_squares));
        rgm_put_real(result, "motifs", "ratio_profile", ratio / sqrt(ratio_squares) + 0.0);
        rgm_put_error_rates(result, "motifs", &score);
    }
}

/* Shows the classes that occur in the graph or in a sample, by adjusted p, then p, and then z. */
static rgm_status arrange_motifs(rgm_context *context, const census *self,
                                 const rgm_significance *scores, rgm_result *result)
{
    RGM_POOL(pool);
    size_t classes = self->catalogue->classes;
    rgm_keyed *order = rgm_pool_array(context, &pool, 2 * classes, sizeof *order);
    size_t *rows = rgm_pool_array(context, &pool, classes, sizeof *rows);
    RGM_TRY(pool.status);
    size_t count = 0;
    for (size_t j = 0; j < classes; j++) {
        order[count] = (rgm_keyed){-rgm_distance_out(&scores[j]), j};
        count += self->observed[j] > 0 || scores[j].p_under < 1;
    }
    RGM_TRY(rgm_sort_keyed(context, order, order + count, count));
    for (int adjusted = 0; adjusted < 2; adjusted++) {
        for (size_t i = 0; i < count; i++) {
            const rgm_significance *score = &scores[order[i].index];
            order[i].key = adjusted ? score->p_adjusted : fmin(score->p_over, score->p_under);
        }
        RGM_TRY(rgm_sort_keyed(context, order, order + count, count));
    }
    for (size_t i = 0; i < count; i++) {
        rows[i] = order[i].index;
    }
    rgm_arrange_rows(result, "motifs", rows, count);
    return RGM_OK;
}

static rgm_status put_distributions(rgm_context *context, const census *self,
                                    const rgm_ensemble *ensemble, rgm_result *result)
{
    for (uint32_t j = 0; j < self->catalogue->classes; j++) {
        RGM_TRY(rgm_poll(context));
        char id[RGM_REAL_TEXT_SIZE];
        rgm_format(id, sizeof id, "%" PRIu64, rgm_class_id(self->catalogue, j));
        rgm_put_distribution(result, id, ensemble, j, (double)self->observed[j]);
    }
    return RGM_OK;
}

static rgm_status count_alone(rgm_context *context, const rgm_catalogue *catalogue,
                              const rgm_graph *graph, rgm_result **result)
{
    RGM_OWNED(rgm_result) built = rgm_result_new(context);
    RGM_TRY(rgm_put_census(context, catalogue, graph, built));
    rgm_put_text(built, NULL, "null", NULL);
    rgm_put_integer(built, NULL, "samples", 0);
    rgm_significance undefined = {NAN, 0, NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN};
    for (uint32_t j = 0; j < catalogue->classes; j++) {
        rgm_put_significance(built, "motifs", &undefined);
        rgm_put_real(built, "motifs", "profile", NAN);
        rgm_put_real(built, "motifs", "ratio_profile", NAN);
        rgm_put_error_rates(built, "motifs", &undefined);
    }
    return rgm_result_finish(&built, result);
}

rgm_status rgm_test_motifs(rgm_context *context, const rgm_graph *graph, uint32_t size,
                           const rgm_test_options *options, rgm_result **result)
{
    RGM_OUTPUT(context, result);
    RGM_REQUIRE(context, graph);
    rgm_test_options chosen;
    RGM_TRY(rgm_read_options(context, options, &chosen, sizeof chosen));
    rgm_census_options counting = {.size = sizeof counting, .flags = chosen.flags & MOTIF_FLAGS};
    RGM_OWNED(rgm_catalogue) catalogue = NULL;
    RGM_TRY(rgm_catalogue_new(context, graph->directed, size, &counting, &catalogue));
    if (chosen.flags & RGM_TEST_NO_SAMPLES) {
        RGM_TRY(rgm_check_bits(context, "flags", chosen.flags, MOTIF_FLAGS | RGM_TEST_NO_SAMPLES));
        return count_alone(context, catalogue, graph, result);
    }
    RGM_NULL(null);
    RGM_TRY(rgm_null_choose(context, graph, options, MOTIF_FLAGS, NULL, &null));
    RGM_POOL(pool);
    uint64_t *observed = rgm_pool_array(context, &pool, catalogue->classes, sizeof *observed);
    RGM_TRY(pool.status);
    double samples = null.is_single ? 0 : (double)null.samples;
    RGM_PLAN(context, plan, "counting subgraphs", 1 + samples);
    rgm_plan_step(&plan, 1);
    RGM_TRY(rgm_census_count(context, catalogue, graph, observed));
    rgm_plan_step(&plan, samples);

    census self = {catalogue, observed};
    rgm_measure measure = {
        .columns = catalogue->classes, .run = count_excess, .shared = &self, .excess_counts = true};
    RGM_ENSEMBLE(ensemble);
    RGM_TRY(rgm_ensemble_draw(context, &null, &measure, &ensemble));

    RGM_OWNED(rgm_result) built = rgm_result_new(context);
    rgm_put_ensemble(context, &null, &ensemble, built);
    rgm_put_integer(built, NULL, "size", size);
    rgm_put_boolean(built, NULL, "induced", catalogue->induced);
    rgm_put_integer(built, NULL, "classes", catalogue->classes);
    put_motifs(&self, &ensemble, built);
    RGM_TRY(arrange_motifs(context, &self, ensemble.scores, built));
    if (null.flags & RGM_TEST_DISTRIBUTION) {
        RGM_TRY(put_distributions(context, &self, &ensemble, built));
    }
    return rgm_result_finish(&built, result);
}
