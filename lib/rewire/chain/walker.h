/* The insides of a chain and of its walkers.
 *
 * The graph is an array of *links*, two ends each. First come the arcs, in order of their sources,
 * which never move; then the pairs, which are undirected edges or, if those are kept, mutual pairs;
 * then the fixed edges, which every graph with these degrees has. A trial exchanges an end of one
 * link with an end of another of its kind. Every trial is as likely as the one that undoes it, and
 * a link may draw itself, so the chain is reversible and lazy. */
#ifndef RGM_REWIRE_CHAIN_WALKER_H
#define RGM_REWIRE_CHAIN_WALKER_H

#include "rewire/chain.h"
#include "rewire/chain/edge_set.h"
#include "rewire/chain/trades.h"
#include "rewire/constraints/windows.h"
#include "rewire/exact/trees.h"

enum {
    RGM_TRIALS_AT_ONCE = 1024,
    RGM_TRIALS_AHEAD = 16, /* How far ahead of its trial a cache miss is started. */
    /* Up to this many links a run is cheap enough to try every short sequence of moves. */
    RGM_FEW_LINKS = 16
};

/* What kind of graph walks. See form.c. */
typedef enum {
    RGM_FORM_SIMPLE,
    RGM_FORM_MATRIX,         /* Arcs from some nodes, the rows, to others, the columns. */
    RGM_FORM_ARCS_BOTH_WAYS, /* Between two modes, so a trial must check the modes of its ends. */
    RGM_FORM_LOOPS           /* Undirected, with self-loops. */
} rgm_form;

struct rgm_chain {
    /* Of the graph that is sampled. */
    uint64_t graph_n;
    uint32_t graph_flags; /* RGM_DIRECTED and RGM_LOOPS. */
    const rgm_nodes *nodes;
    uint64_t edges;

    /* This and the fields below are of the graph that walks. */
    uint64_t n;
    uint32_t flags; /* Its direction, and the constraints that do not hold of themselves. */
    rgm_form form;
    bool is_of_degrees; /* The start depends on the degrees alone, so it serves for a pilot. */

    /* NULL, or the nodes among which it is the complement of the sampled graph. */
    rgm_node *complemented;
    uint64_t complemented_count;
    uint64_t complemented_rows; /* How many of them may be sources. Those come first. */

    rgm_degrees degrees;
    rgm_node *ends;
    uint32_t arcs;
    uint32_t pairs;
    uint32_t fixed;
    uint32_t *first_arc; /* Of each source; n + 1 of them. */
    rgm_window_plan windows;
    bool contracts; /* See contraction.h. */
    rgm_trade_plan trades;
    rgm_tree_plan
        tree; /* Unless its kind is RGM_NO_TREE, a run draws a tree and makes no trials. */
    rgm_pool memory;
};

typedef struct rgm_guard rgm_guard;

/* What an ordinary trial is checked for, besides the degrees and the mutual pairs. An islet is a
 * small component: see neighbors.h. */
typedef enum {
    RGM_CHECK_NOTHING,
    RGM_CHECK_ISLETS,
    RGM_CHECK_CONSTRAINT
} rgm_checking;

struct rgm_walker {
    const rgm_chain *chain;
    rgm_node *ends;
    rgm_edge_set set;
    uint64_t *bits;   /* NULL, or the graph of a chain that trades, which leaves those two stale. */
    rgm_guard *guard; /* NULL if only the degrees are kept. */
    rgm_node *watched; /* Under RGM_KEEP_TRIADS: edges of the start that have yet to move. */
    uint64_t watched_count;
    rgm_stream stream;
    uint64_t trials;
    uint64_t accepted;
    uint64_t reported;         /* The trials that progress was last reported at. */
    uint64_t unreported;       /* The trials made since then. */
    uint64_t excursion_period; /* 0 while there are none. */
    uint64_t next_excursion;   /* The number of the trial that is one. */
    rgm_checking checking;
    rgm_node *saved[2]; /* Graphs that a window may go back to. */

    /* The places in `ends` that the coming trials exchange. */
    uint32_t first[RGM_TRIALS_AT_ONCE + 4 * RGM_TRIALS_AHEAD];
    uint32_t second[RGM_TRIALS_AT_ONCE + 4 * RGM_TRIALS_AHEAD];
    uint64_t words[RGM_TRIALS_AT_ONCE];
    rgm_pool memory;
};

static inline uint64_t rgm_moving_links(const rgm_chain *chain)
{
    return (uint64_t)chain->arcs + chain->pairs;
}

/* Under RGM_KEEP_MUTUAL. */
static inline uint64_t rgm_mutual_degree(const rgm_chain *chain, uint64_t node)
{
    return chain->degrees.out[node] - (chain->first_arc[node + 1] - chain->first_arc[node]);
}

/* form.c. Sets a new chain's form, flags and n, and turns the edges into those that walk. */
rgm_status rgm_choose_form(rgm_context *context, rgm_chain *chain, rgm_edge_list *edges);

/* Lists the chain's complemented nodes, if it is dense enough to walk as its complement. */
rgm_status rgm_choose_complement(rgm_context *context, rgm_chain *chain);

/* Appends the pairs of the chain's complemented nodes that `set` lacks. */
rgm_status rgm_append_complement(rgm_context *context, const rgm_chain *chain,
                                 const rgm_edge_set *set, rgm_edge_list *edges);

