/* An ERGM with its coefficients, and the tables from which its chains draw pairs in proportion to
 * the probabilities that the dyad-independent terms give them. Such a draw is a *birth*. */
#ifndef RGM_ERGM_CHAIN_LAW_H
#define RGM_ERGM_CHAIN_LAW_H

#include "ergm/space.h"
#include "random/alias.h"

typedef struct {
    double log_odds;   /* From the dyad-independent terms. Minus infinity, or finite. */
    double log_chance; /* Of a birth here. */
} rgm_pair_odds;

/* Where a birth may happen: its tail and its head are drawn from two ranges of the law's `members`.
 * If both are the same range, the second size is one less, so that the ends differ. */
typedef struct {
    uint32_t starts[2];
    uint32_t sizes[2];
} rgm_birth_place;

typedef struct {
    const rgm_ergm_space *space;
    const double *coefficients;

    /* The terms that are not dyad-independent, with their values side by side. */
    rgm_term *terms;
    size_t term_count;
    size_t count;
    double *weights; /* Of each value in the law: finite. */
    size_t *places;  /* Of each value among the space's statistics. */
    bool only_closes_triangles;

    rgm_pair_odds *cells; /* By ordered pair of groups. */
    const rgm_pair_list *listed;
    rgm_pair_odds *listed_odds;
    bool by_cell; /* Whether every pair has just the odds of its cell. */

    rgm_alias births; /* Over the birth places. */
    rgm_birth_place *birth_places;
    rgm_node *members;
    double slots; /* The mean number of births in a sweep of toggles. */
    double log_slots;
    bool closes_two_paths; /* Whether such pairs are proposed too, and the reverses of arcs. */
    bool reciprocates;

    /* If the chain moves one end of a tie: by the side and the group of the end that stays, a law
     * on the other end's group, and the chance of each node there. */
    rgm_alias *partners[2];
    double *partner_chances[2];

    rgm_pool memory;
} rgm_ergm_law;

void rgm_ergm_law_free(rgm_ergm_law *law);
RGM_DEFINE_OWNED(rgm_ergm_law)

/* If `free_pairs` is not NULL, the law is of those pairs given the rest. `ties` is the number that
 * a constraint keeps, or else about how many to expect among the free pairs. The space and the
 * pairs must outlive the law. */
rgm_status rgm_ergm_law_new(rgm_context *context, const rgm_ergm_space *space,
                            const double *coefficients, const rgm_pair_list *free_pairs,
                            uint64_t ties, rgm_ergm_law **law);

/* Tunes the proposals to graphs of about this many ties. */
void rgm_expect_ties(rgm_ergm_law *law, double ties);

/* The log odds of one pair from its terms. `change` is zeroed scratch for the space's statistics.
 */
double rgm_independent_log_odds(const rgm_ergm_law *law, rgm_node tail, rgm_node head,
                                bool by_class, double *change);

#endif
