/* The motif test: a census of the graph, and of each of the null's samples. */
#include "core/arguments.h"
#include "core/pace.h"
#include "inference/census_store.h"
#include "inference/ensemble.h"
#include "numeric/sort.h"

#include <math.h>

enum {
    MOTIF_FLAGS = RGM_TEST_ALL_TRIADS | RGM_TEST_NON_INDUCED,
    RATIO_DAMPING = 4
};

/* The ensemble measures counts of the subgraphs that were taken, less the observed ones. */
typedef struct {
    const rgm_census_kind *kind;
    rgm_census *observed;
    rgm_census_store *store; /* Only if the classes are not known beforehand. */
} motif_test;

static double excess_of(uint64_t count, uint64_t observed)
{
    return count >= observed ? (double)(count - observed) : -(double)(observed - count);
}

static rgm_status count_excess(rgm_context *worker, const void *shared, const rgm_graph *graph,
                               double *values)
{
    const motif_test *self = shared;
    RGM_CENSUS(census);
    RGM_TRY(rgm_take_census(worker, self->kind, graph, &census));
    if (self->kind->is_closed) {
        for (size_t j = 0; j < self->observed->count; j++) {
            values[j] = excess_of(census.counts[j], self->observed->counts[j]);
        }
        return RGM_OK;
    }
    size_t token;
    RGM_TRY(rgm_store_census(worker, self->store, &census, &token));
    values[0] = (double)token;
    return RGM_OK;
}

static rgm_status settle_classes(rgm_context *context, const void *shared, size_t *columns)
{
    const motif_test *self = shared;
    RGM_TRY(rgm_close_store(context, self->store, self->observed));
    *columns = self->observed->count;
    return RGM_OK;
}

static void expand_census(const void *shared, double token, double *values)
{
    const motif_test *self = shared;
    const uint64_t *observed = self->observed->counts;
    const rgm_stored_census *census = &self->store->censuses[(size_t)token];
    for (size_t j = 0; j < self->observed->count; j++) {
        values[j] = excess_of(0, observed[j]);
    }
    for (size_t i = 0; i < census->length; i++) {
        uint32_t j = self->store->column_of[census->numbers[i]];
        values[j] = excess_of(census->counts[i], observed[j]);
    }
}

/* The subgraph ratio of Milo et al. (2004). `excess` is the samples' mean less the observed count.
 * RATIO_DAMPING keeps a class that occurs once or twice from dominating the profile. */
static double ratio_of(double observed, double excess)
{
    return -excess / (2 * observed + excess + RATIO_DAMPING);
}

/* The sums by which the rows are scaled. */
typedef struct {
    double subgraphs;
    double z_squares;
    double ratio_squares;
} profile_sums;

static void put_motif(const motif_test *self, size_t j, rgm_significance score, profile_sums sums,
                      rgm_result *result)
{
    const rgm_census *census = self->observed;
    double observed = (double)census->counts[j];
    if (score.sd == 0 && score.mean != 0) {
        rgm_put_note(result, "A class with one count in every sample has no z, and is left out "
                             "of `profile`. Its p-values and `ratio_profile` stand.");
    }
    double ratio = ratio_of(observed, score.mean);
    score.mean = (score.mean + observed) / self->kind->fraction;
    score.sd /= self->kind->fraction;
    rgm_put_observed(result, self->kind, census->classes[j], census->counts[j],
                     census->errors ? census->errors[j] : 0);
    rgm_put_significance(result, "motifs", &score);
    rgm_put_real(result, "motifs", "concentration", observed / sums.subgraphs);
    rgm_put_real(result, "motifs", "profile", score.z / sqrt(sums.z_squares));
    rgm_put_real(result, "motifs", "ratio_profile", ratio / sqrt(sums.ratio_squares) + 0.0);
    rgm_put_error_rates(result, "motifs", &score);
}

/* A class that occurs only in the check samples (see starts.h) gets no row. */
static bool has_row(const motif_test *self, const rgm_significance *scores, size_t j)
{
    const rgm_census *census = self->observed;
    bool listed = self->kind->is_closed || census->counts[j] > 0 || scores[j].p_under < 1;
    for (size_t i = 0; !listed && i < self->kind->listed_count; i++) {
        listed = rgm_same_class(self->kind->listed[i], census->classes[j]);
    }
    return listed;
}

