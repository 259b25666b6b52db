#include "rewire/strengths.h"

#include "core/pace.h"

enum {
    /* Pilots are repeated until they hold about this many independent weights. */
    PILOT_EVIDENCE = 3000,
    /* The longest pilot, in moves for each direction. */
    MOST_SWEEPS = 1 << 13,
    /* A run is this many times as long as the pilot, which leaves a correlation of at most 0.15. */
    SAFETY = 3
};

/* Two runs leave one start. Once they have forgotten it, an edge's first weight lies between its
 * two last ones a third of the time. If they have barely moved, it does so half of the time. */
static const double FORGOTTEN_SHARE = 0.35;

RGM_INLINE void move(const rgm_share_of_move *shares, uint32_t length, double range, double unit,
                     double *point)
{
    double low = -INFINITY;
    double high = INFINITY;
    for (uint32_t i = 0; i < length; i++) {
        double weight = point[shares[i].edge];
        double to_floor = -weight * shares[i].inverse;
        double to_ceiling = (range - weight) * shares[i].inverse;
        double least = to_floor < to_ceiling ? to_floor : to_ceiling;
        double most = to_floor > to_ceiling ? to_floor : to_ceiling;
        low = low > least ? low : least;
        high = high < most ? high : most;
    }
    double step = low + unit * (high - low);
    for (uint32_t i = 0; i < length; i++) {
        point[shares[i].edge] += step * shares[i].coefficient;
    }
}

/* A batch runs forwards or backwards with equal chance, which makes it reversible. */
RGM_KERNEL(void, run_batch, (batch, range, stream, point), const rgm_direction_batch *batch,
           double range, rgm_stream *stream, double *point)
{
    bool backwards = rgm_random_word(stream) & 1;
    for (uint32_t i = 0; i < batch->count; i++) {
        uint64_t place = backwards ? batch->count - 1 - i : i;
        move(batch->shares + place * batch->length, batch->length, range, rgm_random_unit(stream),
             point);
    }
}

rgm_status rgm_strength_chain_run(rgm_context *context, const rgm_strength_chain *chain,
                                  rgm_stream *stream, uint64_t moves, double *point)
{
    const rgm_directions *all = &chain->directions;
    if (all->count == 0) {
        return RGM_OK;
    }
    uint64_t batches =
        (uint64_t)ceil((double)moves / (double)all->count * (double)all->batch_count);
    uint64_t spent = 0;
    for (uint64_t i = 0; i < batches; i++) {
        const rgm_direction_batch *batch =
            &all->batches[rgm_random_below(stream, all->batch_count)];
        run_batch[context->isa](batch, chain->polytope.range, stream, point);
        RGM_TRY(rgm_spend(context, &spent, (uint64_t)batch->count * batch->length));
    }
    return RGM_OK;
}

typedef struct {
    double moved;             /* Edges, summed over the repeats. */
    double between;           /* Of those, the ones whose start lies between the two runs. */
    double from_start, apart; /* Sums of squares, in units of the range. */
} pilot;

/* Runs twice from the polytope's point, which then takes the end of the first run. */
static rgm_status run_pilot(rgm_context *context, rgm_strength_chain *chain, rgm_stream *stream,
                            uint64_t moves, double *const runs[2], pilot *seen)
{
    rgm_polytope *polytope = &chain->polytope;
    *seen = (pilot){0};
    for (uint64_t i = 0; i < rgm_divide_up(PILOT_EVIDENCE, chain->directions.dimension); i++) {
        for (size_t run = 0; run < 2; run++) {
            RGM_TRY(rgm_copy_polled(context, runs[run], polytope->point,
                                    polytope->edges * sizeof(double)));
            RGM_TRY(rgm_strength_chain_run(context, chain, stream, moves, runs[run]));
        }
        RGM_FOR_POLLED (context, edge, polytope->edges) {
            double one = (runs[0][edge] - polytope->point[edge]) / polytope->range;
            double other = (runs[1][edge] - polytope->point[edge]) / polytope->range;
            seen->moved += one != 0 || other != 0;
            seen->between += (one < 0) != (other < 0) || (one == 0) != (other == 0);
            seen->from_start += (one * one + other * other) / 2;
            seen->apart += (one - other) * (one - other);
            polytope->point[edge] = runs[0][edge];
        }
    }
    return RGM_OK;
}

static bool has_forgotten(const pilot *seen)
{
    return seen->between <= FORGOTTEN_SHARE * seen->moved;
}

/* Two runs that are nearer to each other than to their start are still drifting away from it. The
 * sums of squares show that even if only a few heavy edges drift. */
static bool has_arrived(const pilot *seen)
{
    return has_forgotten(seen) && seen->from_start <= 1.25 * seen->apart;
}

static rgm_status double_until(rgm_context *context, rgm_strength_chain *chain, rgm_stream *stream,
                               bool (*enough)(const pilot *), double *const runs[2])
{
    chain->moves = chain->directions.count;
    for (uint64_t sweeps = 1; sweeps <= MOST_SWEEPS; sweeps *= 2) {
        RGM_TRY(rgm_progress(context, "finding the chain's length", 0));
        chain->moves = sweeps * chain->directions.count;
        pilot seen;
        RGM_TRY(run_pilot(context, chain, stream, chain->moves, runs, &seen));
        if (enough(&seen)) {
            return RGM_OK;
        }
    }
    chain->settled = false;
    return RGM_OK;
}

rgm_status rgm_strength_chain_new(rgm_context *context, const rgm_graph *simple, rgm_pool *pool,
                                  rgm_strength_chain *chain)
{
    *chain = (rgm_strength_chain){.moves = 1, .settled = true};
    rgm_stream stream;
    rgm_stream_open(&stream, context, rgm_key_draw(context), 0);
    RGM_TRY(rgm_find_polytope(context, simple, pool, &chain->polytope));
    RGM_TRY(rgm_find_directions(context, &chain->polytope, &stream, pool, &chain->directions));
    if (chain->directions.count == 0) {
        return RGM_OK;
    }
    RGM_POOL(scratch);
    double *const runs[2] = {rgm_pool_array(context, &scratch, simple->edges, sizeof(double)),
                             rgm_pool_array(context, &scratch, simple->edges, sizeof(double))};
    RGM_TRY(scratch.status);
    RGM_TRY(double_until(context, chain, &stream, has_arrived, runs));
    if (chain->settled) {
        /* As long again, and then the length is measured from a typical point. */
        RGM_TRY(rgm_strength_chain_run(context, chain, &stream, 2 * chain->moves,
                                       chain->polytope.point));
        RGM_TRY(double_until(context, chain, &stream, has_forgotten, runs));
    }
    chain->moves *= SAFETY;
    return RGM_OK;
}
