/* What the terms that use weights share. */
#ifndef RGM_TERM_WEIGHTED_H
#define RGM_TERM_WEIGHTED_H

#include "graph/weights.h"
#include "term/binding.h"
#include "term/survey.h"

/* Refuses a graph that has no weight. */
rgm_status rgm_bind_weights(rgm_binding *binding);

/* The simple graph under the survey's, whose weights obey the `rule`. The caller frees it. */
rgm_status rgm_survey_weighted(const rgm_term *term, rgm_survey *survey, rgm_weight_rule rule,
                               rgm_graph **simple);

#endif
