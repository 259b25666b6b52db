/* Which models could have made a graph. Each is fitted and simulated, and is rejected if the graph
 * lies too far out on any feature, by the adjusted p of a test. Likelihoods cannot do this alone:
 * most models have none for a snapshot, and the best of several can still be a bad one. */
#include "core/arguments.h"
#include "inference/model_null.h"
#include "inference/names.h"
#include "inference/nulls/words.h"
#include "inference/starts.h"
#include "inference/statistics.h"
#include "inference/verdict.h"
#include "registry/estimators.h"
#include "registry/registry.h"
#include "stats/cyclic_core.h"

#include <math.h>
#include <rgm/orbits.h>
#include <rgm/stats.h>

enum {
    MOST_MODELS = 64,
    /* A model with this many times the edges is no candidate, and would take most of the time. */
    MOST_EDGE_RATIO = 3,
    /* A comparison samples its distances sooner than a test does, since it draws from many models,
     * and some of those have long paths that are slow to search. */
    EXACT_DISTANCE_NODES = 1500,
    DISTANCE_SOURCES = 64
};

static const double DEFAULT_LEVEL = 0.05;

/* A refit changes a feature's sd by a fraction, so it cannot save a model that is this far out. */
static const double HOPELESS_Z = 5;

typedef struct {
    const char *name;
    bool rejected;
    double aic;
    char sample_space[RGM_NAME_SIZE];
} outcome;

typedef struct {
    const rgm_graph *graph;
    rgm_compare_options options;
    const rgm_formula *features;
    outcome outcomes[MOST_MODELS + 1];
    size_t outcome_count;
    struct {
        const char *name;
        double p, distance;
        rgm_graph *sample;
    } nearest;
    /* The samples of the plain swap chain, drawn once for all the models that reduce to it. */
    rgm_ensemble *rewirings;
    rgm_result *result;
} comparison;

/* Binds the features on which the models are compared. Three are added only for graphs whose shape
 * the usual ones could miss: `edges` and `components` for a tree; `cyclic-core` for arcs that make
 * no cycle, which ordered blocks come close to; and degree(1) for a graph with no leaf, since hubs
 * dominate the spread of the degrees. */
static rgm_status bind_features(rgm_context *context, const rgm_graph *graph,
                                rgm_formula **features)
{
    rgm_edge_counts counts;
    RGM_TRY(rgm_count_simple_edges(context, graph, &counts));
    uint64_t components = 0;
    if (counts.edges + 1 == graph->n) {
        RGM_TRY(rgm_components(context, graph, &components, &(uint64_t){0}, NULL));
    }
    uint64_t core = 1;
    if (graph->directed) {
        RGM_TRY(rgm_count_cyclic_core(context, graph, &core));
    }
    double leaves = 1;
    if (!graph->directed && !graph->nodes->modes) {
        RGM_OWNED(rgm_formula) term = NULL;
        RGM_TRY(rgm_formula_bind(context, "degree(1)", graph, 0, &term));
        RGM_TRY(rgm_formula_measure(context, term, graph, &leaves));
    }
    char text[RGM_MESSAGE_SIZE];
    rgm_format(text, sizeof text, "degree-sd, %s, assortativity, mean-distance%s%s%s%s",
               graph->nodes->modes ? "four-cycles" : "mean-clustering",
               graph->directed ? ", reciprocity, in-degree-sd, out-degree-sd, "
                                 "directed-transitivity, directed-mean-distance"
                               : "",
               core == 0 ? ", cyclic-core" : "", components == 1 ? ", edges, components" : "",
               leaves == 0 ? ", degree(1)" : "");
    RGM_TRY(rgm_formula_bind(context, text, graph, 0, features));
    (*features)->distance_sources = graph->n > EXACT_DISTANCE_NODES ? DISTANCE_SOURCES : 0;
    return RGM_OK;
}

/* More samples steady a verdict near the level, and small graphs can afford them. */
static uint64_t default_samples(const rgm_graph *graph, double level)
{
    uint64_t size = graph->n + graph->edges;
    uint64_t affordable = size <= 5000 ? 199 : size <= 500000 ? 99 : 39;
    return rgm_max(affordable, (uint64_t)fmin(ceil(2 / level) - 1, UINT32_MAX));
}

