/* What a model's theory() uses to put its closed forms. rgm_model_theory() has already checked the
 * options, filled in their defaults, and put the expected `edges` and mean degree.
 *
 * A figure that is a statistic's expected value takes the statistic's name, with underscores, so
 * that a sweep can lay it over the simulation. A model that answers RGM_THEORY_PAIR puts
 * `edge_probability`. */
#ifndef RGM_MODEL_THEORY_H
#define RGM_MODEL_THEORY_H

#include "model/model.h"

#define RGM_EULER 0.5772156649015329

typedef enum {
    RGM_EXACT,
    RGM_ASYMPTOTIC
} rgm_exactness;

void rgm_put_figure(rgm_result *result, const char *name, rgm_exactness kind, double value);

/* Puts an asymptotic figure, which must be right to within a quarter wherever it `holds`. Elsewhere
 * it is undefined, and a note says what it `needs`. tests/study/theory.c checks those ranges. */
void rgm_put_limit(rgm_result *result, const char *name, double value, bool holds,
                   const char *needs);

/* A row of an asymptotic table of degrees is right to within a quarter, or else this much. */
double rgm_degree_table_error(uint64_t n);

/* Says why a table of degrees is left out. */
void rgm_note_no_table(rgm_result *result, const char *table, const char *reason);

/* A ratio of two counts is near the ratio of their means only if its denominator is large. */
void rgm_put_transitivity(rgm_result *result, double triangles, double two_paths);

/* Puts both `name` and log_`name`. */
void rgm_put_log_figure(rgm_result *result, const char *name, rgm_exactness kind, double log_value);

/* The values worth a row. If they are too many, a bell is thinned out and a tail is cut short. */
typedef struct {
    uint64_t first;
    uint64_t last;
    bool is_bell;
} rgm_degree_law;

rgm_degree_law rgm_bell_law(double mean, double sd);
rgm_degree_law rgm_tail_law(uint64_t first);

typedef double (*rgm_probability_of)(const void *user, uint64_t value);

/* `table` is "degrees", "in_degrees" or "edge_counts". Rows of negligible probability at either end
 * of a bell are left out. */
rgm_status rgm_put_degree_law(rgm_context *context, rgm_result *result, const char *table,
                              rgm_exactness kind, rgm_degree_law law,
                              rgm_probability_of probability, const void *user,
                              const rgm_theory_options *options);
void rgm_put_degree_row(rgm_result *result, const char *table, rgm_exactness kind, uint64_t degree,
                        double probability);
void rgm_put_fixed_degree(rgm_result *result, const char *table, rgm_exactness kind,
                          uint64_t degree);

/* ln P(k of `draws` distinct uniform items are among `marked` given ones of `items`). */
double rgm_log_hypergeometric(uint64_t k, uint64_t marked, uint64_t items, uint64_t draws);

/* The closed forms of stub matching, which the simple configuration model has as its limit. */
rgm_status rgm_configuration_theory(rgm_context *context, const rgm_model *model,
                                    const rgm_theory_options *options, rgm_result *result);

#endif
