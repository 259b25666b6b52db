#include "rewire/constraints/move_triangles.h"

enum {
    /* Rows of bits are the faster up to this many words, or this many for each edge of a node. */
    SHORT_ROW_WORDS = 80,
    WORDS_PER_EDGE = 8
};

rgm_status rgm_triangles_new(rgm_context *context, rgm_pool *pool, const rgm_edge_set *set,
                             const rgm_degrees *degrees, rgm_neighbors *neighbors,
                             rgm_triangles *triangles)
{
    *triangles = (rgm_triangles){.set = set, .isa = context->isa, .neighbors = neighbors};
    uint64_t words = RGM_WORDS_AT_ONCE * rgm_divide_up(set->n, 64 * (uint64_t)RGM_WORDS_AT_ONCE);
    if (words > rgm_max(SHORT_ROW_WORDS, WORDS_PER_EDGE * degrees->edges / set->n)) {
        return rgm_hub_pairs_new(context, pool, degrees, &triangles->hubs);
    }
    uint64_t *bits = rgm_pool_array(context, pool, set->n * words, sizeof *bits);
    triangles->matrix = (rgm_bit_matrix){set->n, words, bits};
    return pool->status;
}

rgm_status rgm_triangles_fill(rgm_context *context, const rgm_triangles *triangles,
                              const rgm_degrees *degrees, const rgm_node *ends)
{
    return triangles->matrix.bits
               ? rgm_bit_matrix_fill(context, triangles->matrix, ends, degrees->edges)
               : rgm_hub_pairs_fill(context, &triangles->hubs, degrees, ends);
}

RGM_INLINE void count_triple(rgm_triangles *triangles, unsigned uv, unsigned uw, unsigned vw,
                             int64_t change)
{
    triangles->extra[rgm_triad_class(rgm_triad_code(uv, uw, vw))] += uv && uw && vw ? change : 0;
}

/* The triangle of a changing link and a common neighbour of its nodes. */
RGM_INLINE void count_apex(rgm_triangles *triangles, rgm_link_change link, rgm_node apex)
{
    unsigned uw = rgm_link_between(triangles->set, link.u, apex);
    unsigned vw = rgm_link_between(triangles->set, link.v, apex);
    count_triple(triangles, link.before, uw, vw, -1);
    count_triple(triangles, link.after, uw, vw, 1);
}

/* These three functions count the triangles on one changing link. They leave out the cycle's
 * `others` nodes, whose own links change too. */
RGM_INLINE void count_by_bits(rgm_triangles *triangles, rgm_link_change link,
                              const rgm_node others[2])
{
    uint64_t words = triangles->matrix.words;
    const uint64_t *u = rgm_bit_row(&triangles->matrix, link.u);
    const uint64_t *v = rgm_bit_row(&triangles->matrix, link.v);
    triangles->neighbors->work += words;
    for (uint64_t i = 0; i < words; i++) {
        for (uint64_t common = u[i] & v[i]; common; common &= common - 1) {
            rgm_node apex = (rgm_node)(64 * i) + (rgm_node)__builtin_ctzll(common);
            triangles->neighbors->work++;
            if (apex != others[0] && apex != others[1]) {
                count_apex(triangles, link, apex);
            }
        }
    }
}

RGM_INLINE void count_by_hub_pair(rgm_triangles *triangles, rgm_link_change link,
                                  const rgm_node others[2])
{
    const rgm_edge_set *set = triangles->set;
    const rgm_hub_pairs *hubs = &triangles->hubs;
    if (link.u > link.v) {
        link = (rgm_link_change){link.v, link.u, rgm_reverse_link(link.before),
                                 rgm_reverse_link(link.after)};
    }
    rgm_common_neighbors common = *rgm_hub_pair(hubs, hubs->numbers[link.u], hubs->numbers[link.v]);
    for (size_t i = 0; i < (others[0] == others[1] ? 1 : 2); i++) {
        common.count[rgm_link_between(set, link.u, others[i])]
                    [rgm_link_between(set, link.v, others[i])]--;
    }
    int64_t weight = set->directed ? 2 : 1;
    for (unsigned uw = set->directed ? RGM_LINK_OUT : RGM_LINK_MUTUAL; uw <= RGM_LINK_MUTUAL;
         uw++) {
        for (unsigned vw = set->directed ? RGM_LINK_OUT : uw; vw <= RGM_LINK_MUTUAL; vw++) {
            count_triple(triangles, link.before, uw, vw, -weight * common.count[uw][vw]);
            count_triple(triangles, link.after, uw, vw, weight * common.count[uw][vw]);
        }
    }
}

RGM_INLINE void count_by_rows(rgm_triangles *triangles, rgm_link_change link,
                              const rgm_node others[2])
{
    const rgm_edge_set *set = triangles->set;
    rgm_neighbors *neighbors = triangles->neighbors;
    const rgm_neighbor_row *rows = neighbors->rows;
    rgm_node near = rows[link.u].count < rows[link.v].count ? link.u : link.v;
    rgm_node far = link.u ^ link.v ^ near;
    rgm_neighbor_row row = rows[near];
    if (row.count >= triangles->hubs.least_degree) {
        count_by_hub_pair(triangles, link, others);
        return;
    }
    neighbors->work += row.count;
    for (uint32_t i = 0; i < row.count; i++) {
        rgm_node apex = neighbors->nodes[row.start + i];
        if (apex != far && apex != others[0] && apex != others[1] &&
            rgm_link_between(set, far, apex)) {
            /* The row has a mutual pair twice, so every other apex is counted twice too. */
            count_apex(triangles, link, apex);
            if (set->directed && rgm_link_between(set, near, apex) != RGM_LINK_MUTUAL) {
                count_apex(triangles, link, apex);
            }
        }
    }
}

/* The triple of two links in a row, whose third side does not change. */
RGM_INLINE void count_corner(rgm_triangles *triangles, rgm_link_change in, rgm_link_change out,
                             int64_t weight)
{
    if ((in.before && out.before) || (in.after && out.after)) {
        unsigned closing = rgm_link_between(triangles->set, in.u, out.v);
        count_triple(triangles, in.before, closing, out.before, -weight);
        count_triple(triangles, in.after, closing, out.after, weight);
    }
}

RGM_KERNEL(void, count_cycle, (triangles, cycle, length), rgm_triangles *triangles,
           const rgm_link_change *cycle, size_t length)
{
    for (size_t i = 0; i < length; i++) {
        rgm_link_change next = cycle[i + 1 < length ? i + 1 : 0];
        const rgm_node others[] = {next.v, cycle[i > 0 ? i - 1 : length - 1].u};
        if (triangles->matrix.bits) {
            count_by_bits(triangles, cycle[i], others);
        } else {
            count_by_rows(triangles, cycle[i], others);
        }
        /* A cycle of three is only ever reversed, which keeps its class. */
        if (length == 4) {
            count_corner(triangles, cycle[i], next, triangles->matrix.bits ? 1 : 2);
        }
    }
}

void rgm_triangles_count(rgm_triangles *triangles, const rgm_link_change *cycle, size_t length)
{
    count_cycle[triangles->isa](triangles, cycle, length);
}