static rgm_status read_options(rgm_context *context, const rgm_compare_options *given,
                               comparison *self)
{
    rgm_compare_options *options = &self->options;
    RGM_TRY(rgm_read_options(context, given, options, sizeof *options));
    RGM_TRY(rgm_check_bits(context, "flags", options->flags, 0));
    options->level = options->level == 0 ? DEFAULT_LEVEL : options->level;
    if (!(options->level > 0 && options->level < 0.5)) {
        return RGM_FAIL(
            context, RGM_ERROR_ARGUMENT,
            "level is %g; it is the p that rejects a model, so it must be between 0 and 0.5",
            options->level);
    }
    RGM_TRY(rgm_settle_samples(context, default_samples(self->graph, options->level),
                               &options->samples));
    if (1 / ((double)options->samples + 1) > options->level) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "samples is %" PRIu64 "; it must be at least %.0f to reject a model at "
                        "level %g",
                        options->samples, ceil(1 / options->level) - 1, options->level);
    }
    return RGM_OK;
}

/* Sets one bit for each of the registry's models that `names` asks for. */
static rgm_status choose_models(rgm_context *context, const char *names, uint64_t *chosen)
{
    *chosen = 0;
    for (size_t i = 0; !names && i < MOST_MODELS && rgm_model_types[i]; i++) {
        *chosen |= UINT64_C(1) << i;
    }
    for (char name[RGM_NAME_SIZE]; rgm_next_name(&names, name);) {
        const rgm_model_type *type;
        rgm_respell(name, '_', '-');
        RGM_TRY(rgm_find_model_type(context, name, &type));
        for (size_t i = 0; i < MOST_MODELS && rgm_model_types[i]; i++) {
            *chosen |= (uint64_t)(rgm_model_types[i] == type) << i;
        }
    }
    return RGM_OK;
}

static size_t worst_feature(const rgm_ensemble *ensemble)
{
    size_t worst = 0;
    for (size_t j = 1; j < ensemble->measured.columns; j++) {
        const rgm_significance *best = &ensemble->scores[worst];
        const rgm_significance *next = &ensemble->scores[j];
        if (next->p_adjusted < best->p_adjusted ||
            (next->p_adjusted == best->p_adjusted &&
             rgm_distance_out(next) > rgm_distance_out(best))) {
            worst = j;
        }
    }
    return worst;
}

static void put_model(comparison *self, const char *name, const rgm_null *null,
                      const rgm_ensemble *ensemble)
{
    size_t worst = worst_feature(ensemble);
    double p = ensemble->scores[worst].p_adjusted;
    double likelihood = rgm_result_real(null->fit, NULL, "log_likelihood", 0);
    uint64_t parameters = rgm_result_integer(null->fit, NULL, "free_parameters", 0);
    const char *space = rgm_result_text(null->fit, NULL, "sample_space", 0);
    outcome *made = &self->outcomes[self->outcome_count++];
    *made = (outcome){name, p <= self->options.level, 2 * (double)parameters - 2 * likelihood};
    rgm_format(made->sample_space, sizeof made->sample_space, "%s", space ? space : "");

    rgm_result *result = self->result;
    rgm_put_text(result, "models", "model", name);
    rgm_put_boolean(result, "models", "rejected", made->rejected);
    rgm_put_real(result, "models", "p", p);
    rgm_put_text(result, "models", "worst_feature", self->features->names[worst]);
    rgm_put_real(result, "models", "expected_edges", rgm_null_expected_edges(null));
    rgm_put_integer(result, "models", "free_parameters", parameters);
    rgm_put_real(result, "models", "log_likelihood", likelihood);
    rgm_put_real(result, "models", "aic", made->aic);
    rgm_put_cells(result, "models", "aic_rank", RGM_TYPE_REAL, NULL, 0);
    rgm_put_text(result, "models", "sample_space", space);
    if (null->model) {
        rgm_put_model(result, "models", "spec", null->model);
    } else {
        rgm_put_text(result, "models", "spec", NULL);
    }
    rgm_put_text(result, "models", "conditioned_on", null->conditioned_on);
    rgm_put_boolean(result, "models", "approximate", null->approximate);
    if (null->conditioned_on) {
        rgm_put_note(result, "Where that makes its test sound, a model is simulated given the "
                             "observed degrees or edges, which it fits by construction.");
    }
    if (rgm_may_have_found_blocks(null)) {
        rgm_put_note(result, "The block models' partitions were fitted to this graph, so their "
                             "p-values are approximate.");
    }
    for (size_t j = 0; j < self->features->count; j++) {
        rgm_put_text(result, "features", "model", name);
    }
    rgm_put_scores(result, "features", self->features->names, ensemble);
    if (!rgm_null_has_density(null, ensemble->simple_edges)) {
        rgm_put_note(result,
                     "The nearest %s model expects %.6g edges, and the graph has %" PRIu64
                     ", so density alone may set them apart.",
                     name, rgm_null_expected_edges(null), null->counts.edges);
    }
    if (!ensemble->mixed) {
        rgm_put_note(result, "The chain of the %s model did not mix, so it has no means.", name);
    }
}

