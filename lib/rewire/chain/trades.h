/* Curveball trades (Strona et al. 2014; Carstens 2015), for a 0/1 matrix that is dense enough to
 * keep as bits. A *trade* takes two rows, and deals out anew the columns that just one of them has,
 * so that each row keeps its sum. It does the work of many swaps, a word at a time. */
#ifndef RGM_REWIRE_CHAIN_TRADES_H
#define RGM_REWIRE_CHAIN_TRADES_H

#include "rewire/chain.h"

/* The rows are the side with fewer nodes. Nodes with no edge are left out. */
typedef struct {
    uint64_t rows; /* 0 if the chain swaps instead. */
    uint64_t words;
    uint64_t trials_per_trade; /* About the swaps that one is worth. */
    bool rows_are_targets;
    rgm_node *row_nodes;
    rgm_node *column_nodes;
    uint32_t *row_sums;
    uint32_t *row_of_edge;
    uint64_t *start; /* The bits of the chain's start. */
} rgm_trade_plan;

/* Whether trades would be faster than swaps, for a chain in the form of a matrix. */
rgm_status rgm_suits_trades(rgm_context *context, const rgm_chain *chain, bool *suits);

/* Makes the chain trade. */
rgm_status rgm_plan_trades(rgm_context *context, rgm_chain *chain);

/* Up to RGM_TRIALS_AT_ONCE of them. */
void rgm_make_trades(rgm_walker *walker, uint64_t count);

/* How many ones of the start the walker's bits lack. */
rgm_status rgm_count_traded(rgm_context *context, const rgm_walker *walker, uint64_t *lost);

/* Writes the walker's `ends` from its bits. */
rgm_status rgm_list_traded_edges(rgm_context *context, rgm_walker *walker);

#endif
