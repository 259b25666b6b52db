/* The paths that only graphs of many blocks take. */
#include "model/kernels/pairs.h"
#include "support/law.h"

#include <math.h>
#include <string.h>

enum {
    CELLS = 128
};

TEST(the_edge_count_of_many_blocks_has_the_binomial_variance_and_tails)
{
    enum {
        GRAPHS = 20000
    };
    RGM_OWNED(rgm_model) model = model_of("gnp n=20000 p=0.0001");
    double sd = sqrt(model->expected_edges * (1 - 0.0001));
    double squares = 0;
    double beyond_three = 0;
    for (int i = 0; i < GRAPHS; i++) {
        rgm_blocks all = {model, rgm_key_draw(context), 0, model->blocks};
        double score = ((double)model->type->count(context, &all) - model->expected_edges) / sd;
        REQUIRE(fabs(score) < 7);
        squares += score * score;
        beyond_three += fabs(score) > 3;
    }
    ck_assert_double_eq_tol(squares / GRAPHS, 1, TEST_LEVEL_SD * sqrt(2.0 / GRAPHS));
    ck_assert_double_eq_tol(beyond_three, 0.0027 * GRAPHS, TEST_LEVEL_SD * sqrt(0.0027 * GRAPHS));
}

static uint64_t position_of(const rgm_node *edge, uint64_t n, uint32_t flags)
{
    rgm_wide u = edge[0];
    uint64_t v = edge[1];
    bool loops = flags & RGM_LOOPS;
    REQUIRE(u < n && v < n && (loops || u != v) && ((flags & RGM_DIRECTED) || u <= v));
    if (flags & RGM_DIRECTED) {
        return (uint64_t)(loops ? u * n + v : u * (n - 1) + v - (v > u));
    }
    return (uint64_t)(u * n - u * (u + 1) / 2 + v - (loops ? 0 : u + 1));
}

static const char *const uniform_specs[] = {"gnp n=100000 p=0.0001",
                                            "gnm n=100000 m=500000",
                                            "gnp n=1500 p=0.5 loops",
                                            "gnm n=1000 m=900000 directed",
                                            "gnp n=5000 p=0.015 directed",
                                            "gnp n=4294967295 p=3e-14",
                                            "gnm n=4294967295 m=300000 directed loops"};

TEST_EACH(gaps_between_edges_are_geometric, RGM_COUNT_OF(uniform_specs))
{
    RGM_OWNED(rgm_model) model = model_of(uniform_specs[_i]);
    RGM_OWNED(rgm_graph) graph = sample_of(uniform_specs[_i]);
    double p = model->expected_edges / (double)rgm_pair_count(model->n, model->flags);
    uint64_t unit = (uint64_t)ceil(1 / p / 16);
    double counts[CELLS] = {0};
    double probabilities[CELLS];
    uint64_t next = 0;
    for (uint64_t edge = 0; edge < graph->edges; edge++) {
        uint64_t position = position_of(graph->ends + 2 * edge, model->n, model->flags);
        REQUIRE(position >= next);
        counts[rgm_min((position - next) / unit, CELLS - 1)]++;
        next = position + 1;
    }
    double stays_empty = exp((double)unit * log1p(-p));
    for (int cell = 0; cell < CELLS; cell++) {
        probabilities[cell] = pow(stays_empty, cell) * (cell + 1 < CELLS ? 1 - stays_empty : 1);
    }
    ck_assert_double_gt(chi_square_p(counts, probabilities, CELLS), TEST_LEVEL);
    ck_assert_double_eq_tol((double)graph->edges, model->expected_edges,
                            TEST_LEVEL_SD * sqrt(model->expected_edges));
}

TEST_EACH(positions_at_the_ends_of_rows_become_the_right_pairs, 4 * RGM_ISA_COUNT)
{
    uint32_t flags = (uint32_t)_i % 4;
    context->isa = (rgm_isa)rgm_min((uint64_t)_i / 4, context->isa);
    for (uint64_t n = UINT32_MAX; n > 3; n = n / 3 * 2 - 1) {
        rgm_pairs pairs = rgm_pairs_within(0, n, flags);
        uint64_t positions[64] = {0, pairs.count - 1};
        for (size_t i = 2; i < 64; i += 2) {
            rgm_node row =
                (rgm_node)(i < 8 ? i / 2 - 1 : rgm_random_below(&context->stream, n - 2));
            positions[i] = position_of((rgm_node[]){row, (rgm_node)(n - 1)}, n, flags);
            positions[i + 1] = rgm_min(positions[i] + 1, pairs.count - 1);
        }
        rgm_node ends[128];
        rgm_pairs_at(context, &pairs, positions, 64, ends);
        for (size_t i = 0; i < 64; i++) {
            REQUIRE(position_of(ends + 2 * i, n, flags) == positions[i]);
        }
    }
}

/* The last pairs of rows that are spread over `height` rows from `top`, and the pairs after them.
 */
static void check_row_ends(uint64_t n, uint32_t flags, uint64_t top, uint64_t height)
{
    enum {
        COUNT = 64
    };
    rgm_pairs pairs = rgm_pairs_within(0, n, flags);
    uint64_t positions[COUNT];
    for (size_t i = 0; i < COUNT; i += 2) {
        rgm_node row = (rgm_node)(top + i * height / COUNT);
        positions[i] = position_of((rgm_node[]){row, (rgm_node)(n - 1)}, n, flags);
        positions[i + 1] = positions[i] + 1;
    }
    rgm_node ends[2 * COUNT];
    rgm_increasing_pairs_at(context, &pairs, positions, COUNT, ends);
    for (size_t i = 0; i < COUNT; i++) {
        REQUIRE(ends[2 * i + 1] < n && position_of(ends + 2 * i, n, flags) == positions[i]);
        REQUIRE(ends[2 * i] == top + i / 2 * 2 * height / COUNT + i % 2);
    }
}

