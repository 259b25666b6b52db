/* The classes: how many, their ids, names and edges. */
#include "motif/catalogue.h"

#include "census.h"
#include "motif/triad.h"

TEST_EACH(classes_are_counted_and_in_order_of_id, RGM_COUNT_OF(kinds))
{
    RGM_OWNED(rgm_graph) graph = make_graph(0, kinds[_i].directed ? RGM_DIRECTED : 0, NULL, 0);
    uint32_t size = kinds[_i].size;
    RGM_OWNED(rgm_result) result = census_of(graph, size, 0);
    ck_assert_uint_eq(rgm_result_row_count(result, "motifs"), kinds[_i].classes);
    ck_assert_uint_eq(rgm_result_integer(result, NULL, "classes", 0), kinds[_i].classes);
    ck_assert_uint_eq(total_observed(result), 0);
    ck_assert_double_nan(rgm_result_real(result, "motifs", "concentration", 0));
    const uint64_t *ids = column_of(result, "id");
    for (size_t row = 0; row < kinds[_i].classes; row++) {
        REQUIRE(row == 0 || ids[row] > ids[row - 1]);
        uint64_t sum = 0;
        const char *edges = rgm_result_text(result, "motifs", "edges", row);
        for (const char *edge = edges; *edge; edge += edge[3] ? 4 : 3) {
            uint32_t from = (uint32_t)(edge[0] - '0');
            uint32_t to = (uint32_t)(edge[2] - '0');
            sum += UINT64_C(1) << (from * size + to);
            sum += edge[1] == '-' ? UINT64_C(1) << (to * size + from) : 0;
        }
        REQUIRE(sum == ids[row]);
    }
}

static const struct {
    uint32_t flags;
    uint32_t size;
    const char *name;
    uint64_t id;
    const char *edges;
} named[] = {
    {RGM_DIRECTED, 3, "feed-forward loop", 38, "0>1 0>2 1>2"},
    {RGM_DIRECTED, 3, "3-cycle", 98, "0>1 1>2 2>0"},
    {RGM_DIRECTED, 3, "clique", 238, "0>1 0>2 1>0 1>2 2>0 2>1"},
    {RGM_DIRECTED, 4, "bi-fan", 204, "0>2 0>3 1>2 1>3"},
    {RGM_DIRECTED, 4, "bi-parallel", 904, "0>3 1>3 2>0 2>1"},
    {0, 3, "triangle", 238, "0-1 0-2 1-2"},
    {0, 4, "diamond", 13278, "0-1 0-2 0-3 1-2 1-3"},
};

TEST_EACH(usual_classes_have_their_published_ids, RGM_COUNT_OF(named))
{
    RGM_OWNED(rgm_graph) graph = GRAPH(2, named[_i].flags, 0, 1);
    RGM_OWNED(rgm_result) result = census_of(graph, named[_i].size, 0);
    size_t row = row_with(result, "name", named[_i].name);
    ck_assert_uint_eq(column_of(result, "id")[row], named[_i].id);
    ck_assert_str_eq(rgm_result_text(result, "motifs", "edges", row), named[_i].edges);
}

TEST(the_triad_table_agrees_with_the_catalogue)
{
    RGM_OWNED(rgm_catalogue) catalogue = NULL;
    OK(rgm_catalogue_new(context, true, 3, RGM_CENSUS_ALL_TRIADS, &catalogue));
    RGM_OWNED(rgm_graph) graph = GRAPH(2, RGM_DIRECTED, 0, 1);
    RGM_OWNED(rgm_result) result = census_of(graph, 3, RGM_CENSUS_ALL_TRIADS);
    ck_assert_uint_eq(catalogue->classes, RGM_TRIAD_CLASSES);
    for (uint32_t code = 0; code < RGM_TRIAD_CODES; code++) {
        REQUIRE(rgm_triad_class(code) == catalogue->class_of[code]);
    }
    for (uint32_t index = 0; index < RGM_TRIAD_CLASSES; index++) {
        REQUIRE(rgm_result_text(result, "motifs", "name", index));
    }
}