static bool is_narrowly_rejected(const comparison *self, const rgm_ensemble *ensemble)
{
    const rgm_significance *worst = &ensemble->scores[worst_feature(ensemble)];
    return worst->p_adjusted <= self->options.level && rgm_distance_out(worst) < HOPELESS_Z;
}

/* The gap between the observed feature and the model's mean, relative to their sum, and so from 0
 * to about 1. Assortativity may be near 0, so its gap is taken as it is. */
static double relative_gap(const char *feature, const rgm_significance *score)
{
    double size = strcmp(feature, "assortativity") == 0 ? 1 : score->observed + score->mean;
    double gap = fabs(score->observed - score->mean);
    return isnan(gap) ? !isnan(score->observed) : gap > 0 ? gap / size : 0;
}

/* The nearest model has the greatest p, if any is kept. Rejected ones are ranked by their relative
 * gaps, since z would favour a model whose graphs merely vary a lot. */
static rgm_status keep_if_nearest(rgm_context *context, comparison *self, const char *name,
                                  const rgm_null *null, const rgm_ensemble *ensemble)
{
    const rgm_significance *worst = &ensemble->scores[worst_feature(ensemble)];
    double p = worst->p_adjusted > self->options.level ? worst->p_adjusted : 0;
    double distance = 0;
    for (size_t j = 0; j < self->features->count; j++) {
        distance += relative_gap(self->features->names[j], &ensemble->scores[j]);
    }
    if (self->nearest.name &&
        (p < self->nearest.p || (p == self->nearest.p && distance >= self->nearest.distance))) {
        return RGM_OK;
    }
    rgm_graph_free(RGM_TAKE(self->nearest.sample));
    self->nearest.name = name;
    self->nearest.p = p;
    self->nearest.distance = distance;
    return rgm_null_draw_once(context, null, self->graph, &self->nearest.sample);
}

/* Refitting each sample costs many times what drawing it does. It guards against a false rejection,
 * so it is done only where it could overturn one. */
static rgm_status simulate(rgm_context *context, comparison *self, const char *name, rgm_null *null)
{
    RGM_ENSEMBLE(own);
    rgm_ensemble *ensemble = null->sampler == &rgm_swap_sampler ? self->rewirings : &own;
    rgm_measure measure = rgm_measure_of(self->features);
    bool could_refit = null->refits;
    null->refits = false;
    if (!ensemble->scores) {
        RGM_TRY(rgm_ensemble_draw(context, null, &measure, ensemble));
    }
    if (could_refit && is_narrowly_rejected(self, ensemble)) {
        null->refits = true;
        rgm_ensemble_clear(ensemble);
        RGM_TRY(rgm_ensemble_draw(context, null, &measure, ensemble));
    }
    put_model(self, name, null, ensemble);
    return keep_if_nearest(context, self, name, null, ensemble);
}

