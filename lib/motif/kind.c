#include "motif/kind.h"

#include "core/arguments.h"
#include "motif/describe.h"

enum {
    /* Copies that are not induced come from every subset of a class's arcs. */
    LARGEST_COLORED_SUBSETS = 4
};

void rgm_kind_clear(rgm_census_kind *kind)
{
    rgm_palette_clear(&kind->palette);
    rgm_catalogue_free(kind->catalogue);
    rgm_pool_clear(&kind->memory);
    *kind = (rgm_census_kind){0};
}

static rgm_status check_request(rgm_context *context, bool directed, uint32_t size,
                                const rgm_census_options *options)
{
    if (size < 3 || size > RGM_MOTIF_MAX_SIZE) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT, "size is %" PRIu32 "; it must be from 3 to %d",
                        size, RGM_MOTIF_MAX_SIZE);
    }
    RGM_TRY(rgm_check_bits(context, "options.flags", options->flags,
                           RGM_CENSUS_ALL_TRIADS | RGM_CENSUS_NON_INDUCED));
    if (options->fraction != 0 &&
        !(options->fraction >= RGM_LEAST_FRACTION && options->fraction <= 1)) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT, "fraction is %g; it must be from %g to 1",
                        options->fraction, RGM_LEAST_FRACTION);
    }
    if (!(options->flags & RGM_CENSUS_ALL_TRIADS)) {
        return RGM_OK;
    }
    if (!directed || size != 3) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "the census of all triads needs size 3 and a directed graph; this is size "
                        "%" PRIu32 " and %s graph",
                        size, directed ? "a directed" : "an undirected");
    }
    if (options->node_colors || options->edge_colors || options->fraction != 0) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "the census of all triads takes no colours and no fraction");
    }
    return RGM_OK;
}

rgm_status rgm_read_kind(rgm_context *context, const rgm_graph *graph, uint32_t size,
                         const rgm_census_options *options, rgm_census_kind *kind)
{
    rgm_census_options chosen;
    RGM_TRY(rgm_read_options(context, options, &chosen, sizeof chosen));
    RGM_TRY(check_request(context, graph->directed, size, &chosen));
    bool modes = graph->nodes->modes && !(chosen.flags & RGM_CENSUS_ALL_TRIADS);
    RGM_TRY(rgm_read_palette(context, graph, &chosen, modes, &kind->palette));
    RGM_TRY(rgm_palette_format(context, &kind->palette, graph->directed, size, &kind->format));
    kind->graph = kind->palette.categorized ? kind->palette.categorized : graph;
    kind->flags = chosen.flags;
    kind->fraction = chosen.fraction == 0 ? 1 : chosen.fraction;
    kind->shows_errors = chosen.fraction != 0;
    rgm_name_ids(kind->format, &kind->names);
    return RGM_OK;
}

static rgm_status check_non_induced(rgm_context *context, const rgm_census_kind *kind)
{
    uint32_t largest = rgm_has_colors(kind) ? LARGEST_COLORED_SUBSETS
                                            : RGM_CATALOGUE_MAX_SIZE - kind->format.directed;
    if (kind->format.size > largest) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "size is %" PRIu32 "; to count copies that are not induced it must be at "
                        "most %" PRIu32 " here",
                        kind->format.size, largest);
    }
    if (kind->fraction < 1) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "a sampled census counts only induced subgraphs");
    }
    return RGM_OK;
}

static rgm_status list_catalogue(rgm_context *context, rgm_census_kind *kind)
{
    RGM_TRY(rgm_catalogue_new(context, kind->format.directed, kind->format.size, kind->flags,
                              &kind->catalogue));
    kind->listed_count = kind->catalogue->classes;
    kind->listed = rgm_pool_array(context, &kind->memory, kind->listed_count, sizeof *kind->listed);
    RGM_TRY(kind->memory.status);
    for (uint32_t i = 0; i < kind->listed_count; i++) {
        kind->listed[i] = (rgm_class){rgm_class_id(kind->catalogue, i)};
    }
    kind->is_closed = true;
    return RGM_OK;
}

static rgm_status add_signed_loops(rgm_context *context, const rgm_census_kind *kind,
                                   rgm_class_table *classes)
{
    uint32_t colors = kind->palette.edges.count;
    const int *signs = kind->palette.signs;
    for (uint32_t code = 0; code < colors * colors * colors; code++) {
        uint32_t xy = code % colors;
        uint32_t xz = code / colors % colors;
        uint32_t yz = code / colors / colors;
        rgm_shape loop = {{{0, (uint8_t)(xy + 1), (uint8_t)(xz + 1)}, {0, 0, (uint8_t)(yz + 1)}}};
        if (signs[xy] && signs[xz] && signs[yz]) {
            RGM_TRY(rgm_add_to_class(context, classes,
                                     (rgm_class_entry){rgm_classify(kind->format, &loop, NULL)}));
        }
    }
    return RGM_OK;
}

rgm_status rgm_list_classes(rgm_context *context, rgm_census_kind *kind)
{
    rgm_shape_format format = kind->format;
    if (kind->flags & RGM_CENSUS_NON_INDUCED) {
        RGM_TRY(check_non_induced(context, kind));
    }
    if (!rgm_has_colors_or_modes(kind) && rgm_has_catalogue(format.directed, format.size)) {
        return list_catalogue(context, kind);
    }
    RGM_CLASS_TABLE(classes);
    if (kind->palette.modes && !rgm_has_colors(kind) && !format.directed &&
        format.size <= RGM_LISTED_TWO_MODE_SIZE) {
        kind->is_closed = true;
        RGM_TRY(rgm_add_two_mode_classes(context, format, &classes));
    } else if (rgm_has_signed_loops(kind) && !kind->palette.node_codes) {
        RGM_TRY(add_signed_loops(context, kind, &classes));
    }
    uint32_t *order;
    RGM_TRY(rgm_order_classes(context, &classes, &kind->memory, &order));
    kind->listed = rgm_pool_array(context, &kind->memory, classes.count, sizeof *kind->listed);
    RGM_TRY(kind->memory.status);
    for (; kind->listed_count < classes.count; kind->listed_count++) {
        kind->listed[kind->listed_count] = classes.entries[order[kind->listed_count]].class;
    }
    return RGM_OK;
}
