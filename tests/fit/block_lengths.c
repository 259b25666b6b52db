/* Description lengths, and the changes in them that the search relies on. */
#include "fit/blocks/certainty.h"
#include "fit/blocks/hierarchy.h"
#include "fit/blocks/mover.h"
#include "fit/results.h"

static double length_of(const char *model, const rgm_graph *graph, uint64_t modulus)
{
    uint64_t *blocks = malloc(graph->n * sizeof *blocks);
    REQUIRE(blocks);
    for (uint64_t node = 0; node < graph->n; node++) {
        blocks[node] = node % modulus;
    }
    RGM_OWNED(rgm_result)
    fit = fit_of(model, graph, OPTIONS(.partition = blocks, .partition_count = graph->n));
    free(blocks);
    return value_of(fit, "description_length");
}

/* From graph-tool 2.98's BlockState.entropy(), for one block and for the position modulo 3. */
static const struct {
    const char *file, *model;
    uint64_t flags;
    double lengths[2];
} known[] = {
    {"newman/karate.gml", "degree-block", 0, {222.890131, 267.112477}},
    {"newman/football.gml", "degree-block", 0, {2035.499822, 2214.752242}},
    {"snap/email-Eu-core.txt", "degree-block", RGM_INPUT_UNDIRECTED, {56605.537439, 57724.897099}},
    {"newman/football.gml", "block", 0, {2071.546537, 2208.982797}},
    {"milo/celegansneural.gml", "degree-block", 0, {9808.713026, 10169.164899}},
    {"milo/celegansneural.gml", "block", 0, {10852.203072, 11199.555082}},
};

TEST_EACH(description_lengths_are_those_of_graph_tool, RGM_COUNT_OF(known))
{
    const char *path = shared_data(known[_i].file);
    if (path) {
        RGM_OWNED(rgm_graph) graph = NULL;
        OK(rgm_graph_read(context, path,
                          &(rgm_input_options){sizeof(rgm_input_options), known[_i].flags}, &graph,
                          NULL));
        NEAR(length_of(known[_i].model, graph, 1), known[_i].lengths[0], 1e-5);
        NEAR(length_of(known[_i].model, graph, 3), known[_i].lengths[1], 1e-5);
    }
}

/* In a complete 2 x 3 graph with one block in each mode, the graph takes 6! 6! / (6! 3!^2 2!^3),
 * the degrees q(6, 2) q(6, 3) = 4 x 7, the one count nothing, and the partitions 2 x 3. */
TEST(a_two_mode_length_has_counts_only_across_the_modes)
{
    RGM_OWNED(rgm_graph) graph = sample_of("two-mode n1=2 n2=3 p=1");
    RGM_OWNED(rgm_result) fit = fit_of("degree-block", graph, NULL);
    NEAR(value_of(fit, "description_length"), log(720.0 / (36 * 8) * 28 * 6), 1e-9);
    /* With the first mode cut in two: 3!^2 6! / (3!^2 3!^2 2!^3), 1 x 1 x 7, 7 pairs of counts that
     * sum to 6, and 2! x 2 x 3. */
    const uint64_t blocks[] = {0, 1, 2, 2, 2};
    RGM_OWNED(rgm_result)
    cut = fit_of("degree-block", graph, OPTIONS(.partition = blocks, .partition_count = 5));
    NEAR(value_of(cut, "description_length"), log(720.0 / (36 * 8) * 7 * 7 * 12), 1e-9);
}

/* Two cliques of 4: the nested code has one level of two nodes in one group, which adds ln 2. */
TEST(a_hierarchy_of_one_level_costs_the_flat_length_and_its_partition)
{
    RGM_OWNED(rgm_graph) graph = sample_of("block sizes=4,4 probabilities=1,0");
    RGM_OWNED(rgm_result) fit = fit_of("degree-block", graph, OPTIONS(.partition_by = "block"));
    NEAR(value_of(fit, "nested_description_length") - value_of(fit, "description_length"), log(2),
         1e-9);
}

TEST(rough_counts_of_partitions_are_near_the_exact_ones)
{
    RGM_POOL(pool);
    const rgm_counting *counting;
    OK(rgm_counting_new(context, &pool, 100, &counting));
    double exact;
    OK(rgm_sum_log_partitions(context, (uint32_t[]){100, 10, 0}, (uint32_t[]){200, 3, 5}, 3,
                              &exact));
    NEAR(exact, log(190569292.0 * 14), 1e-12);
    for (uint32_t total = 1; total < 5000; total += 1 + total / 2) {
        for (uint32_t parts = 1; parts < 2 * total; parts += 1 + parts) {
            OK(rgm_sum_log_partitions(context, &total, &parts, 1, &exact));
            NEAR(rgm_rough_log_partitions(counting, total, parts), exact, 0.06);
        }
    }
}