/* Appends the edges of the sampled graph that the walker's graph stands for. */
rgm_status rgm_append_sample(rgm_context *context, rgm_walker *walker, rgm_edge_list *edges);

/* loops.c. As rgm_make_trials() and rgm_realize(), for RGM_FORM_LOOPS. Some graph with self-loops
 * must have the degrees. */
void rgm_make_trials_with_loops(rgm_walker *walker, size_t count);
rgm_status rgm_realize_with_loops(rgm_context *context, const rgm_degrees *degrees,
                                  rgm_edge_list *edges);

/* One trial, which turns a triangle into three self-loops, or three self-loops into a triangle. */
rgm_status rgm_try_triangle_for_loops(rgm_context *context, rgm_walker *walker);

/* chain.c. A set with room for the chain's edges, to be filled before use. */
rgm_status rgm_chain_edge_set(rgm_context *context, rgm_pool *pool, const rgm_chain *chain,
                              rgm_edge_set *set);

/* Writes `count` arcs from `ends` to `links` in the order above, and fills `first_arc`, which has
 * room for n + 2. Arcs whose reverse is in `mutual`, unless that is NULL, become pairs. */
rgm_status rgm_sort_links(rgm_context *context, uint64_t n, const rgm_edge_set *mutual,
                          const rgm_node *ends, uint64_t count, uint32_t *first_arc,
                          rgm_node *links);

/* Turns links into plain edges, by writing the reverse of each mutual pair after them. */
void rgm_unfold_pairs(const rgm_chain *chain, rgm_node *ends);

/* swaps.c. Both take up to RGM_TRIALS_AT_ONCE. The first draws trials; the second makes them, and
 * keeps the degrees and the mutual pairs. */
void rgm_propose_trials(rgm_walker *walker, size_t count);
void rgm_make_trials(rgm_walker *walker, size_t count);

/* If the arcs whose targets are at places `first` and `second` form a path and then a 3-cycle with
 * no mutual pair, the place of the third arc's target; otherwise 0. */
uint32_t rgm_find_cycle(const rgm_walker *walker, uint32_t first, uint32_t second);
void rgm_reverse_cycle(rgm_walker *walker, uint32_t first, uint32_t second, uint32_t third);

/* The links a-b and c-d, whose ends b and d are at two places, become a-d and c-b. */
typedef struct {
    uint32_t first;
    uint32_t second;
    rgm_node a;
    rgm_node b;
    rgm_node c;
    rgm_node d;
} rgm_swap;

RGM_INLINE rgm_swap rgm_swap_at(const rgm_walker *walker, uint32_t first, uint32_t second)
{
    const rgm_node *ends = walker->ends;
    return (rgm_swap){first, second, ends[first ^ 1], ends[first], ends[second ^ 1], ends[second]};
}

/* Whether the swap would put an edge within one mode. The mode at a place never changes, unless the
 * links are sorted again. */
RGM_INLINE bool rgm_mixes_modes(const rgm_chain *chain, rgm_swap move)
{
    return chain->form == RGM_FORM_ARCS_BOTH_WAYS &&
           chain->nodes->modes[move.b] != chain->nodes->modes[move.d];
}

/* Whether a-d would be a loop, or it or c-b a repeat. b and c differ. */
RGM_INLINE bool rgm_is_blocked(const rgm_edge_set *set, rgm_swap move, bool either_way)
{
    return move.a == move.d || rgm_edge_set_has(set, move.a, move.d) ||
           rgm_edge_set_has(set, move.c, move.b) ||
           (either_way &&
            (rgm_edge_set_has(set, move.d, move.a) || rgm_edge_set_has(set, move.b, move.c)));
}

/* Makes a swap that is not blocked: of mutual pairs if `both_ways`, and otherwise of two edges. */
RGM_INLINE void rgm_make_swap(rgm_walker *walker, rgm_swap move, bool both_ways)
{
    walker->ends[move.first] = move.d;
    walker->ends[move.second] = move.b;
    rgm_edge_set_swap(&walker->set, move.a, move.b, move.c, move.d);
    if (both_ways) {
        rgm_edge_set_swap(&walker->set, move.b, move.a, move.d, move.c);
    }
}

RGM_INLINE bool rgm_swaps_mutual_pairs(const rgm_chain *chain, rgm_swap move)
{
    return chain->flags & RGM_KEEP_MUTUAL && move.first / 2 >= chain->arcs;
}

/* walker.c. Goes back to the chain's start, on the given substream. */
rgm_status rgm_walker_restart(rgm_context *context, rgm_walker *walker, rgm_key key);

/* Takes up another graph of the chain. rgm_walker_set_pace() must follow. */
rgm_status rgm_walker_load(rgm_context *context, rgm_walker *walker, const rgm_node *ends);

/* Sets how the coming trials are checked: lightly, in a window (see windows.h), or else each in
 * full. */
rgm_status rgm_walker_set_pace(rgm_context *context, rgm_walker *walker, bool in_window);

/* Goes on until `last` trials are done, of the `planned` ones that progress is reported against. */
rgm_status rgm_walker_advance(rgm_context *context, rgm_walker *walker, uint64_t last,
                              const char *stage, uint64_t planned);

/* How many edges of the start the walker's graph lacks. */
rgm_status rgm_walker_lost(rgm_context *context, const rgm_walker *walker, double *lost);

#endif
