/* The undirected census of size 5, from the same tallies as the orbits, but summed over nodes. */
#include "motif/graphlets/maps.h"
#include "motif/methods.h"

static rgm_status count(rgm_context *context, const rgm_catalogue *catalogue,
                        const rgm_dyads *dyads, rgm_wide *totals)
{
    RGM_POOL(pool);
    rgm_tallies tallies;
    rgm_node_maps maps;
    rgm_wide counts[RGM_ORBITS];
    RGM_TRY(
        rgm_tally_graph(context, &dyads->rows, (rgm_tally_request){.size = 5}, &pool, &tallies));
    RGM_TRY(rgm_node_maps_build(context, &tallies, &pool, &maps));
    RGM_TRY(rgm_sum_maps(context, &maps, counts));
    rgm_keep_induced(catalogue->map_table, counts);
    for (const rgm_graphlet *graphlet = rgm_graphlets; graphlet < rgm_graphlets + RGM_GRAPHLETS;
         graphlet++) {
        if (graphlet->size == 5) {
            uint32_t alike = 0;
            for (uint32_t node = 0; node < graphlet->size; node++) {
                alike += graphlet->orbits[node] == graphlet->orbits[0];
            }
            uint32_t code = 0;
            for (const char *edge = graphlet->edges; *edge; edge += edge[2] ? 3 : 2) {
                code |=
                    rgm_arc_code(catalogue, (uint32_t)(edge[0] - '0'), (uint32_t)(edge[1] - '0'));
            }
            totals[catalogue->class_of[code]] = counts[graphlet->orbits[0]] / alike;
        }
    }
    return RGM_OK;
}

static rgm_status cost(rgm_context *context, const rgm_catalogue *catalogue, const rgm_dyads *dyads,
                       double *nanoseconds)
{
    return rgm_tally_cost(context, &dyads->rows, catalogue->size, nanoseconds);
}

const rgm_census_method rgm_five_node_method = {count, cost};
