#include "model/kernels/tiles.h"

#include "core/pace.h"
#include "random/binomial.h"

#include <math.h>
#include <stdlib.h>

enum {
    /* Opening a tile costs about as much as settling this many candidates one by one. */
    TILE_COST = 48,
    BATCH = 512
};

rgm_pairs rgm_tile_pairs(const rgm_tile *tile, uint32_t flags)
{
    return tile->diagonal ? rgm_pairs_within(tile->rows.first, tile->rows.count, flags)
                          : rgm_pairs_between(tile->rows.first, tile->rows.count,
                                              tile->columns.first, tile->columns.count);
}

void rgm_tiler_clear(rgm_tiler *tiler)
{
    free(tiler->tiles);
}

static bool absorb(rgm_tile *last, const rgm_tile *next)
{
    if (last->diagonal || next->diagonal || last->rows.first != next->rows.first ||
        last->columns.first + last->columns.count != next->columns.first) {
        return false;
    }
    double least = next->least < last->least ? next->least : last->least;
    double most = next->most > last->most ? next->most : last->most;
    rgm_node columns = last->columns.count + next->columns.count;
    if ((most - least) * last->rows.count * columns > TILE_COST) {
        return false;
    }
    last->least = least;
    last->most = most;
    last->columns.count = columns;
    return true;
}

rgm_status rgm_tiler_add(rgm_context *context, rgm_tiler *tiler, const rgm_tile *tile)
{
    if (tile->rows.count == 0 || tile->columns.count == 0 ||
        (tiler->count > 0 && absorb(&tiler->tiles[tiler->count - 1], tile))) {
        return RGM_OK;
    }
    RGM_TRY(rgm_reserve(context, &tiler->tiles, &tiler->capacity, tiler->count + 1, sizeof *tile));
    tiler->tiles[tiler->count++] = *tile;
    return RGM_OK;
}

rgm_status rgm_tiler_finish(rgm_context *context, rgm_tiler *tiler, rgm_tiling *tiling,
                            rgm_model *model)
{
    size_t kept = 0;
    uint64_t blocks = 1;
    double load = 0; /* The work given to the last block so far. */
    RGM_FOR_POLLED (context, i, tiler->count) {
        rgm_tile tile = tiler->tiles[i];
        double candidates = (double)rgm_tile_pairs(&tile, model->flags).count * tile.most;
        if (candidates == 0) {
            continue;
        }
        tile.blocks = rgm_block_count(candidates);
        double share = candidates / (double)tile.blocks + TILE_COST;
        bool fits = load == 0 || load + share <= RGM_BLOCK_EDGES;
        tile.first_block = blocks - fits;
        blocks = tile.first_block + tile.blocks;
        load = fits && tile.blocks == 1 ? load + share : share;
        tiler->tiles[kept++] = tile;
    }
    tiling->tiles = rgm_pool_copy(context, &model->memory, tiler->tiles, kept, sizeof(rgm_tile));
    tiling->count = kept;
    model->state = tiling;
    model->blocks = blocks;
    return model->memory.status;
}

/* Gives the number of loops that result. */
RGM_KERNEL(uint32_t, relabel, (row_nodes, column_nodes, ends, count),
           const rgm_node *restrict row_nodes, const rgm_node *restrict column_nodes,
           rgm_node *restrict ends, size_t count)
{
    uint32_t loops = 0;
    for (size_t i = 0; i < count; i++) {
        ends[2 * i] = row_nodes[ends[2 * i]];
        ends[2 * i + 1] = column_nodes[ends[2 * i + 1]];
        loops += ends[2 * i] == ends[2 * i + 1];
    }
    return loops;
}

/* The last edge takes its place, so removals go from the end backwards. */
static void remove_edge(rgm_edge_list *edges, size_t place)
{
    edges->count--;
    edges->ends[2 * place] = edges->ends[2 * edges->count];
    edges->ends[2 * place + 1] = edges->ends[2 * edges->count + 1];
}

static void name_nodes(const rgm_context *context, const rgm_tiling *tiling, size_t first,
                       rgm_edge_list *edges)
{
    uint32_t loops = relabel[context->isa](tiling->row_nodes, tiling->column_nodes,
                                           edges->ends + 2 * first, edges->count - first);
    for (size_t place = edges->count - 1; loops > 0; place--) {
        if (edges->ends[2 * place] == edges->ends[2 * place + 1]) {
            remove_edge(edges, place);
            loops--;
        }
    }
}

