/* The projection's p-values, against sums over every matrix. */
#include "inference/support.h"
#include "numeric/special.h"

#include <math.h>

enum {
    ROWS = 4,
    COLUMNS = 5,
    PAIRS = ROWS * (ROWS - 1) / 2
};

/* A matrix has a bit for each cell, row by row. The columns come first in the graph. */
static rgm_graph *graph_of(uint32_t matrix)
{
    rgm_node ends[2 * ROWS * COLUMNS];
    uint64_t edges = 0;
    for (rgm_node cell = 0; cell < ROWS * COLUMNS; cell++) {
        ends[2 * edges] = cell % COLUMNS;
        ends[2 * edges + 1] = COLUMNS + cell / COLUMNS;
        edges += matrix >> cell & 1;
    }
    RGM_OWNED(rgm_graph) bare = make_graph(ROWS + COLUMNS, 0, ends, edges);
    rgm_annotations changes = {sizeof changes, .modes = (uint8_t[]){1, 1, 1, 1, 1, 0, 0, 0, 0}};
    rgm_graph *graph;
    OK(rgm_graph_annotate(context, bare, &changes, &graph));
    return graph;
}

static uint32_t row_of(uint32_t matrix, int row)
{
    return matrix >> COLUMNS * row & ((1 << COLUMNS) - 1);
}

static uint64_t margins_of(uint32_t matrix)
{
    uint64_t margins = 0;
    for (int cell = 0; cell < ROWS * COLUMNS; cell++) {
        margins += (matrix >> cell & 1) * ((UINT64_C(1) << 4 * (cell / COLUMNS)) +
                                           (UINT64_C(1) << 4 * (ROWS + cell % COLUMNS)));
    }
    return margins;
}

/* A free matrix, one with a full row and an empty column, and one that falls into two steps. */
static const uint32_t matrices[] = {0x07 | 0x1a << 5 | 0x0c << 10 | 0x11 << 15,
                                    0x0f | 0x03 << 5 | 0x06 << 10 | 0x08 << 15,
                                    0x07 | 0x0b << 5 | 0x01 << 10 | 0x02 << 15};

static void assert_pairs_follow(const rgm_result *result, uint32_t matrix,
                                double laws[PAIRS][COLUMNS + 1], double tolerance)
{
    size_t pair = 0;
    for (int i = 0; i < ROWS; i++) {
        for (int j = i + 1; j < ROWS; j++, pair++) {
            int shared = __builtin_popcount(row_of(matrix, i) & row_of(matrix, j));
            double over = 0, under = 0, mean = 0;
            for (int k = 0; k <= COLUMNS; k++) {
                over += k >= shared ? laws[pair][k] : 0;
                under += k <= shared ? laws[pair][k] : 0;
                mean += k * laws[pair][k];
            }
            ck_assert_int_eq(atoi(rgm_result_text(result, "pairs", "target", pair)), COLUMNS + j);
            ck_assert_double_eq(rgm_result_real(result, "pairs", "shared", pair), shared);
            ck_assert_double_eq_tol(rgm_result_real(result, "pairs", "p_over", pair), over,
                                    tolerance);
            ck_assert_double_eq_tol(rgm_result_real(result, "pairs", "p_under", pair), under,
                                    tolerance);
            ck_assert_double_eq_tol(rgm_result_real(result, "pairs", "expected", pair), mean,
                                    2 * tolerance);
        }
    }
}

TEST_EACH(simulated_pairs_follow_the_uniform_law, RGM_COUNT_OF(matrices))
{
    enum {
        SAMPLES = 40000
    };
    uint64_t margins = margins_of(matrices[_i]);
    double laws[PAIRS][COLUMNS + 1] = {{0}};
    double size = 0;
    for (uint32_t matrix = 0; matrix < 1 << ROWS * COLUMNS; matrix++) {
        if (__builtin_popcount(matrix) != __builtin_popcount(matrices[_i]) ||
            margins_of(matrix) != margins) {
            continue;
        }
        size++;
        for (int i = 0, pair = 0; i < ROWS; i++) {
            for (int j = i + 1; j < ROWS; j++) {
                laws[pair++][__builtin_popcount(row_of(matrix, i) & row_of(matrix, j))]++;
            }
        }
    }
    for (size_t cell = 0; cell < (size_t)PAIRS * (COLUMNS + 1); cell++) {
        laws[cell % PAIRS][cell / PAIRS] /= size;
    }
    RGM_OWNED(rgm_graph) graph = graph_of(matrices[_i]);
    rgm_result *results[2];
    for (uint32_t threads = 1; threads <= 2; threads++) {
        OK(rgm_context_set_seed(context, 1));
        OK(rgm_context_set_threads(context, threads));
        rgm_project_options options = {sizeof options, .samples = SAMPLES};
        OK(rgm_project(context, graph, &options, &results[threads - 1], NULL));
    }
    assert_pairs_follow(results[0], matrices[_i], laws, TEST_LEVEL_SD * sqrt(0.25 / SAMPLES));
    assert_same_and_free(results[0], results[1]);
}