enum {
    NODES = 30,
    BLOCKS = 4
};

TEST_EACH(a_move_changes_the_length_by_what_it_should, 6)
{
    RGM_POOL(pool);
    rgm_block_form form = {(rgm_block_code)(_i / 2), 1 + (uint32_t)_i % 2};
    RGM_OWNED(rgm_graph) graph = sample_of(_i % 2 ? "gnp n=30 p=0.2 directed" : "gnp n=30 p=0.2");
    rgm_block_problem problem;
    OK(rgm_block_problem_init(context, &pool, graph, form.code, &problem));
    REQUIRE(form.sides <= 2);
    uint32_t loops[NODES];
    uint32_t repeats[2][NODES * NODES];
    rgm_block blocks[NODES];
    for (uint32_t node = 0; node < NODES; node++) {
        blocks[node] = node % BLOCKS;
        loops[node] = node % 5;
        for (uint32_t side = 0; side < form.sides && form.code == RGM_CODE_LEVEL; side++) {
            rgm_block_side *rows = &problem.sides[side];
            for (uint64_t i = rows->offsets[node]; i < rows->offsets[node + 1]; i++) {
                repeats[side][i] = 1 + (node + rows->neighbors[i]) % 3;
            }
            rows->repeats = repeats[side];
            problem.loops = loops;
        }
    }
    rgm_tally tally;
    rgm_mover mover;
    OK(rgm_tally_of(context, &pool, &problem, blocks, BLOCKS, &tally));
    OK(rgm_mover_init(context, &pool, &tally, &mover));
    for (uint32_t block = 0; block < BLOCKS; block++) {
        rgm_measure_block(&mover, block);
    }
    double length = rgm_tally_rough_length(&tally);
    for (int step = 0; step < 200; step++) {
        /* The first nodes stay, so that no block empties. */
        rgm_pick_up(&mover, form,
                    BLOCKS + (rgm_node)rgm_random_below(&context->stream, NODES - BLOCKS));
        uint32_t block = (mover.home + 1U + (uint32_t)step % (BLOCKS - 1)) % BLOCKS;
        length += rgm_cost_in(&mover, form, block) - rgm_cost_in(&mover, form, mover.home);
        rgm_put_down(&mover, form, block);
        rgm_tally afresh;
        OK(rgm_tally_of(context, &pool, &problem, tally.block_of, BLOCKS, &afresh));
        REQUIRE(fabs(length - rgm_tally_rough_length(&afresh)) < 1e-8);
    }
}

/* Two cliques, and two nodes between them whose four joint states can be summed. */
TEST(certainty_is_the_posterior_probability)
{
    enum {
        CLIQUE = 9,
        N = 2 * CLIQUE + 2
    };
    RGM_OWNED(rgm_graph) cliques = sample_of("block sizes=9,9 probabilities=1,0");
    rgm_node ends[2 * (CLIQUE * (CLIQUE - 1) + 6)] = {18, 0, 18, 1, 18, 9, 18, 19, 19, 2, 19, 10};
    memcpy(ends + 12, cliques->ends, cliques->edges * RGM_EDGE_BYTES);
    RGM_OWNED(rgm_graph) graph = make_graph(N, 0, ends, cliques->edges + 6);
    RGM_POOL(pool);
    rgm_block_problem problem;
    OK(rgm_block_problem_init(context, &pool, graph, RGM_CODE_DEGREES, &problem));
    rgm_tally tally;
    double sums[3] = {0};
    for (int state = 3; state >= 0; state--) {
        rgm_block blocks[N] = {[N - 2] = state & 1, [N - 1] = (rgm_block)(state >> 1)};
        for (int node = CLIQUE; node < 2 * CLIQUE; node++) {
            blocks[node] = 1;
        }
        double length;
        OK(rgm_tally_of(context, &pool, &problem, blocks, 2, &tally));
        OK(rgm_tally_length(context, &tally, &length));
        sums[0] += blocks[N - 2] ? 0 : exp(-length);
        sums[1] += blocks[N - 1] ? 0 : exp(-length);
        sums[2] += exp(-length);
    }
    rgm_certainty *nodes;
    OK(rgm_find_certainty(context, &pool, &tally, rgm_key_draw(context), 4000, &nodes));
    for (int i = 0; i < 2; i++) {
        REQUIRE(sums[i] / sums[2] > 0.55 && sums[i] / sums[2] < 0.98);
        NEAR(nodes[N - 2 + i].own, sums[i] / sums[2], 0.015);
        NEAR(nodes[N - 2 + i].own + nodes[N - 2 + i].second, 1, 1e-9);
    }
    ck_assert_double_gt(nodes[4].own, 0.999);
}
