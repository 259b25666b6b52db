/* The classes of an undirected two-mode graph, in which the modes tell a shape from its mirror
 * image: 2, 4, 10 and 27 for three to six nodes (Simmons et al. 2019). */
#include "core/pace.h"
#include "motif/kind.h"
#include "motif/orbits.h"

rgm_status rgm_add_two_mode_classes(rgm_context *context, rgm_shape_format format,
                                    rgm_class_table *classes)
{
    for (uint32_t first = 1; first < format.size; first++) {
        uint32_t cells = first * (format.size - first);
        for (uint32_t matrix = 0; matrix < 1U << cells; matrix++) {
            rgm_shape shape = {0};
            memset(shape.nodes + first, 1, format.size - first);
            for (uint32_t cell = 0; cell < cells; cell++) {
                rgm_set_link(format, &shape, cell % first, first + cell / first, matrix >> cell);
            }
            if (rgm_shape_is_connected(format, &shape)) {
                RGM_TRY(rgm_add_to_class(context, classes,
                                         (rgm_class_entry){rgm_classify(format, &shape, NULL)}));
            }
        }
    }
    return RGM_OK;
}

/* Gives the orbit of one of the class's nodes in the first mode, and returns how many are so. */
static uint32_t find_orbit(rgm_shape_format format, rgm_class class, uint32_t *orbit)
{
    rgm_shape shape = rgm_shape_of(format, class);
    const rgm_graphlet *graphlet = rgm_graphlets;
    for (;; graphlet++) {
        rgm_shape plain = rgm_spell_shape(format, graphlet->edges);
        if (memcmp(plain.arcs, shape.arcs, sizeof plain.arcs) == 0) {
            break;
        }
    }
    uint32_t alike = 0;
    for (uint32_t node = 0; node < format.size; node++) {
        if (shape.nodes[node] == 0 && (alike == 0 || graphlet->orbits[node] == *orbit)) {
            *orbit = graphlet->orbits[node];
            alike++;
        }
    }
    return alike;
}

/* A connected shape's modes follow from the mode of one node. So a class is counted by an orbit's
 * sum over the first mode. */
rgm_status rgm_count_two_mode(rgm_context *context, const rgm_census_kind *kind,
                              const rgm_graph *graph, rgm_class_table *classes)
{
    RGM_POOL(pool);
    uint64_t *columns[RGM_ORBITS] = {0};
    uint32_t orbit = 0;
    for (size_t i = 0; i < kind->listed_count; i++) {
        find_orbit(kind->format, kind->listed[i], &orbit);
        columns[orbit] = rgm_pool_array(context, &pool, graph->n, sizeof **columns);
    }
    RGM_TRY(pool.status);
    RGM_TRY(rgm_count_orbits(context, graph, (uint32_t)rgm_max(kind->format.size, 4), columns));
    for (size_t i = 0; i < kind->listed_count; i++) {
        uint32_t alike = find_orbit(kind->format, kind->listed[i], &orbit);
        rgm_wide sum = 0;
        RGM_FOR_POLLED (context, node, graph->n) {
            sum += kind->palette.node_codes[node] == 0 ? columns[orbit][node] : 0;
        }
        RGM_TRY(rgm_add_to_class(context, classes,
                                 (rgm_class_entry){kind->listed[i], sum / rgm_max(alike, 1)}));
    }
    return RGM_OK;
}
