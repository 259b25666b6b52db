/* Curveball trades, which dense two-mode graphs make in place of swaps. */
#include "rewire/chain/walker.h"
#include "rewire/classes.h"
#include "support/digest.h"

#include <gsl/gsl_sf_gamma.h>
#include <math.h>

enum {
    ROWS = 3,
    COLUMNS = 5
};

static rgm_chain *trading_chain(uint64_t rows, uint64_t columns, const rgm_node *ends, size_t edges)
{
    RGM_POOL(pool);
    uint8_t *modes = rgm_pool_zeroed(context, &pool, rows + columns, 1);
    OK(pool.status);
    memset(modes + rows, 1, columns);
    RGM_OWNED(rgm_graph) bare = make_graph(rows + columns, 0, ends, edges);
    RGM_OWNED(rgm_graph) graph = NULL;
    OK(rgm_graph_annotate(context, bare,
                          &(rgm_annotations){sizeof(rgm_annotations), .modes = modes}, &graph));
    rgm_chain *chain;
    OK(rgm_chain_new(context, graph, 0, &chain));
    if (chain->trades.rows == 0 && !rgm_chain_is_alone(chain)) {
        OK(rgm_plan_trades(context, chain));
    }
    return chain;
}

/* Returns the margins as the digits of one number. */
static uint32_t margins_of(uint32_t matrix, rgm_node *ends)
{
    uint32_t margins = 0;
    for (rgm_node cell = 0; cell < ROWS * COLUMNS; cell++) {
        if (matrix >> cell & 1) {
            margins += 1U << 3 * (*ends++ = cell / COLUMNS);
            margins += 1U << 3 * (*ends++ = ROWS + cell % COLUMNS);
        }
    }
    return margins;
}

typedef struct {
    rgm_walker *walker;
    uint64_t trials;
} run;

static rgm_graph *draw(void *user)
{
    const run *self = user;
    rgm_graph *graph;
    OK(rgm_walker_sample(context, self->walker, self->trials, NULL, &graph));
    return graph;
}

/* An even one, a nearly nested one, and one that walks as its complement. */
static const uint32_t matrices[] = {0x60c3, 0x40ef, 0x3bbb};

TEST_EACH(trades_are_uniform_at_the_default_length, RGM_COUNT_OF(matrices))
{
    rgm_node ends[2 * ROWS * COLUMNS];
    size_t edges = (size_t)__builtin_popcount(matrices[_i]);
    uint32_t margins = margins_of(matrices[_i], ends);
    RGM_OWNED(rgm_chain) chain = trading_chain(ROWS, COLUMNS, ends, edges);
    RGM_OWNED(graph_law) law = graph_law_new(false);
    for (uint32_t matrix = 0; matrix < 1U << ROWS * COLUMNS; matrix++) {
        if (margins_of(matrix, ends) == margins) {
            graph_law_add(law, ends, edges, 1);
        }
    }
    ck_assert_uint_gt(graph_law_size(law), 4);
    RGM_OWNED(rgm_walker) walker = NULL;
    OK(rgm_walker_new(context, chain, &walker));
    run self = {walker};
    OK(rgm_chain_default_trials(context, chain, &self.trials));
    assert_sampler_follows(law, draw, &self, 6000);
}

/* The rows share out the columns, so the first row's number of columns among any fixed ones is
 * hypergeometric. With two rows one trade is an exact draw, and whole words differ. With more,
 * several words are dealt at once: about half the time with nine rows, and always with twenty. */
static const struct {
    unsigned rows;
    unsigned columns;
    unsigned own;
} shares[] = {{2, 64, 27}, {2, 200, 93}, {2, 333, 7}, {9, 333, 37}, {20, 333, 17}};

TEST_EACH(trades_deal_a_uniform_subset, RGM_COUNT_OF(shares))
{
    enum {
        MOST = 333
    };
    unsigned rows = shares[_i].rows;
    unsigned columns = shares[_i].columns;
    unsigned own = shares[_i].own;
    rgm_node ends[2 * MOST];
    for (rgm_node column = 0; column < columns; column++) {
        ends[2 * column] = column < own ? 0 : 1 + column % (rows - 1);
        ends[2 * column + 1] = rows + column;
    }
    RGM_OWNED(rgm_chain) chain = trading_chain(rows, columns, ends, columns);
    RGM_OWNED(rgm_walker) walker = NULL;
    OK(rgm_walker_new(context, chain, &walker));
    run self = {walker, 1};
    if (rows > 2) {
        OK(rgm_chain_default_trials(context, chain, &self.trials));
    }
    double by_column[MOST] = {0};
    double by_count[MOST] = {0};
    for (size_t sample = 0; sample < 4000; sample++) {
        RGM_OWNED(rgm_graph) graph = draw(&self);
        size_t counts[2] = {0};
        for (const rgm_node *edge = graph->ends; edge < graph->ends + 2 * columns; edge += 2) {
            by_column[edge[1] - rows] += edge[0] == 0;
            counts[edge[1] - rows < columns / 2] += edge[0] == 0;
        }
        REQUIRE(counts[0] + counts[1] == own);
        by_count[counts[1]]++;
    }
    double even[MOST];
    double hypergeometric[MOST];
    for (unsigned i = 0; i < columns; i++) {
        even[i] = 1.0 / columns;
    }
    for (unsigned i = 0; i <= own; i++) {
        hypergeometric[i] =
            exp(gsl_sf_lnchoose(columns / 2, i) + gsl_sf_lnchoose(columns - columns / 2, own - i) -
                gsl_sf_lnchoose(columns, own));
    }
    ck_assert_double_gt(chi_square_p(by_column, even, columns), TEST_LEVEL);
    ck_assert_double_gt(chi_square_p(by_count, hypergeometric, own + 1), TEST_LEVEL);
}

TEST_EACH(trades_keep_the_margins_and_agree_on_every_instruction_set, 3)
{
    static const char *const specs[] = {"two-mode n1=20 n2=50 p=0.3", "two-mode n1=700 n2=40 p=0.1",
                                        "two-mode n1=30 n2=300 p=0.8"};
    RGM_OWNED(rgm_graph) graph = sample_of(specs[_i]);
    RGM_OWNED(rgm_chain) chain = NULL;
    OK(rgm_chain_new(context, graph, 0, &chain));
    REQUIRE(chain->trades.rows > 0);
    uint64_t hashes[RGM_ISA_COUNT];
    for (int isa = (int)context->isa; isa >= 0; isa--) {
        context->isa = (rgm_isa)isa;
        OK(rgm_context_set_seed(context, 1));
        RGM_OWNED(rgm_graph) rewired = NULL;
        OK(rgm_graph_rewire(context, graph, 0, 0, &rewired));
        assert_same_degrees(graph, rewired);
        hashes[isa] = EMPTY_DIGEST;
        digest_graph(&hashes[isa], rewired);
        ck_assert(isa == (int)rgm_isa_detect() || hashes[isa] == hashes[isa + 1]);
    }
}
