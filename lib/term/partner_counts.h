/* How many pairs of a graph have each number of shared partners. */
#ifndef RGM_TERM_PARTNER_COUNTS_H
#define RGM_TERM_PARTNER_COUNTS_H

#include "term/survey.h"
#include "term/toggle_graph.h"

/* What makes k a partner of the pair (i, j). An undirected graph has only the first. */
typedef enum {
    RGM_OUTGOING_TWO_PATH,    /* OTP: i -> k -> j */
    RGM_INCOMING_TWO_PATH,    /* ITP: j -> k -> i */
    RGM_OUTGOING_PARTNER,     /* OSP: i -> k <- j */
    RGM_INCOMING_PARTNER,     /* ISP: i <- k -> j */
    RGM_RECIPROCATED_TWO_PATH /* RTP: i <-> k <-> j */
} rgm_partner_type;

/* The side of i (end 0) or of j (end 1) on which a partner is. */
RGM_INLINE rgm_side rgm_partner_side(rgm_partner_type type, int end)
{
    bool out = type == RGM_OUTGOING_PARTNER ||
               type == (end == 0 ? RGM_OUTGOING_TWO_PATH : RGM_INCOMING_TWO_PATH);
    return out ? RGM_SIDE_OUT : RGM_SIDE_IN;
}

/* Which pairs are counted. They are ordered if the graph is directed. */
typedef enum {
    RGM_TIED_PAIRS,
    RGM_ALL_PAIRS,
    RGM_FIRST_MODE_PAIRS,
    RGM_SECOND_MODE_PAIRS,
    RGM_UNTIED_PAIRS
} rgm_pair_scope;

/* Gives n + 1 counts, in the survey's memory: of the pairs with no partner, with one, and so on. */
rgm_status rgm_count_partners(rgm_survey *survey, rgm_pair_scope scope, rgm_partner_type type,
                              const double **counts);

#endif
