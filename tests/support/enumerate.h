/* The classic models' laws, enumerated straight from their statements. */
#ifndef RGM_TESTS_ENUMERATE_H
#define RGM_TESTS_ENUMERATE_H

#include "support/law.h"

/* Gets every way in which the process can run, so one graph may come many times. */
typedef void (*outcome_visitor)(void *user, const rgm_node *ends, size_t edges, double probability);

/* Reads only the model's name, flags and arguments. Configuration is by stub matching. */
void enumerate(const rgm_model *model, outcome_visitor visit, void *user);

graph_law *enumerated_law(const char *spec);

#endif