/* The times, the partition and the formula, as far as the estimator takes them. */
static rgm_fit_options fitting_for(const comparison *self, const rgm_estimator *estimator)
{
    rgm_compare_options given = self->options;
    if (!(estimator->accepts & RGM_GIVEN_TIMES)) {
        given.times = NULL;
        given.time_count = 0;
        given.times_by = NULL;
    }
    if (!(estimator->accepts & RGM_GIVEN_PARTITION)) {
        given.partition = NULL;
        given.partition_count = 0;
        given.partition_by = NULL;
    }
    rgm_fit_options fitting = RGM_FITTING_OF(given);
    fitting.formula = estimator->accepts & RGM_GIVEN_FORMULA ? given.formula : NULL;
    return fitting;
}

static rgm_status fit_null(rgm_context *context, const comparison *self, const char *name,
                           rgm_null *null)
{
    const rgm_estimator *estimator;
    if (rgm_find_estimator(context, name, &estimator) != RGM_OK) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT, "the %s model has no estimator", name);
    }
    rgm_fit_options fitting = fitting_for(self, estimator);
    RGM_TRY(rgm_null_named(context, self->graph, name, &fitting, self->options.samples, null));
    /* One block would give G(n,p) or the configuration model a second chance to be kept. */
    uint64_t blocks = rgm_result_integer(null->fit, NULL, "block_count", 0);
    if (null->approximate && blocks == (self->graph->nodes->modes ? 2 : 1)) {
        return RGM_FAIL(context, RGM_ERROR_DATA, "the %s model finds no blocks", name);
    }
    double expected = rgm_null_expected_edges(null);
    if (expected > MOST_EDGE_RATIO * (double)null->counts.edges) {
        return RGM_FAIL(context, RGM_ERROR_DATA,
                        "the nearest %s model expects %.6g edges, and the graph has only %" PRIu64,
                        name, expected, null->counts.edges);
    }
    return RGM_OK;
}

static rgm_status try_model(rgm_context *context, comparison *self, const char *name)
{
    RGM_NULL(null);
    /* A model that cannot be fitted is skipped, and the call goes on. So its message must not
     * replace that of an earlier failure, which the result may hold. */
    char earlier[RGM_MESSAGE_SIZE];
    rgm_format(earlier, sizeof earlier, "%s", context->error);
    rgm_status status = fit_null(context, self, name, &null);
    if (status == RGM_ERROR_ARGUMENT || status == RGM_ERROR_DATA) {
        char reason[RGM_MESSAGE_SIZE];
        rgm_format(reason, sizeof reason, "%s", context->error);
        rgm_set_error(context, "%s", earlier);
        rgm_put_text(self->result, "skipped", "model", name);
        rgm_put_text(self->result, "skipped", "reason", reason);
        return RGM_OK;
    }
    RGM_TRY(status);
    return simulate(context, self, name, &null);
}

/* Whether the model's estimator takes this kind of graph. The others are skipped in no time. */
static bool may_apply(const comparison *self, const char *name)
{
    for (const rgm_estimator *const *each = rgm_estimators; *each; each++) {
        if (strcmp((*each)->name, name) == 0) {
            rgm_fit_options fitting = fitting_for(self, *each);
            return rgm_estimator_applies(*each, self->graph, &fitting);
        }
    }
    return false;
}

static rgm_status try_models(rgm_context *context, comparison *self, uint64_t chosen)
{
    /* The configuration model is for one mode only, so a two-mode graph is compared with the null
     * `degrees` instead. */
    bool two_mode_degrees = self->graph->nodes->modes && !self->options.models;
    uint64_t applying = 0;
    for (size_t i = 0; i < MOST_MODELS && rgm_model_types[i]; i++) {
        applying |= (uint64_t)may_apply(self, rgm_model_types[i]->name) << i;
    }
    RGM_PLAN(context, plan, "comparing models", __builtin_popcountll(chosen & applying));
    for (size_t i = 0; i < MOST_MODELS && rgm_model_types[i]; i++) {
        if (chosen >> i & 1) {
            rgm_plan_step(&plan, (double)(applying >> i & 1));
            RGM_TRY(try_model(context, self, rgm_model_types[i]->name));
        }
    }
    if (!two_mode_degrees) {
        return RGM_OK;
    }
    RGM_NULL(null);
    RGM_TRY(rgm_null_named(context, self->graph, "degrees", &(rgm_fit_options){0},
                           self->options.samples, &null));
    return simulate(context, self, "degrees", &null);
}