static rgm_status put_motifs(rgm_context *context, const motif_test *self,
                             const rgm_significance *scores, rgm_result *result)
{
    const rgm_census *census = self->observed;
    profile_sums sums = {0};
    size_t rows = 0;
    bool unchanged = true;
    RGM_FOR_POLLED (context, j, census->count) {
        double ratio = ratio_of((double)census->counts[j], scores[j].mean);
        sums.subgraphs += (double)census->counts[j];
        sums.z_squares += isnan(scores[j].z) ? 0 : scores[j].z * scores[j].z;
        sums.ratio_squares += ratio * ratio;
        unchanged &= rgm_is_unchanged(&scores[j]);
        rows += has_row(self, scores, j);
    }
    if (unchanged) {
        rgm_put_note(
            result,
            "The null cannot change the census, or did so in no sample, and so does not test it.");
    }
    rgm_put_kind(result, self->kind, rows);
    uint64_t spent = 0;
    for (size_t j = 0; j < census->count; j++) {
        if (has_row(self, scores, j)) {
            put_motif(self, j, scores[j], sums, result);
        }
        RGM_TRY(rgm_spend(context, &spent, RGM_STEPS_PER_ROW));
    }
    rgm_put_census_notes(context, result, self->kind);
    return RGM_OK;
}

/* Shows the classes that occur in the graph or in a sample, by adjusted p, then p, then z, and
 * then the gap to the mean. */
static rgm_status arrange_motifs(rgm_context *context, const motif_test *self,
                                 const rgm_significance *scores, rgm_result *result)
{
    RGM_POOL(pool);
    size_t classes = self->observed->count;
    rgm_keyed *order = rgm_pool_array(context, &pool, 2 * classes, sizeof *order);
    size_t *rows = rgm_pool_array(context, &pool, 2 * classes, sizeof *rows);
    RGM_TRY(pool.status);
    size_t *row_of = rows + classes;
    size_t count = 0;
    for (size_t j = 0, row = 0; j < classes; row += has_row(self, scores, j++)) {
        row_of[j] = row;
        order[count] = (rgm_keyed){-fmax(0, fabs(scores[j].mean)), j};
        count += self->observed->counts[j] > 0 || scores[j].p_under < 1;
    }
    RGM_TRY(rgm_sort_keyed(context, order, order + count, count));
    for (int pass = 0; pass < 3; pass++) {
        for (size_t i = 0; i < count; i++) {
            const rgm_significance *score = &scores[order[i].index];
            order[i].key =
                (const double[]){-rgm_distance_out(score), fmin(score->p_over, score->p_under),
                                 score->p_adjusted}[pass];
        }
        RGM_TRY(rgm_sort_keyed(context, order, order + count, count));
    }
    for (size_t i = 0; i < count; i++) {
        rows[i] = row_of[order[i].index];
    }
    rgm_arrange_rows(result, "motifs", rows, count);
    return RGM_OK;
}

/* Puts each class's count in every sample. If only a fraction of the subgraphs was counted, it
 * scales the ensemble's values up, in place. */
static rgm_status put_distributions(rgm_context *context, const motif_test *self,
                                    const rgm_ensemble *ensemble, rgm_result *result)
{
    const rgm_census *census = self->observed;
    double fraction = self->kind->fraction;
    for (size_t j = 0; j < census->count; j++) {
        RGM_TRY(rgm_poll(context));
        for (uint64_t row = 1; fraction < 1 && row <= ensemble->measured.samples; row++) {
            rgm_measured_row(&ensemble->measured, row)[j] /= fraction;
        }
        char label[RGM_LABEL_SIZE];
        if (has_row(self, ensemble->scores, j)) {
            rgm_put_distribution(result, rgm_class_label(self->kind, census->classes[j], label),
                                 ensemble, j, (double)census->counts[j] / fraction);
        }
    }
    return RGM_OK;
}

static rgm_status count_alone(rgm_context *context, const rgm_census_kind *kind,
                              rgm_result **result)
{
    RGM_OWNED(rgm_result) built = rgm_result_new(context);
    RGM_TRY(rgm_put_census(context, kind, built));
    rgm_put_text(built, NULL, "null", NULL);
    rgm_put_integer(built, NULL, "samples", 0);
    rgm_significance undefined = {NAN, 0, NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN};
    RGM_FOR_POLLED (context, j, rgm_result_row_count(built, "motifs")) {
        rgm_put_significance(built, "motifs", &undefined);
        rgm_put_real(built, "motifs", "profile", NAN);
        rgm_put_real(built, "motifs", "ratio_profile", NAN);
        rgm_put_error_rates(built, "motifs", &undefined);
    }
    return rgm_result_finish(&built, result);
}

/* Appends ,word("attribute") to the name of a null, with quotes and backslashes escaped. The caller
 * has made room for it. */
