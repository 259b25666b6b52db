#include "support/repeatable.h"

#include <string.h>

static rgm_context *restarted(uint32_t threads, rgm_isa isa)
{
    rgm_context *fresh = rgm_context_new(42);
    fresh->isa = (rgm_isa)rgm_min(isa, fresh->isa);
    OK(rgm_context_set_threads(fresh, threads));
    return fresh;
}

rgm_graph *sample_on(const rgm_model *model, uint32_t threads, rgm_isa isa)
{
    RGM_OWNED(rgm_context) fresh = restarted(threads, isa);
    rgm_graph *graph;
    OK(rgm_model_sample(fresh, model, &graph));
    return graph;
}

typedef struct {
    const rgm_graph *graph;
    uint64_t matched;
} comparison;

static int compare_edges(void *user, const rgm_node *ends, size_t edges)
{
    comparison *self = user;
    REQUIRE(self->matched + edges <= self->graph->edges);
    REQUIRE(memcmp(self->graph->ends + 2 * self->matched, ends, edges * RGM_EDGE_BYTES) == 0);
    self->matched += edges;
    return 0;
}

void assert_same_edges(const rgm_graph *graph, const rgm_graph *expected)
{
    ck_assert_uint_eq(graph->edges, expected->edges);
    compare_edges(&(comparison){expected, 0}, graph->ends, graph->edges);
}

uint64_t assert_repeatable(const rgm_model *model)
{
    static const uint32_t threads[] = {7, 2, 1};
    static const uint64_t part_counts[] = {1, 3, 11};
    RGM_OWNED(rgm_graph) expected = sample_on(model, 1, RGM_ISA_BASELINE);
    for (rgm_isa isa = 0; isa < RGM_ISA_COUNT; isa++) {
        RGM_OWNED(rgm_graph) graph = sample_on(model, threads[isa], isa);
        assert_same_edges(graph, expected);
        comparison joined = {expected, 0};
        for (uint64_t part = 0; part < part_counts[isa]; part++) {
            RGM_OWNED(rgm_context) fresh = restarted(threads[isa], isa);
            OK(rgm_model_stream(fresh, model, part, part_counts[isa], compare_edges, &joined));
        }
        ck_assert_uint_eq(joined.matched, expected->edges);
    }
    return expected->edges;
}
