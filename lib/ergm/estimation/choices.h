/* The data of a logistic regression. A *choice* is one pair's observed state, against the
 * *alternatives* that it might have had.
 *
 * Pairs that are alike share one row. The pairs with no tie and no shared neighbour are counted by
 * class where the terms allow it, so that a sparse graph takes no time or memory in n^2. */
#ifndef RGM_ERGM_ESTIMATION_CHOICES_H
#define RGM_ERGM_ESTIMATION_CHOICES_H

#include "ergm/estimation/problem.h"

enum {
    RGM_MOST_ALTERNATIVES = 3
};

/* A row of the regression. Each alternative is a sparse vector, whose entries are its *parts*: the
 * change in the statistics from what was observed. One more statistic, after the coefficients',
 * counts the ties: it stands in for a constraint that keeps them. */
typedef struct {
    double weight;
    uint64_t start; /* Where its parts begin, in rgm_choices::parts. */
    /* Where each alternative's parts end, counted from `start`. */
    uint32_t ends[RGM_MOST_ALTERNATIVES];
    uint32_t alternatives;
} rgm_choice;

typedef enum {
    RGM_INDEPENDENT_TIES, /* Each tie or its absence, under the dyad-independent terms alone. */
    RGM_WHOLE_PAIRS,      /* Both arcs of a pair at once, for a model that factors by pair. */
    RGM_TIES_GIVEN_REST   /* Each tie given all the others: the pseudo-likelihood. */
} rgm_choice_kind;

typedef struct {
    const rgm_ergm_problem *problem;
    rgm_choice_kind kind;
    const double *coefficients; /* Only the decays of the curved terms are read. */
    bool rough; /* Where there are very many pairs with no tie, a sample may stand for them. */

    bool sampled;  /* Whether a sample was in fact taken. */
    bool complete; /* The rows are all here. If they are too many, each pass makes them anew. */
    rgm_choice *rows;
    size_t row_count;
    size_t row_capacity;
    rgm_part *parts;
    size_t part_count;
    size_t part_capacity;
    uint32_t *slots; /* A hash table of rows, numbered from 1. */
    size_t slot_count;
} rgm_choices;

#define RGM_CHOICES(name) __attribute__((cleanup(rgm_choices_clear))) rgm_choices name

void rgm_choices_clear(rgm_choices *choices);

typedef rgm_status rgm_choice_visitor(rgm_context *context, const rgm_choices *choices, void *user);

/* Shows `visit` all the rows, in one batch or in several. Rough choices are always complete. */
rgm_status rgm_visit_choices(rgm_context *context, rgm_choices *choices, rgm_choice_visitor *visit,
                             void *user);

static inline const rgm_part *rgm_alternative(const rgm_choices *choices, const rgm_choice *row,
                                              uint32_t alternative, size_t *count)
{
    uint32_t start = alternative ? row->ends[alternative - 1] : 0;
    *count = row->ends[alternative] - start;
    return choices->parts + row->start + start;
}

/* choice_rows.c. Adds a row, whose alternatives are whole vectors side by side, and clears them. */
rgm_status rgm_add_choice(rgm_context *context, rgm_choices *choices, double weight,
                          double *alternatives, uint32_t count);

/* Forgets the rows, and keeps their memory. */
void rgm_forget_choices(rgm_choices *choices);

/* The most that a change of `step` in the coefficients does to the log odds of any row. */
double rgm_reach(const rgm_choices *choices, const double *step);

#endif