static void add_word(char *null, const char *word, const char *attribute)
{
    if (!attribute) {
        return;
    }
    char *end = null + strlen(null);
    end += rgm_format(end, RGM_REAL_TEXT_SIZE, ",%s(\"", word);
    for (; *attribute; attribute++) {
        *end = '\\';
        end += *attribute == '"' || *attribute == '\\';
        *end++ = *attribute;
    }
    rgm_format(end, RGM_REAL_TEXT_SIZE, "\")");
}

/* By default the null keeps what the colours alone would explain. */
static rgm_status choose_null(rgm_context *context, const rgm_census_kind *kind,
                              rgm_test_options options, rgm_null *null)
{
    const char *nodes = kind->palette.nodes.attribute;
    const char *edges = kind->palette.edges.attribute;
    RGM_POOL(pool);
    char *usual = rgm_pool_array(
        context, &pool,
        RGM_NULL_NAME_SIZE + 2 * ((nodes ? strlen(nodes) : 0) + (edges ? strlen(edges) : 0)), 1);
    RGM_TRY(pool.status);
    rgm_format(usual, RGM_NULL_NAME_SIZE, "%s", rgm_default_null(kind->graph));
    add_word(usual, "mixing", nodes);
    add_word(usual, "types", edges);
    options.size = sizeof options;
    options.node_colors = options.edge_colors = options.signs = NULL;
    options.fraction = 0;
    return rgm_null_choose(context, kind->graph, &options, MOTIF_FLAGS, usual, null);
}

static rgm_status draw_censuses(rgm_context *context, const rgm_null *null, const motif_test *self,
                                rgm_ensemble *ensemble)
{
    double samples = null->is_single ? 0 : (double)null->samples;
    char advice[RGM_ADVICE_SIZE];
    RGM_PLAN(context, plan, "counting subgraphs", 1 + samples);
    RGM_TRY(rgm_foretell_censuses(&plan, self->kind, 1 + samples, advice));
    rgm_plan_step(&plan, 1);
    RGM_TRY(rgm_take_census(context, self->kind, self->kind->graph, self->observed));
    rgm_plan_step(&plan, samples);
    rgm_measure measure = {.columns = self->observed->count,
                           .run = count_excess,
                           .shared = self,
                           .excess_counts = true};
    if (!self->kind->is_closed) {
        self->store->rows = 1 + null->samples;
        RGM_TRY(rgm_store_census(context, self->store, self->observed, &(size_t){0}));
        measure.columns = 1;
        measure.settle = settle_classes;
        measure.expand = expand_census;
    }
    return rgm_ensemble_draw(context, null, &measure, ensemble);
}

rgm_status rgm_test_motifs(rgm_context *context, const rgm_graph *graph, uint32_t size,
                           const rgm_test_options *options, rgm_result **result)
{
    RGM_OUTPUT(context, result);
    RGM_REQUIRE(context, graph);
    rgm_test_options chosen;
    RGM_TRY(rgm_read_options(context, options, &chosen, sizeof chosen));
    rgm_census_options counting = {sizeof counting,    chosen.flags & MOTIF_FLAGS,
                                   chosen.node_colors, chosen.edge_colors,
                                   chosen.signs,       chosen.fraction};
    RGM_CENSUS_KIND(kind);
    RGM_TRY(rgm_read_kind(context, graph, size, &counting, &kind));
    RGM_TRY(rgm_list_classes(context, &kind));
    if (chosen.flags & RGM_TEST_NO_SAMPLES) {
        RGM_TRY(rgm_check_bits(context, "flags", chosen.flags, MOTIF_FLAGS | RGM_TEST_NO_SAMPLES));
        return count_alone(context, &kind, result);
    }
    RGM_NULL(null);
    RGM_TRY(choose_null(context, &kind, chosen, &null));
    RGM_CENSUS(observed);
    RGM_CENSUS_STORE(store);
    RGM_ENSEMBLE(ensemble);
    motif_test self = {&kind, &observed, &store};
    RGM_TRY(draw_censuses(context, &null, &self, &ensemble));

    RGM_OWNED(rgm_result) built = rgm_result_new(context);
    rgm_put_ensemble(context, &null, &ensemble, built);
    RGM_TRY(put_motifs(context, &self, ensemble.scores, built));
    RGM_TRY(arrange_motifs(context, &self, ensemble.scores, built));
    if (null.flags & RGM_TEST_DISTRIBUTION) {
        RGM_TRY(put_distributions(context, &self, &ensemble, built));
    }
    return rgm_result_finish(&built, result);
}
