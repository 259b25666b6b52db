/* Each chain reaches its whole class and nothing else, and is reversible. */
#include "rewire/chain/walker.h"
#include "rewire/classes.h"

#include <math.h>
#include <string.h>

static const struct {
    unsigned n;
    uint32_t flags;
    rgm_window_plan windows; /* Forced, since no graph this small has any of its own. */
} chains[] = {
    {6, 0},
    {6, RGM_KEEP_TRIADS},
    {6, RGM_KEEP_CONNECTED},
    {6, RGM_KEEP_TRIADS | RGM_KEEP_CONNECTED},
    {4, RGM_DIRECTED},
    {4, RGM_DIRECTED | RGM_KEEP_MUTUAL},
    {4, RGM_DIRECTED | RGM_KEEP_TRIADS},
    {4, RGM_DIRECTED | RGM_KEEP_CONNECTED},
    {4, RGM_DIRECTED | RGM_KEEP_MUTUAL | RGM_KEEP_CONNECTED},
    {4, RGM_DIRECTED | RGM_KEEP_TRIADS | RGM_KEEP_CONNECTED},
    {6, RGM_KEEP_CONNECTED, {2}},
    {6, RGM_KEEP_CONNECTED, {2, {3, 3}}},
    {4, RGM_DIRECTED | RGM_KEEP_CONNECTED, {2}},
    {4, RGM_DIRECTED | RGM_KEEP_MUTUAL | RGM_KEEP_CONNECTED, {2, {3, 3}}},
};

static rgm_window_plan forced_windows;

static rgm_chain *chain_of(const small_graphs *space, uint32_t mask, uint32_t flags)
{
    RGM_OWNED(rgm_graph) graph = graph_of(space, mask);
    rgm_chain *chain;
    OK(rgm_chain_new(context, graph, flags, &chain));
    if (chain->flags & RGM_KEEP_CONNECTED) {
        chain->windows = forced_windows;
    }
    if (forced_windows.length > 0) {
        chain->tree.kind = RGM_NO_TREE;
    }
    return chain;
}

static size_t step_from(const small_graphs *space, rgm_walker *walker, uint64_t trials,
                        const uint32_t *masks, size_t count)
{
    RGM_EDGE_LIST(edges);
    OK(rgm_walker_run(context, walker, trials, NULL, &edges));
    uint32_t mask = mask_of(space, edges.ends, edges.count);
    size_t index = 0;
    while (index < count && masks[index] != mask) {
        index++;
    }
    REQUIRE(index < count);
    return index;
}

/* The moves are reversible, so what one graph reaches, all reach. */
static void reach_whole_class(const small_graphs *space, uint32_t flags, const uint32_t *masks,
                              size_t count)
{
    RGM_OWNED(rgm_chain) chain = chain_of(space, masks[0], flags);
    RGM_OWNED(rgm_walker) walker = NULL;
    OK(rgm_walker_new(context, chain, &walker));
    if (!(flags & ~(uint32_t)RGM_DIRECTED)) {
        REQUIRE((rgm_moving_links(chain) == 0) == (count == 1));
    }
    bool seen[128] = {0};
    REQUIRE(count <= RGM_COUNT_OF(seen));
    for (size_t unseen = count, run = 0; unseen > 0; run++) {
        REQUIRE(run < 20000);
        size_t index = step_from(space, walker, 32, masks, count);
        unseen -= !seen[index];
        seen[index] = true;
    }
}

TEST_EACH(chain_reaches_its_whole_class, RGM_COUNT_OF(chains))
{
    forced_windows = chains[_i].windows;
    for (unsigned n = 1; n <= chains[_i].n; n++) {
        small_graphs space = small_graphs_of(n, chains[_i].flags & RGM_DIRECTED);
        for_each_class(&space, chains[_i].flags, reach_whole_class);
    }
}

enum {
    LARGEST_BALANCED = 12,
    RUNS_FROM_EACH = 400
};

static double imbalance;
static double compared_pairs;

/* Adds the class to one chi-square statistic for the symmetry of the transition matrix. */
static void measure_balance(const small_graphs *space, uint32_t flags, const uint32_t *masks,
                            size_t count)
{
    static size_t classes;
    if (count < 3 || count > LARGEST_BALANCED || classes++ % (space->directed ? 8 : 256) != 0) {
        return;
    }
    double moves[LARGEST_BALANCED][LARGEST_BALANCED] = {0};
    for (size_t from = 0; from < count; from++) {
        RGM_OWNED(rgm_chain) chain = chain_of(space, masks[from], flags);
        RGM_OWNED(rgm_walker) walker = NULL;
        OK(rgm_walker_new(context, chain, &walker));
        for (size_t run = 0; run < RUNS_FROM_EACH; run++) {
            moves[from][step_from(space, walker, 4, masks, count)]++;
        }
    }
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < i; j++) {
            double both = moves[i][j] + moves[j][i];
            imbalance += both > 0 ? pow(moves[i][j] - moves[j][i], 2) / both : 0;
            compared_pairs += both > 0;
        }
    }
}

TEST_EACH(short_runs_are_reversible, RGM_COUNT_OF(chains))
{
    forced_windows = chains[_i].windows;
    small_graphs space = small_graphs_of(chains[_i].n, chains[_i].flags & RGM_DIRECTED);
    for_each_class(&space, chains[_i].flags, measure_balance);
    ck_assert_double_gt(compared_pairs, 0);
    /* The bound of Laurent and Massart on the tail of chi-square. */
    double tail = -log(TEST_LEVEL);
    ck_assert_double_lt(imbalance, compared_pairs + 2 * sqrt(compared_pairs * tail) + 2 * tail);
}
