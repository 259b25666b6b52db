/* R-MAT (Chakrabarti, Zhan and Faloutsos 2004), as in Graph500: m independent arcs on 2^scale
 * nodes, with self-loops and repeats. An arc picks one quadrant of the adjacency matrix, then a
 * quadrant of that, and so on `scale` times, always with the same four probabilities.
 *
 * Half a random word picks several levels at once from an alias table (Hübschle-Schneider and
 * Sanders 2020). Where its bits leave the choice open, another word settles it, so it is exact. */
#include "core/arguments.h"
#include "core/pace.h"
#include "model/theory/rmat_theory.h"
#include "random/alias.h"

enum {
    /* More levels in a draw need fewer random words, and a table four times as large. */
    MOST_LEVELS = 7,
    BATCH = 512
};

static const double SUM_TOLERANCE = 1e-6;

typedef struct {
    unsigned levels; /* Of one draw. An outcome has their bits of the source, then of the target. */
    unsigned draws;
    unsigned surplus; /* The levels that they give beyond the scale. */
    rgm_alias alias;
    const uint32_t *entries; /* The high bits of each column's threshold, over its alias. */
} quadrant_table;

typedef union {
    uint64_t words[BATCH / 2];
    uint32_t halves[BATCH];
} random_bits;

/* A word's low half comes first on any machine, so that a seed gives one graph. */
RGM_INLINE uint32_t half_at(const random_bits *bits, size_t i)
{
    return bits->halves[i ^ (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__)];
}

static void settle_ties(const quadrant_table *table, rgm_stream *stream, const random_bits *bits,
                        size_t count, uint32_t *outcomes)
{
    uint32_t mask = (UINT32_C(1) << 2 * table->levels) - 1;
    for (size_t i = 0; i < count; i++) {
        uint32_t index = half_at(bits, i) & mask;
        if ((half_at(bits, i) ^ table->entries[index]) <= mask) {
            const rgm_alias_column *column = &table->alias.columns[index];
            uint64_t rest = column->threshold << (32 - 2 * table->levels);
            outcomes[i] = column->outcomes[rgm_random_word(stream) >= rest];
        }
    }
}

RGM_INLINE void draw_outcomes(const quadrant_table *table, rgm_stream *stream, size_t count,
                              uint32_t *restrict outcomes)
{
    uint32_t mask = (UINT32_C(1) << 2 * table->levels) - 1;
    random_bits bits;
    rgm_stream_fill(stream, bits.words, (count + 1) / 2);
    const uint32_t *restrict entries = table->entries;
#pragma GCC unroll 8
    for (size_t i = 0; i < count; i++) {
        outcomes[i] = entries[half_at(&bits, i) & mask];
    }
    uint32_t nearest = UINT32_MAX;
    for (size_t i = 0; i < count; i++) {
        uint32_t half = half_at(&bits, i);
        uint32_t entry = outcomes[i];
        nearest = (half ^ entry) < nearest ? half ^ entry : nearest;
        outcomes[i] = (half < entry ? half : entry) & mask;
    }
    if (nearest <= mask) {
        settle_ties(table, stream, &bits, count, outcomes);
    }
}

RGM_KERNEL(void, draw_arcs, (table, stream, count, ends), const quadrant_table *table,
           rgm_stream *stream, size_t count, rgm_node *restrict ends)
{
    uint32_t sources[BATCH] = {0};
    uint32_t targets[BATCH] = {0};
    unsigned levels = table->levels;
    for (unsigned draw = 0; draw < table->draws; draw++) {
        uint32_t outcomes[BATCH];
        draw_outcomes(table, stream, count, outcomes);
        for (size_t i = 0; i < count; i++) {
            sources[i] = sources[i] << levels | outcomes[i] >> levels;
            targets[i] = targets[i] << levels | (outcomes[i] & ((UINT32_C(1) << levels) - 1));
        }
    }
    uint32_t mask = (UINT32_C(1) << (table->draws * levels - table->surplus)) - 1;
    for (size_t i = 0; i < count; i++) {
        ends[2 * i] = sources[i] & mask;
        ends[2 * i + 1] = targets[i] & mask;
    }
}

static uint64_t count_arcs(const rgm_context *context, const rgm_blocks *blocks)
{
    (void)context;
    uint64_t m = blocks->model->arguments[RGM_RMAT_M].integer;
    return rgm_share_start(m, blocks->first + blocks->count, blocks->model->blocks) -
           rgm_share_start(m, blocks->first, blocks->model->blocks);
}

static rgm_status draw(rgm_context *context, const rgm_blocks *blocks, rgm_edge_list *edges)
{
    for (uint64_t block = blocks->first; block < blocks->first + blocks->count; block++) {
        uint64_t count = count_arcs(context, &(rgm_blocks){blocks->model, .first = block, 1});
        rgm_node *ends;
        RGM_TRY(rgm_edge_list_extend(context, edges, count, &ends));
        rgm_stream stream;
        rgm_stream_open(&stream, context, blocks->key, block);
        for (uint64_t done = 0; done < count; done += BATCH) {
            draw_arcs[context->isa](blocks->model->state, &stream, rgm_min(BATCH, count - done),
                                    ends + 2 * done);
        }
    }
    return RGM_OK;
}