/* Each candidate gets a uniform height below the tile's highest probability, and stays if that is
 * below its own. Most heights are below the lowest, and need no look at the pair. */
static void thin_batch(const rgm_tiling *tiling, const rgm_tile *tile, rgm_stream *stream,
                       size_t first, size_t count, rgm_edge_list *edges)
{
    uint64_t words[BATCH];
    uint16_t places[BATCH];
    rgm_stream_fill(stream, words, count);
    /* A word below `safe` accepts its candidate whatever that pair's probability. It is rounded
     * down so that this is certain. */
    uint64_t safe = (uint64_t)(tile->least / tile->most * (0x1p64 - 0x1p16));
    safe -= rgm_min(safe, 1 << 16);
    size_t doubtful = 0;
    for (size_t i = 0; i < count; i++) {
        places[doubtful] = (uint16_t)i;
        doubtful += words[i] >= safe;
    }
    size_t rejected = 0;
    for (size_t i = 0; i < doubtful; i++) {
        uint16_t place = places[i];
        const rgm_node *edge = edges->ends + 2 * (first + place);
        double height = rgm_word_to_unit(words[place]) * tile->most;
        places[rejected] = place;
        rejected += height >= tiling->probability(tiling, edge[0], edge[1]);
    }
    while (rejected > 0) {
        remove_edge(edges, first + places[--rejected]);
    }
}

static size_t first_tile_of(const rgm_tiling *tiling, uint64_t block)
{
    size_t low = 0;
    for (size_t high = tiling->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (tiling->tiles[middle].first_block + tiling->tiles[middle].blocks > block) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return low;
}

/* A tile's share of one block, and a place in the walk over all those of some blocks. */
typedef struct {
    const rgm_blocks *blocks;
    const rgm_tiling *tiling;
    size_t index; /* Of the tile. */
    uint64_t next_block;
    rgm_pairs pairs;
    rgm_pair_span span;
    rgm_stream stream;
    uint64_t candidates;
} piece;

static void start_walk(const rgm_blocks *blocks, piece *here)
{
    here->blocks = blocks;
    here->tiling = blocks->model->state;
    here->index = first_tile_of(here->tiling, blocks->first);
    here->next_block = blocks->first;
}

/* Opens the next piece, if there is one, and draws its number of candidates. */
static bool next_piece(const rgm_context *context, piece *here)
{
    const rgm_tile *tiles = here->tiling->tiles;
    if (here->index < here->tiling->count &&
        here->next_block == tiles[here->index].first_block + tiles[here->index].blocks &&
        ++here->index < here->tiling->count) {
        here->next_block = tiles[here->index].first_block;
    }
    if (here->index == here->tiling->count ||
        here->next_block >= here->blocks->first + here->blocks->count) {
        return false;
    }
    const rgm_tile *tile = &tiles[here->index];
    uint64_t share = here->next_block++ - tile->first_block;
    here->pairs = rgm_tile_pairs(tile, here->blocks->model->flags);
    here->span = rgm_block_span(here->pairs.count, share, tile->blocks);
    rgm_stream_open(&here->stream, context, rgm_key_for(here->blocks->key, here->index), share);
    here->candidates = rgm_random_binomial(&here->stream, here->span.size, tile->most);
    return true;
}

static rgm_status draw_piece(rgm_context *context, piece *here, rgm_edge_list *edges)
{
    const rgm_tile *tile = &here->tiling->tiles[here->index];
    size_t first = edges->count;
    RGM_TRY(rgm_choose_pairs(context, &here->stream, &here->pairs, here->span, here->candidates,
                             edges));
    if (here->tiling->row_nodes) {
        name_nodes(context, here->tiling, first, edges);
    }
    for (size_t end = edges->count; end > first && tile->least < tile->most;) {
        size_t count = rgm_min(BATCH, end - first);
        end -= count;
        thin_batch(here->tiling, tile, &here->stream, end, count, edges);
    }
    return RGM_OK;
}

rgm_status rgm_draw_tiles(rgm_context *context, const rgm_blocks *blocks, rgm_edge_list *edges)
{
    piece here;
    for (start_walk(blocks, &here); next_piece(context, &here);) {
        RGM_TRY(here.candidates > 0 ? draw_piece(context, &here, edges) : RGM_OK);
    }
    return RGM_OK;
}

uint64_t rgm_count_candidates(const rgm_context *context, const rgm_blocks *blocks)
{
    uint64_t candidates = 0;
    piece here;
    for (start_walk(blocks, &here); next_piece(context, &here);) {
        candidates += here.candidates;
    }
    return candidates;
}