/* Gradient ascent, which nears the limit slowly where pairs are forced. */
static void fit_slowly(uint32_t matrix, double chances[ROWS * COLUMNS])
{
    double log_weights[ROWS + COLUMNS] = {0};
    for (int step = 0; step < 100000; step++) {
        for (int cell = 0; cell < ROWS * COLUMNS; cell++) {
            chances[cell] =
                1 / (1 + exp(-log_weights[cell / COLUMNS] - log_weights[ROWS + cell % COLUMNS]));
        }
        for (int cell = 0; cell < ROWS * COLUMNS; cell++) {
            log_weights[cell / COLUMNS] += ((matrix >> cell & 1) - chances[cell]) / 2;
            log_weights[ROWS + cell % COLUMNS] += ((matrix >> cell & 1) - chances[cell]) / 2;
        }
    }
}

TEST_EACH(exact_pairs_follow_the_beta_model, RGM_COUNT_OF(matrices))
{
    double chances[ROWS * COLUMNS];
    fit_slowly(matrices[_i], chances);
    double laws[PAIRS][COLUMNS + 1] = {{0}};
    for (int i = 0, pair = 0; i < ROWS; i++) {
        for (int j = i + 1; j < ROWS; j++, pair++) {
            for (uint32_t both = 0; both < 1 << COLUMNS; both++) {
                double probability = 1;
                for (int k = 0; k < COLUMNS; k++) {
                    double chance = chances[i * COLUMNS + k] * chances[j * COLUMNS + k];
                    probability *= both >> k & 1 ? chance : 1 - chance;
                }
                laws[pair][__builtin_popcount(both)] += probability;
            }
        }
    }
    RGM_OWNED(rgm_graph) graph = graph_of(matrices[_i]);
    RGM_OWNED(rgm_result) result = NULL;
    OK(rgm_project(context, graph, NULL, &result, NULL));
    assert_pairs_follow(result, matrices[_i], laws, _i == 0 ? 1e-8 : 1e-4);
}

/* Rows 0 and 1 have one half of the columns and rows 2 and 3 the other, so every chance is 1/2. */
TEST(far_tails_are_exact_and_make_the_backbone)
{
    enum {
        MANY = 400
    };
    static rgm_node ends[4 * MANY];
    static uint8_t modes[ROWS + MANY];
    for (rgm_node edge = 0; edge < 2 * MANY; edge++) {
        ends[2 * (size_t)edge] = edge % 4;
        modes[ends[2 * (size_t)edge + 1] = ROWS + edge / 2] = 1;
    }
    RGM_OWNED(rgm_graph) bare = make_graph(ROWS + MANY, 0, ends, 2 * (uint64_t)MANY);
    RGM_OWNED(rgm_graph) graph = NULL;
    OK(rgm_graph_annotate(context, bare,
                          &(rgm_annotations){sizeof(rgm_annotations), .modes = modes}, &graph));
    RGM_OWNED(rgm_result) result = NULL;
    RGM_OWNED(rgm_graph) backbone = NULL;
    OK(rgm_project(context, graph, NULL, &result, &backbone));
    double over = rgm_beta_cdf(0.25, MANY / 2.0, MANY / 2.0 + 1);
    ck_assert_double_eq_tol(rgm_result_real(result, "pairs", "p_over", 0) / over, 1, 1e-5);
    ck_assert_double_eq_tol(rgm_result_real(result, "pairs", "p_under", 1) / pow(0.75, MANY), 1,
                            1e-5);
    /* The four pairs that share nothing are the more extreme, so these two rank last of six. */
    ck_assert_double_eq_tol(rgm_result_real(result, "pairs", "q", 0) / over, 2, 1e-4);
    ck_assert_double_eq_tol(rgm_result_real(result, "pairs", "q", 1) / pow(0.75, MANY), 3, 1e-4);
    ck_assert_uint_eq(rgm_result_integer(result, NULL, "significant_over", 0), 2);
    ck_assert_uint_eq(backbone->edges, PAIRS);
    ck_assert_double_eq(backbone->weight->reals[0], MANY / 2.0);
    rgm_result *refused;
    FAILS(rgm_project(context, bare, NULL, &refused, NULL), RGM_ERROR_ARGUMENT, "two-mode");
}