static rgm_status build_table(rgm_context *context, uint64_t scale, uint64_t m,
                              const double *quadrants, rgm_model *model)
{
    unsigned most = 1; /* The table should cost less to build than the arcs to draw. */
    while (most < MOST_LEVELS && UINT64_C(16) << 2 * most < m) {
        most++;
    }
    quadrant_table table = {.draws = (unsigned)rgm_divide_up(scale, most)};
    table.levels = (unsigned)rgm_divide_up(scale, table.draws);
    table.surplus = table.draws * table.levels - (unsigned)scale;
    uint32_t size = UINT32_C(1) << 2 * table.levels;
    RGM_POOL(scratch);
    double *weights = rgm_pool_array(context, &scratch, size, sizeof *weights);
    uint32_t *entries = rgm_pool_array(context, &model->memory, size, sizeof *entries);
    RGM_TRY(scratch.status);
    for (uint32_t outcome = 0; outcome < size; outcome++) {
        double weight = 1;
        for (unsigned level = 0; level < table.levels; level++) {
            weight *=
                quadrants[2 * (outcome >> (table.levels + level) & 1) + (outcome >> level & 1)];
        }
        weights[outcome] = fmax(weight, 0x1p-200); /* It keeps its column, with a threshold of 0. */
    }
    RGM_TRY(rgm_alias_build(context, &model->memory, weights, size, &table.alias));
    for (uint32_t i = 0; i < size; i++) {
        const rgm_alias_column *column = &table.alias.columns[i];
        entries[i] = ((uint32_t)(column->threshold >> 32) & ~(size - 1)) | column->outcomes[1];
    }
    table.entries = entries;
    model->state = rgm_pool_copy(context, &model->memory, &table, 1, sizeof table);
    return model->memory.status;
}

static rgm_status construct(rgm_context *context, const rgm_argument *arguments, uint32_t flags,
                            rgm_model **model)
{
    static const double graph500[] = {0.57, 0.19, 0.19, 0.05};
    rgm_argument given = arguments[RGM_RMAT_PROBABILITIES];
    if (given.given && given.length != 4) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "probabilities has %" PRIu64 " values; it must have 4", given.length);
    }
    return rgm_model_rmat(context, arguments[RGM_RMAT_SCALE].integer, arguments[RGM_RMAT_M].integer,
                          given.given ? given.reals : graph500, flags, model);
}

const rgm_model_type rgm_rmat_type = {
    .name = "rmat",
    .summary = "independent arcs that pick nested quadrants of the matrix, as in Graph500",
    .example = "rmat scale=8 m=1000 probabilities=0.57,0.19,0.19,0.05",
    .parameters = {{"scale", RGM_KIND_INTEGER, "there are 2^scale nodes"},
                   {"m", RGM_KIND_INTEGER, "the number of arcs, with self-loops and repeats"},
                   {"probabilities", RGM_KIND_REALS,
                    "of the four quadrants, by rows (default 0.57,0.19,0.19,0.05)",
                    .optional = true}},
    .flags = RGM_DIRECTED | RGM_LOOPS | RGM_MULTI,
    .construct = construct,
    .draw = draw,
    .count = count_arcs,
    .theory = rgm_rmat_theory,
};

static rgm_status check_quadrants(rgm_context *context, const double *probabilities)
{
    RGM_REQUIRE(context, probabilities);
    double sum = 0;
    for (size_t i = 0; i < 4; i++) {
        RGM_TRY(rgm_check_probability(context, "a value of probabilities", probabilities[i]));
        sum += probabilities[i];
    }
    if (fabs(sum - 1) > SUM_TOLERANCE) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT, "probabilities sum to %g; they must sum to 1",
                        sum);
    }
    return RGM_OK;
}

rgm_status rgm_model_rmat(rgm_context *context, uint64_t scale, uint64_t m,
                          const double *probabilities, uint32_t flags, rgm_model **model)
{
    RGM_OUTPUT(context, model);
    if (scale < 1 || scale > RGM_RMAT_LARGEST_SCALE) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "scale is %" PRIu64 "; it must be from 1 to %d", scale,
                        RGM_RMAT_LARGEST_SCALE);
    }
    RGM_TRY(check_quadrants(context, probabilities));
    rgm_argument arguments[] = {rgm_integer_argument(scale),
                                rgm_integer_argument(m),
                                {.given = true, .reals = probabilities, .length = 4}};
    RGM_OWNED(rgm_model) made = NULL;
    RGM_TRY(rgm_model_new(context, &rgm_rmat_type, UINT64_C(1) << scale,
                          flags | rgm_rmat_type.flags, arguments, &made));
    RGM_TRY(build_table(context, scale, m, probabilities, made));
    made->expected_edges = (double)m;
    made->blocks = rgm_max(1, rgm_divide_up(m, RGM_BLOCK_EDGES));
    *model = RGM_TAKE(made);
    return RGM_OK;
}