static void put_ranks(const comparison *self)
{
    for (size_t i = 0; i < self->outcome_count; i++) {
        const outcome *ranked = &self->outcomes[i];
        double rank = isnan(ranked->aic) ? NAN : 1;
        for (size_t j = 0; j < self->outcome_count; j++) {
            const outcome *rival = &self->outcomes[j];
            rank += rival->aic < ranked->aic && !strcmp(rival->sample_space, ranked->sample_space);
        }
        rgm_put_real(self->result, "models", "aic_rank", rank);
    }
    rgm_put_note(self->result, "AIC ranks only the models of one sample space, and the first of "
                               "them may still fit badly.");
}

/* The graphlet correlation distance is taken to one graph of the nearest model. */
static rgm_status put_nearest(rgm_context *context, const comparison *self)
{
    rgm_put_text(self->result, NULL, "nearest", self->nearest.name);
    if (self->nearest.sample) {
        RGM_OWNED(rgm_result) distances = NULL;
        const rgm_graph *both[] = {self->graph, self->nearest.sample};
        RGM_TRY(rgm_graphlet_distances(context, 2, both, NULL, &distances));
        rgm_put_real(self->result, NULL, "graphlet_distance",
                     rgm_result_real(distances, "distances", "distance", 0));
    }
    rgm_put_verdict(self->result);
    return RGM_OK;
}

static void clear_comparison(comparison *self)
{
    rgm_graph_free(self->nearest.sample);
}

rgm_status rgm_compare(rgm_context *context, const rgm_graph *graph,
                       const rgm_compare_options *options, rgm_result **result)
{
    RGM_OUTPUT(context, result);
    RGM_REQUIRE(context, graph);
    RGM_OWNED(rgm_result) built = rgm_result_new(context);
    RGM_ENSEMBLE(rewirings);
    __attribute__((cleanup(clear_comparison)))
    comparison self = {.graph = graph, .rewirings = &rewirings, .result = built};
    RGM_TRY(read_options(context, options, &self));
    uint64_t chosen;
    RGM_TRY(choose_models(context, self.options.models, &chosen));
    if (graph->n < 2) {
        return RGM_FAIL(context, RGM_ERROR_DATA,
                        "the graph has %" PRIu64 " nodes; a comparison needs at least 2", graph->n);
    }
    RGM_TRY(rgm_check_node_values(context, graph, &RGM_FITTING_OF(self.options)));
    if (self.options.formula) { /* A mistake in it is an error, and no reason to skip a model. */
        RGM_OWNED(rgm_formula) terms = NULL;
        RGM_TRY(
            rgm_formula_bind(context, self.options.formula, graph, RGM_FORMULA_OF_ERGM, &terms));
    }
    RGM_OWNED(rgm_formula) features = NULL;
    RGM_TRY(bind_features(context, graph, &features));
    self.features = features;
    RGM_TRY(rgm_put_graph_size(context, graph, built));
    rgm_put_integer(built, NULL, "samples", self.options.samples);
    rgm_put_real(built, NULL, "level", self.options.level);
    rgm_put_sampled_formula(built, features);
    rgm_put_cells(built, "models", "model", RGM_TYPE_TEXT, NULL, 0);
    rgm_put_cells(built, "features", "model", RGM_TYPE_TEXT, NULL, 0);
    rgm_put_cells(built, "skipped", "model", RGM_TYPE_TEXT, NULL, 0);
    rgm_put_cells(built, "skipped", "reason", RGM_TYPE_TEXT, NULL, 0);
    RGM_TRY(try_models(context, &self, chosen));
    put_ranks(&self);
    RGM_TRY(put_nearest(context, &self));
    return rgm_result_finish(&built, result);
}