TEST_EACH(increasing_positions_become_the_right_pairs_in_bands_of_any_height, 4 * RGM_ISA_COUNT)
{
    context->isa = (rgm_isa)rgm_min((uint64_t)_i / 4, context->isa);
    for (uint64_t n = UINT32_MAX; n > 80; n -= n / 5) {
        for (uint64_t height = 32; height + 3 < n; height += height / 8) {
            uint64_t top = rgm_random_below(&context->stream, n - 3 - height);
            check_row_ends(n, (uint32_t)_i % 4, top, height);
        }
    }
}

/* Rows this full are filled in from their first pairs. */
TEST_EACH(a_whole_span_of_long_rows_gives_each_pair_in_turn, 4)
{
    const uint64_t n = 700;
    uint32_t flags = (uint32_t)_i;
    rgm_pairs pairs = rgm_pairs_within(0, n, flags);
    RGM_EDGE_LIST(edges);
    OK(rgm_choose_pairs(context, &context->stream, &pairs, (rgm_pair_span){0, pairs.count},
                        pairs.count, &edges));
    ck_assert_uint_eq(edges.count, pairs.count);
    for (size_t i = 0; i < edges.count; i++) {
        const rgm_node *edge = edges.ends + 2 * i;
        REQUIRE(edge[1] < n && (edge[0] != edge[1] || flags & RGM_LOOPS));
        REQUIRE(position_of(edge, n, flags) == i);
    }
}

static const char *const degree_specs[] = {"gnp n=200000 p=0.00005",
                                           "gnm n=200000 m=600000 directed",
                                           "watts-strogatz n=200000 k=10 p=0.3",
                                           "watts-strogatz n=200000 k=6 p=0.8 directed",
                                           "watts-strogatz n=200000 k=10 p=0.3 loops multi",
                                           "barabasi-albert n=200000 m=3",
                                           "barabasi-albert n=200000 m=2 multi",
                                           "price n=200000 c=3 a=2.5",
                                           "price n=200000 c=2 a=0.6 multi"};

/* Degrees are not independent, but they vary less than if they were, so the test is safe. */
TEST_EACH(degrees_follow_the_closed_form, RGM_COUNT_OF(degree_specs))
{
    RGM_OWNED(rgm_model) model = model_of(degree_specs[_i]);
    RGM_OWNED(rgm_graph) graph = sample_of(degree_specs[_i]);
    RGM_OWNED(rgm_result) theory = NULL;
    OK(rgm_model_theory(context, model,
                        &(rgm_theory_options){sizeof(rgm_theory_options), .rows = 100}, &theory));
    const char *table = graph->directed ? "in_degrees" : "degrees";
    double probabilities[CELLS] = {[CELLS - 1] = 1};
    size_t cell_of[CELLS] = {0};
    for (size_t row = 0; row < rgm_result_row_count(theory, table); row++) {
        uint64_t degree = rgm_result_integer(theory, table, "degree", row);
        cell_of[degree] = degree;
        probabilities[degree] = rgm_result_real(theory, table, "probability", row);
        probabilities[CELLS - 1] -= probabilities[degree];
    }
    static uint64_t degrees[200000];
    OK(rgm_graph_degrees(context, graph, RGM_IN, degrees));
    double counts[CELLS] = {0};
    for (uint64_t node = 0; node < graph->n; node++) {
        bool listed = degrees[node] < CELLS && cell_of[degrees[node]] == degrees[node];
        counts[listed ? degrees[node] : CELLS - 1]++;
    }
    ck_assert_double_gt(chi_square_p(counts, probabilities, CELLS), TEST_LEVEL);
}

/* Between two halves of equal degree, half of all matched stubs cross. */
TEST_EACH(a_long_stub_matching_keeps_degrees_and_mixes, 2)
{
    enum {
        NODES = 100000
    };
    static uint64_t degrees[NODES];
    static uint64_t sampled[NODES];
    for (size_t node = 0; node < NODES; node++) {
        degrees[node] = node % 1000 ? node % 5 : 40;
    }
    RGM_OWNED(rgm_model) model = NULL;
    RGM_OWNED(rgm_graph) graph = NULL;
    OK(rgm_model_configuration(context, NODES, degrees, _i ? degrees : NULL,
                               RGM_LOOPS | RGM_MULTI | (uint32_t)_i, &model));
    OK(rgm_model_sample(context, model, &graph));
    for (uint32_t direction = RGM_OUT; direction <= RGM_IN; direction++) {
        OK(rgm_graph_degrees(context, graph, direction, sampled));
        REQUIRE(memcmp(sampled, degrees, sizeof degrees) == 0);
    }
    double crossing = 0;
    for (uint64_t edge = 0; edge < graph->edges; edge++) {
        crossing += (graph->ends[2 * edge] < NODES / 2) != (graph->ends[2 * edge + 1] < NODES / 2);
    }
    ck_assert_double_eq_tol(crossing, (double)graph->edges / 2,
                            TEST_LEVEL_SD * sqrt((double)graph->edges / 4));
}
