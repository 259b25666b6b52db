/* Tables that are built row by row, for what shows only in a long file. */
#include "io/helpers.h"

#include <math.h>
#include <stdio.h>

/* Ten users have each rated three of thirty films, and both are numbered from 1. */
TEST(two_kinds_of_id_are_not_taken_for_one)
{
    BUFFER(text);
    buffer_repeat(&text, "user,film\n", 1);
    for (int film = 1; film <= 30; film++) {
        char row[32];
        snprintf(row, sizeof row, "%d,%d\n", (film + 2) / 3, film);
        buffer_repeat(&text, row, 1);
    }
    expect_refusal(&(read_case){text.bytes, "--two-mode or --one-mode"});
    RGM_OWNED(rgm_graph) two = NULL;
    RGM_OWNED(rgm_graph) one = NULL;
    OK(read_case_text(&(read_case){text.bytes, NULL, {.flags = RGM_INPUT_TWO_MODE}}, &two, NULL));
    OK(read_case_text(&(read_case){text.bytes, NULL, {.flags = RGM_INPUT_ONE_MODE}}, &one, NULL));
    REQUIRE(two->n == 40 && one->n == 30);
}

TEST(a_weight_may_first_come_after_many_plain_rows)
{
    BUFFER(text);
    buffer_repeat(&text, "1 2\n2 3\n", 50);
    buffer_repeat(&text, "3 4 2.5\n4 1\n", 1);
    RGM_OWNED(rgm_graph) graph = NULL;
    OK(read_case_text(&(read_case){text.bytes}, &graph, NULL));
    REQUIRE(graph->edges == 102 && graph->weight);
    REQUIRE(graph->weight->reals[0] == 1 && graph->weight->reals[100] == 2.5);
}

/* Sorted by drug, the table repeats a protein only after the rows that are sampled. */
TEST(sources_may_repeat_late)
{
    BUFFER(text);
    buffer_repeat(&text, "protein,drug\n", 1);
    for (int line = 0; line < 700; line++) {
        char row[32];
        snprintf(row, sizeof row, "P%d,D%d\n", line % 600, line / 50);
        buffer_repeat(&text, row, 1);
        if (line == 599) {
            expect_refusal(&(read_case){text.bytes, "as in a table of nodes"});
        }
    }
    RGM_OWNED(rgm_graph) graph = NULL;
    OK(read_case_text(&(read_case){text.bytes}, &graph, NULL));
    REQUIRE(graph->n == 614 && graph->edges == 700);
}

/* The fast path for lines of integers has its own parsers of weights and of further columns. */
TEST(fast_lines_keep_every_value)
{
    static const char *const weights[] = {"7",        "0.5",    "12.",     "1234567",   "12345678",
                                          "123456.7", "0.0001", "1.23456", "1.234567",  "007",
                                          "1e3",      "1.5E-2", "-2.5",    "1234567.8", "99999.9"};
    static const char *const words[] = {"0", "12", "123456789012345", "1234567890123456"};
    BUFFER(text);
    buffer_repeat(&text, "from to weight time mass code\n", 1);
    for (size_t i = 0; i < RGM_COUNT_OF(weights); i++) {
        char row[128];
        snprintf(row, sizeof row, "%zu %zu %s %s %s %s\n", i, i + 1, weights[i], words[i % 4],
                 i == 9 ? "0.5" : "3", i == 9 ? "07" : "7");
        buffer_repeat(&text, row, 1);
    }
    RGM_OWNED(rgm_graph) graph = NULL;
    OK(read_case_text(&(read_case){text.bytes}, &graph, NULL));
    const rgm_attributes *list = &graph->edge_attributes;
    for (size_t i = 0; i < RGM_COUNT_OF(weights); i++) {
        char digits[RGM_REAL_TEXT_SIZE];
        REQUIRE(graph->weight->reals[i] == strtod(weights[i], NULL));
        REQUIRE(rgm_attributes_find(list, "time")->integers[i] == strtoll(words[i % 4], NULL, 10));
        REQUIRE(rgm_attributes_find(list, "mass")->reals[i] == (i == 9 ? 0.5 : 3));
        ck_assert_str_eq(rgm_value_as_text(rgm_attributes_find(list, "code"), i, digits),
                         i == 9 ? "07" : "7");
    }
}

TEST(integer_ids_give_the_nodes_their_order)
{
    static const char text[] = "10 -3\n9 5000000000\n";
    static const char *const order[] = {"-3", "9", "10", "5000000000"};
    rgm_input_options options = {sizeof options, .flags = RGM_INPUT_ORDERED};
    RGM_OWNED(rgm_graph) graph = NULL;
    OK(rgm_graph_read_memory(context, text, strlen(text), &options, &graph, NULL));
    for (rgm_node node = 0; node < RGM_COUNT_OF(order); node++) {
        ck_assert_str_eq(rgm_graph_node_name(graph, node), order[node]);
    }
}

TEST_EACH(a_spoilt_cell_does_not_make_a_matrix_an_edge_list, 2)
{
    enum {
        SIDE = 20
    };
    BUFFER(text);
    for (size_t cell = 0; cell < SIDE * SIDE; cell++) {
        const char *spoilt = _i ? "inf" : "n.d.";
        buffer_repeat(&text, cell == 5 * SIDE + 9 ? spoilt : cell % 7 ? "0" : "3", 1);
        buffer_repeat(&text, cell % SIDE == SIDE - 1 ? "\n" : ",", 1);
    }
    expect_refusal(&(read_case){text.bytes, "line 6: the entry"});
}

/* Ids of every length, over many windows, so that lines are cut at every place. */
TEST_EACH(long_file_keeps_every_id, 6)
{
    static const char *const layouts[] = {"%u %u\n", "%u\t%u\r\n", "%u,%u,0.5\r"};
    enum {
        LINES = 60000
    };
    static uint32_t ids[2 * LINES];
    char *text;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    for (size_t i = 0; i < LINES; i++) {
        ids[2 * i] = (uint32_t)gsl_rng_get(context->rng) >> (1 + i % 31);
        ids[2 * i + 1] = (uint32_t)gsl_rng_get(context->rng) >> (1 + i % 29);
        const char *layout = layouts[_i % 3];
        fprintf(stream, "%u%c%u%s", ids[2 * i], layout[2], ids[2 * i + 1], layout + 5);
    }
    fputs(_i < 3 ? "" : _i == 3 ? "a b" : _i == 4 ? "a\tb" : "a,b,1", stream);
    fclose(stream);
    RGM_OWNED(rgm_graph) graph = NULL;
    OK(rgm_graph_read_memory(context, text, size, NULL, &graph, NULL));
    free(text);
    ck_assert_uint_eq(graph->edges, LINES + (_i >= 3));
    for (size_t i = 0; i < 2 * LINES; i++) {
        REQUIRE(strtoul(rgm_graph_node_name(graph, graph->ends[i]), NULL, 10) == ids[i]);
    }
}

TEST(star_with_a_million_leaves)
{
    const uint32_t leaves = 1000000;
    char *text;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    for (uint32_t leaf = 1; leaf <= leaves; leaf++) {
        fprintf(stream, "0 %u\n", leaf);
    }
    fclose(stream);
    RGM_OWNED(rgm_graph) graph = NULL;
    OK(rgm_graph_read_memory(context, text, size, NULL, &graph, NULL));
    free(text);
    REQUIRE(graph->n == leaves + 1 && graph->edges == leaves);
    REQUIRE(graph->ends[2 * leaves - 2] == 0 && graph->ends[2 * leaves - 1] == leaves);
}
