/* Each node's graphlet degree vector. */
#include "motif/orbits.h"

#include "core/pace.h"
#include "core/parallel.h"
#include "motif/graphlets/maps.h"

#include <rgm/orbits.h>

enum {
    NODES_PER_TASK = 256,
    NANOSECONDS_PER_COUNT = 8
};

typedef struct {
    const rgm_graph *graph;
    rgm_node_maps maps;
    rgm_map_table table;
    uint64_t *const *columns;
} orbit_job;

static rgm_status count_at_nodes(rgm_context *worker, void *shared, uint64_t task)
{
    const orbit_job *job = shared;
    const rgm_numbered_graph *numbered = &job->maps.tallies->graph;
    uint64_t n = job->graph->n;
    uint32_t orbits = rgm_orbit_count(job->table.size);
    uint64_t spent = 0;
    uint64_t last = rgm_min((task + 1) * NODES_PER_TASK, n);
    for (uint64_t node = task * NODES_PER_TASK; node < last; node++) {
        rgm_wide counts[RGM_ORBITS];
        rgm_maps_at_node(&job->maps, numbered->rows.ranks[node], counts);
        rgm_keep_induced(&job->table, counts);
        for (uint32_t orbit = 0; orbit < orbits; orbit++) {
            if (!job->columns[orbit]) {
                continue;
            }
            if (counts[orbit] > UINT64_MAX) {
                char digits[RGM_REAL_TEXT_SIZE];
                return RGM_FAIL(
                    worker, RGM_ERROR_OVERFLOW,
                    "node %s is in orbit %" PRIu32 " about %.4g times; a count must be below 2^64",
                    rgm_node_id(job->graph->nodes, node, digits), orbit, (double)counts[orbit]);
            }
            job->columns[orbit][node] = (uint64_t)counts[orbit];
        }
        RGM_TRY(rgm_spend(worker, &spent, (uint64_t)counts[0]));
    }
    return RGM_OK;
}

rgm_status rgm_count_orbits(rgm_context *context, const rgm_graph *graph, uint32_t size,
                            uint64_t *const *columns)
{
    uint64_t cells = rgm_orbit_count(size) * graph->n;
    const rgm_adjacency *oriented;
    RGM_TRY(rgm_graph_oriented(context, graph, &oriented));
    RGM_POOL(scratch);
    rgm_tallies tallies;
    orbit_job job = {.graph = graph, .columns = columns};
    RGM_TRY(
        rgm_tally_graph(context, oriented, (rgm_tally_request){size, true}, &scratch, &tallies));
    RGM_TRY(rgm_node_maps_build(context, &tallies, &scratch, &job.maps));
    rgm_map_table_fill(size, &job.table);
    uint64_t tasks = rgm_divide_up(graph->n, NODES_PER_TASK);
    uint32_t workers = rgm_worker_count(context, tasks, NANOSECONDS_PER_COUNT * (double)cells);
    return rgm_parallel_for(context, "counting orbits", tasks, workers, count_at_nodes, &job);
}

rgm_status rgm_put_orbit_heading(rgm_context *context, const rgm_graph *graph, uint32_t size,
                                 rgm_result *result)
{
    const rgm_adjacency *oriented;
    RGM_TRY(rgm_graph_oriented(context, graph, &oriented));
    if (graph->directed) {
        RGM_TRY(rgm_put_graph_size(context, graph, result));
        rgm_put_note(
            result,
            "Graphlets ignore direction. Triad roles, which heed it, are counted on request.");
    } else {
        uint64_t edges = oriented->offsets[graph->n];
        rgm_put_edge_counts(
            result, graph,
            &(rgm_edge_counts){edges, oriented->loops, graph->edges - edges - oriented->loops});
    }
    rgm_put_integer(result, NULL, "size", size);
    return RGM_OK;
}

rgm_status rgm_put_orbit_columns(rgm_context *context, char letter, uint32_t count, uint64_t rows,
                                 rgm_result *result, uint64_t **columns)
{
    RGM_TRY(rgm_memory_require(context, (double)rows * count * sizeof **columns,
                               "the table of orbits"));
    for (uint32_t orbit = 0; orbit < count; orbit++) {
        char name[RGM_REAL_TEXT_SIZE];
        rgm_format(name, sizeof name, "%c%" PRIu32, letter, orbit);
        columns[orbit] = rgm_put_blank_integers(result, "orbits", name, rows);
    }
    return rgm_result_status(result);
}

rgm_status rgm_node_orbits(rgm_context *context, const rgm_graph *graph, uint32_t size,
                           rgm_result **result)
{
    RGM_OUTPUT(context, result);
    RGM_REQUIRE(context, graph);
    if (size < 3 || size > RGM_GRAPHLET_NODES) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "size is %" PRIu32 "; it must be from 3 to 5 for the orbits of nodes",
                        size);
    }
    RGM_OWNED(rgm_result) built = rgm_result_new(context);
    uint64_t *columns[RGM_ORBITS] = {0};
    rgm_put_cells(built, "orbits", "node", RGM_TYPE_TEXT, NULL, 0);
    RGM_TRY(rgm_put_orbit_columns(context, 'o', rgm_orbit_count(size), graph->n, built, columns));
    RGM_TRY(rgm_count_orbits(context, graph, (uint32_t)rgm_max(size, 4), columns));
    RGM_TRY(rgm_put_node_names(context, graph, NULL, 1, graph->n, built, "orbits", "node"));
    RGM_TRY(rgm_put_orbit_heading(context, graph, size, built));
    return rgm_result_finish(&built, result);
}
