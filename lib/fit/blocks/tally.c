/* With N nodes, E edges and B blocks, an undirected graph's degree-corrected length is the sum of:
 *
 *     graph      sum ln e_r! - sum ln k_i! - sum over r < s of ln m_rs! - sum ln (m_rr! 2^m_rr)
 *     degrees    sum (ln q(e_r, n_r) + ln n_r! - sum over k of ln eta_rk!)
 *     counts     ln C(B(B+1)/2 + E - 1, E)
 *     partition  ln C(N-1, B-1) + ln N! - sum ln n_r! + ln N
 *
 * Block r has n_r nodes, of which eta_rk have degree k, and their degrees sum to e_r. m_rs counts
 * edges, and q is in counting.h. A directed graph has the degrees, e_r and k_i for each side, and
 * B^2 counts. A two-mode graph has a partition for each mode, and counts only across the modes (Yen
 * and Larremore 2020). The plain model has no degrees, and e_r ln n_r in place of e_r! and k_i!. */
#include "fit/blocks/tally.h"

#include "core/pace.h"

#include <math.h>

static uint32_t padded(uint32_t count)
{
    return (uint32_t)rgm_divide_up(count, RGM_BLOCK_LANES) * RGM_BLOCK_LANES;
}

rgm_status rgm_tally_init(rgm_context *context, rgm_pool *pool, const rgm_block_problem *problem,
                          uint32_t capacity, rgm_tally *tally)
{
    uint64_t room = padded(capacity);
    *tally = (rgm_tally){.problem = problem, .capacity = (uint32_t)room};
    tally->block_of = rgm_pool_array(context, pool, problem->n, sizeof *tally->block_of);
    for (uint32_t side = 0; side < problem->side_count; side++) {
        tally->cells[side] = rgm_pool_array(context, pool, room * room, sizeof(uint32_t));
    }
    tally->class_sizes = rgm_pool_array(context, pool, problem->classes * room, sizeof(uint32_t));
    tally->totals = rgm_pool_array(context, pool, room, sizeof *tally->totals);
    tally->modes = rgm_pool_array(context, pool, room, sizeof *tally->modes);
    tally->new_numbers = rgm_pool_array(context, pool, room, sizeof *tally->new_numbers);
    return pool->status;
}

static rgm_status renumber(rgm_context *context, rgm_tally *tally)
{
    memset(tally->new_numbers, 0xff, tally->capacity * sizeof *tally->new_numbers);
    tally->count = tally->mode_counts[0] = tally->mode_counts[1] = 0;
    RGM_FOR_POLLED (context, node, tally->problem->n) {
        rgm_block *number = &tally->new_numbers[tally->block_of[node]];
        if (*number == UINT16_MAX) {
            uint32_t mode = rgm_mode_of(tally->problem, node);
            tally->modes[tally->count] = (uint8_t)mode;
            tally->mode_counts[mode]++;
            *number = (rgm_block)tally->count++;
        }
        tally->block_of[node] = *number;
    }
    tally->stride = padded(tally->count);
    return RGM_OK;
}

/* Fills side 0, with an undirected edge within a block counted from both ends. */
static rgm_status count_nodes(rgm_context *context, rgm_tally *tally)
{
    const rgm_block_problem *problem = tally->problem;
    const rgm_block_side out = problem->sides[0];
    const rgm_block *block_of = tally->block_of;
    uint64_t spent = 0;
    for (uint32_t node = 0; node < problem->n; node++) {
        rgm_block block = block_of[node];
        uint32_t *row = rgm_tally_row(tally, 0, block);
        for (uint64_t i = out.offsets[node], end = out.offsets[node + 1]; i < end; i++) {
            row[block_of[out.neighbors[i]]] += out.repeats ? out.repeats[i] : 1;
        }
        if (problem->loops) {
            row[block] += problem->loops[node] * (3 - problem->side_count);
        }
        for (uint32_t side = 0; side < 2 && problem->class_of[side]; side++) {
            tally->class_sizes[(size_t)problem->class_of[side][node] * tally->stride + block]++;
        }
        tally->totals[block].nodes++;
        RGM_TRY(rgm_spend(context, &spent, 1 + rgm_side_degree(&out, node)));
    }
    return RGM_OK;
}

rgm_status rgm_tally_count(rgm_context *context, rgm_tally *tally)
{
    const rgm_block_problem *problem = tally->problem;
    RGM_TRY(renumber(context, tally));
    size_t row_bytes = tally->stride * sizeof(uint32_t);
    for (uint32_t side = 0; side < problem->side_count; side++) {
        RGM_TRY(rgm_zero_polled(context, tally->cells[side], tally->count * row_bytes));
    }
    RGM_TRY(rgm_zero_polled(context, tally->class_sizes, problem->classes * row_bytes));
    memset(tally->totals, 0, tally->count * sizeof *tally->totals);
    RGM_TRY(count_nodes(context, tally));
    uint64_t spent = 0;
    for (uint32_t r = 0; r < tally->count; r++) {
        uint32_t *row = rgm_tally_row(tally, 0, r);
        for (uint32_t s = 0; s < tally->count; s++) {
            tally->totals[r].ends[0] += row[s];
        }
        for (uint32_t s = 0; s < tally->count && problem->side_count == 2; s++) {
            rgm_tally_row(tally, 1, s)[r] = row[s];
            tally->totals[s].ends[1] += row[s];
        }
        row[r] /= 3 - problem->side_count;
        RGM_TRY(rgm_spend(context, &spent, tally->count));
    }
    return RGM_OK;
}

rgm_status rgm_tally_of(rgm_context *context, rgm_pool *pool, const rgm_block_problem *problem,
                        const rgm_block *block_of, uint32_t capacity, rgm_tally *tally)
{
    RGM_TRY(rgm_tally_init(context, pool, problem, capacity, tally));
    RGM_TRY(rgm_copy_polled(context, tally->block_of, block_of, problem->n * sizeof *block_of));
    return rgm_tally_count(context, tally);
}

uint64_t rgm_matrix_cells(const rgm_block_problem *problem, const uint32_t mode_counts[2])
{
    if (problem->modes) {
        return (uint64_t)mode_counts[0] * mode_counts[1] * problem->side_count;
    }
    return rgm_pair_count(mode_counts[0],
                          RGM_LOOPS | (problem->side_count == 2 ? RGM_DIRECTED : 0));
}

double rgm_counts_length(const rgm_block_problem *problem, const uint32_t mode_counts[2])
{
    if (problem->prior_scale > 0) {
        return problem->prior_scale * pow(mode_counts[0] + mode_counts[1], problem->prior_power);
    }
    return rgm_log_multisets(problem->counting, rgm_matrix_cells(problem, mode_counts),
                             problem->edges);
}

double rgm_prior_length(const rgm_block_problem *problem, const uint32_t mode_counts[2])
{
    double length = rgm_counts_length(problem, mode_counts);
    for (uint32_t mode = 0; mode < 2; mode++) {
        uint64_t n = problem->mode_sizes[mode];
        if (n > 0) {
            length +=
                rgm_log_multisets(problem->counting, mode_counts[mode], n - mode_counts[mode]) +
                rgm_log_factorial(problem->counting, n) + rgm_log((double)n);
        }
    }
    return length;
}

double rgm_block_length(const rgm_block_problem *problem, rgm_block_code code, rgm_totals totals)
{
    const rgm_counting *counting = problem->counting;
    double length = 0;
    if (code == RGM_CODE_DEGREES) {
        /* One side's term in n_r! cancels that of the partition. */
        length = problem->side_count == 2 ? rgm_log_factorial(counting, totals.nodes) : 0;
        for (uint32_t side = 0; side < problem->side_count; side++) {
            length += rgm_log_factorial(counting, totals.ends[side]) +
                      rgm_rough_log_partitions(counting, totals.ends[side], totals.nodes);
        }
        return length;
    }
    if (code == RGM_CODE_PLAIN && totals.nodes > 0) {
        length = (totals.ends[0] + totals.ends[1]) * rgm_log(totals.nodes);
    }
    return length - rgm_log_factorial(counting, totals.nodes);
}

double rgm_tally_rough_length(const rgm_tally *tally)
{
    const rgm_block_problem *problem = tally->problem;
    double length = problem->fixed_length + rgm_prior_length(problem, tally->mode_counts);
    for (uint32_t r = 0; r < tally->count; r++) {
        const uint32_t *row = rgm_tally_row(tally, 0, r);
        uint64_t nodes = tally->totals[r].nodes;
        length += rgm_block_length(problem, problem->code, tally->totals[r]) +
                  rgm_inner_length(problem, problem->code, nodes, row[r]);
        for (uint32_t s = problem->side_count == 2 ? 0 : r + 1; s < tally->count; s++) {
            if (s != r) {
                length += rgm_outer_length(problem, problem->code, nodes * tally->totals[s].nodes,
                                           row[s]);
            }
        }
    }
    for (size_t i = 0; i < (size_t)problem->classes * tally->stride; i++) {
        length -= rgm_log_factorial(problem->counting, tally->class_sizes[i]);
    }
    return length;
}

rgm_status rgm_tally_length(rgm_context *context, const rgm_tally *tally, double *length)
{
    const rgm_block_problem *problem = tally->problem;
    *length = rgm_tally_rough_length(tally);
    if (problem->code != RGM_CODE_DEGREES) {
        return RGM_OK;
    }
    RGM_POOL(pool);
    size_t count = (size_t)tally->count * problem->side_count;
    uint32_t *ends = rgm_pool_array(context, &pool, count, sizeof *ends);
    uint32_t *nodes = rgm_pool_array(context, &pool, count, sizeof *nodes);
    RGM_TRY(pool.status);
    for (size_t i = 0; i < count; i++) {
        const rgm_totals *totals = &tally->totals[i / problem->side_count];
        ends[i] = totals->ends[i % problem->side_count];
        nodes[i] = totals->nodes;
        *length -= rgm_rough_log_partitions(problem->counting, ends[i], nodes[i]);
    }
    double exact;
    RGM_TRY(rgm_sum_log_partitions(context, ends, nodes, count, &exact));
    *length += exact;
    return RGM_OK;
}
