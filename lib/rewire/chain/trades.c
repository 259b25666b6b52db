#include "core/pace.h"
#include "numeric/lanes.h"
#include "rewire/chain/walker.h"

enum {
    /* Besides its rows' words, a trade costs about as much as this many more. */
    WORDS_PER_TRADE = 10,
    /* Trades are the faster while all the rows together cost at most this many words an edge. */
    WORDS_PER_EDGE = 3,
    /* One random word serves this many steps, if each has at most MOST_FACES outcomes. */
    STEPS_AT_ONCE = 4,
    MOST_FACES = 1 << 14,
    WORDS_PER_LINE = 8,
    /* In a sparse row, one read of the dealt bits has enough for this many words. */
    WORDS_AT_ONCE = 4,
    BITS_PER_READ = 56
};

static rgm_status count_sides(rgm_context *context, const rgm_degrees *degrees,
                              rgm_trade_plan *plan)
{
    uint64_t sources = 0;
    uint64_t targets = 0;
    RGM_FOR_POLLED (context, node, degrees->n) {
        sources += degrees->out[node] > 0;
        targets += degrees->in[node] > 0;
    }
    *plan = (rgm_trade_plan){.rows = rgm_min(sources, targets),
                             .words = rgm_divide_up(rgm_max(sources, targets), 64),
                             .rows_are_targets = targets < sources};
    return RGM_OK;
}

rgm_status rgm_suits_trades(rgm_context *context, const rgm_chain *chain, bool *suits)
{
    rgm_trade_plan plan;
    RGM_TRY(count_sides(context, &chain->degrees, &plan));
    *suits = plan.rows * (plan.words + WORDS_PER_TRADE) <= WORDS_PER_EDGE * chain->degrees.edges;
    return RGM_OK;
}

rgm_status rgm_plan_trades(rgm_context *context, rgm_chain *chain)
{
    const rgm_degrees *degrees = &chain->degrees;
    rgm_trade_plan *plan = &chain->trades;
    RGM_TRY(count_sides(context, degrees, plan));
    plan->trials_per_trade = rgm_divide_up(degrees->edges, rgm_max(2 * plan->rows, 1));
    rgm_pool *pool = &chain->memory;
    plan->row_nodes = rgm_pool_array(context, pool, plan->rows, sizeof(rgm_node));
    plan->column_nodes = rgm_pool_zeroed(context, pool, 64 * plan->words, sizeof(rgm_node));
    plan->row_sums = rgm_pool_array(context, pool, plan->rows, sizeof(uint32_t));
    plan->row_of_edge = rgm_pool_array(context, pool, degrees->edges, sizeof(uint32_t));
    plan->start = rgm_pool_touched(context, pool, plan->rows * plan->words, sizeof(uint64_t));
    RGM_TRY(pool->status);
    RGM_POOL(scratch);
    uint32_t *numbers = rgm_pool_array(context, &scratch, degrees->n, sizeof *numbers);
    RGM_TRY(scratch.status);
    uint32_t rows = 0;
    uint32_t columns = 0;
    RGM_FOR_POLLED (context, node, degrees->n) {
        uint64_t row_sum = (plan->rows_are_targets ? degrees->in : degrees->out)[node];
        if (row_sum > 0) {
            plan->row_sums[rows] = (uint32_t)row_sum;
            plan->row_nodes[numbers[node] = rows++] = (rgm_node)node;
        } else if (rgm_total_degree(degrees, node) > 0) {
            plan->column_nodes[numbers[node] = columns++] = (rgm_node)node;
        }
    }
    RGM_FOR_POLLED (context, edge, degrees->edges) {
        const rgm_node *ends = chain->ends + 2 * edge;
        uint32_t row = plan->row_of_edge[edge] = numbers[ends[plan->rows_are_targets]];
        uint32_t column = numbers[ends[!plan->rows_are_targets]];
        plan->start[row * plan->words + column / 64] |= UINT64_C(1) << column % 64;
    }
    return RGM_OK;
}

/* Moves the low bits of `bits`, in order, to the places that `mask` has. */
RGM_INLINE uint64_t deposit(uint64_t bits, uint64_t mask, bool has_instruction)
{
    uint64_t result = 0;
#if defined(__x86_64__)
    if (has_instruction) { /* No compiler finds it from the loop below. */
        __asm__("pdep %2, %1, %0" : "=r"(result) : "r"(bits), "r"(mask));
        return result;
    }
#endif
    (void)has_instruction;
    for (; mask; mask &= mask - 1, bits >>= 1) {
        result |= mask & -mask & -(bits & 1);
    }
    return result;
}

/* Several uniform integers from one random word (Brackett-Rozinsky and Lemire 2025). */
typedef struct {
    uint64_t word;
    uint64_t outcomes; /* The product of the bounds so far. */
} dice;

RGM_INLINE uint64_t roll(dice *from, uint64_t bound)
{
    rgm_wide product = (rgm_wide)from->word * bound;
    from->word = (uint64_t)product;
    from->outcomes *= bound;
    return (uint64_t)(product >> 64);
}

/* Returns whether the rolls were unbiased. About outcomes / 2^64 of the words fail, and their rolls
 * must be thrown away. */
RGM_INLINE bool were_fair(dice rolled)
{
    return __builtin_expect(rolled.word >= rolled.outcomes, 1) ||
           rolled.word >= -rolled.outcomes % rolled.outcomes;
}

/* Chooses `count` of the low `range` bits of a word, by Floyd's method. It takes its steps four at
 * a time, even past the last, since most trades need no more and a mispredicted branch costs more.
 */
RGM_INLINE uint64_t choose_in_word(rgm_stream *stream, uint64_t range, uint64_t count)
{
    uint64_t chosen = 0;
    uint64_t last = range - count;
    do {
        dice from = {rgm_random_word(stream), 1};
        uint64_t more = chosen;
        for (uint64_t step = last; step < last + STEPS_AT_ONCE; step++) {
            uint64_t place = roll(&from, step + 1) % 64;
            uint64_t is_due = step < range;
            more |= is_due << place | (more >> place & is_due) << step % 64;
        }
        if (were_fair(from)) {
            chosen = more;
            last += STEPS_AT_ONCE;
        }
    } while (last < range);
    return chosen;
}

/* Eight bytes as a word, the first lowest. Compilers make one load of it. */
RGM_INLINE uint64_t word_of(const uint8_t *bytes)
{
    return (uint64_t)bytes[0] | (uint64_t)bytes[1] << 8 | (uint64_t)bytes[2] << 16 |
           (uint64_t)bytes[3] << 24 | (uint64_t)bytes[4] << 32 | (uint64_t)bytes[5] << 40 |
           (uint64_t)bytes[6] << 48 | (uint64_t)bytes[7] << 56;
}

/* A step of Floyd's method: takes `place`, or `last` if that is taken already. */
RGM_INLINE void take_place(uint8_t *bytes, uint64_t place, uint64_t last)
{
    bytes[last] = bytes[place];
    bytes[place] = 1;
}

/* Takes a step with each 16 bits of a word, until one would be biased (Lemire 2019). Unlike the
 * rolls of dice, these products do not wait for each other. Returns the new `last`. */
RGM_INLINE uint64_t take_places(uint8_t *bytes, uint64_t word, uint64_t last)
{
#pragma GCC unroll 4
    for (uint64_t i = 0; i < STEPS_AT_ONCE; i++, word >>= 16) {
        uint32_t bound = (uint32_t)last + 1;
        uint32_t product = (uint16_t)word * bound;
        uint16_t rest = (uint16_t)product;
        if (__builtin_expect(rest < bound, 0) && rest < (1U << 16) % bound) {
            break;
        }
        take_place(bytes, product >> 16, last++);
    }
    return last;
}

/* As choose_in_word(), for any range. The steps have a byte for each bit, so that none waits for
 * the one before. The bits are then packed into the first of those bytes. */
RGM_INLINE void choose_in_row(rgm_stream *stream, uint64_t range, uint64_t count, uint8_t *bytes)
{
    memset(bytes, 0, range + 2 * sizeof(uint64_t));
    uint64_t last = range - count;
    while (last + STEPS_AT_ONCE <= rgm_min(range, MOST_FACES)) {
        last = take_places(bytes, rgm_random_word(stream), last);
    }
    for (; last < range; last++) {
        take_place(bytes, rgm_random_below(stream, last + 1), last);
    }
#pragma GCC unroll 4
    for (uint64_t i = 0; 8 * i < range; i++) {
        /* The product gathers the low bit of each byte in its top byte. */
        bytes[i] = (uint8_t)(word_of(bytes + 8 * i) * UINT64_C(0x0102040810204080) >> 56);
    }
}

/* Gives `lesser` the differing columns whose bits are set in `dealt`, and `greater` the rest. */
RGM_INLINE void deal(uint64_t *restrict lesser, uint64_t *restrict greater, uint64_t dealt,
                     bool has_instruction)
{
    uint64_t either = *lesser ^ *greater;
    *lesser = (*lesser & *greater) | deposit(dealt, either, has_instruction);
    *greater = *lesser ^ either;
}

/* At least BITS_PER_READ bits of `dealt`, from bit number `used`. */
RGM_INLINE uint64_t read_bits(const uint8_t *dealt, uint64_t used)
{
    return word_of(dealt + used / 8) >> used % 8;
}

/* Deals `words` words one by one. Returns the new number of bits used. */
RGM_INLINE uint64_t deal_singly(uint64_t *restrict lesser, uint64_t *restrict greater,
                                uint64_t words, const uint8_t *restrict dealt, uint64_t used,
                                bool has_instruction)
{
    for (uint64_t word = 0; word < words; word++) {
        uint64_t bits = read_bits(dealt, used) | read_bits(dealt, used + 8) << 8;
        used += (uint64_t)__builtin_popcountll(lesser[word] ^ greater[word]);
        deal(lesser + word, greater + word, bits, has_instruction);
    }
    return used;
}

RGM_INLINE void deal_row(uint64_t *restrict lesser, uint64_t *restrict greater, uint64_t words,
                         const uint8_t *restrict dealt, bool has_instruction)
{
    uint64_t used = 0;
    for (; words >= WORDS_AT_ONCE;
         words -= WORDS_AT_ONCE, lesser += WORDS_AT_ONCE, greater += WORDS_AT_ONCE) {
        uint64_t bits = read_bits(dealt, used);
        uint64_t own[WORDS_AT_ONCE];
        uint64_t count = 0;
#pragma GCC unroll 4
        for (size_t i = 0; i < WORDS_AT_ONCE; i++) {
            uint64_t either = lesser[i] ^ greater[i];
            own[i] = deposit(bits >> count % 64, either, has_instruction);
            count += (uint64_t)__builtin_popcountll(either);
        }
        if (__builtin_expect(count > BITS_PER_READ, 0)) {
            used = deal_singly(lesser, greater, WORDS_AT_ONCE, dealt, used, has_instruction);
            continue;
        }
#pragma GCC unroll 4
        for (size_t i = 0; i < WORDS_AT_ONCE; i++) {
            uint64_t either = lesser[i] ^ greater[i];
            lesser[i] = (lesser[i] & ~either) | own[i];
            greater[i] = lesser[i] ^ either;
        }
        used += count;
    }
    deal_singly(lesser, greater, words, dealt, used, has_instruction);
}

/* Returns about the number of swaps that would move as many ones. */
RGM_INLINE uint32_t trade(rgm_walker *walker, uint64_t lesser_row, uint64_t greater_row,
                          uint64_t words, bool has_instruction)
{
    const rgm_trade_plan *plan = &walker->chain->trades;
    uint64_t *lesser = walker->bits + lesser_row * words;
    uint64_t *greater = walker->bits + greater_row * words;
    uint32_t common = rgm_count_common(lesser, greater, words);
    uint32_t own = plan->row_sums[lesser_row] - common;
    uint32_t differing = own + plan->row_sums[greater_row] - common;
    if (words == 1) {
        deal(lesser, greater, choose_in_word(&walker->stream, differing, own), has_instruction);
    } else {
        uint8_t *dealt = (uint8_t *)(walker->bits + plan->rows * words);
        choose_in_row(&walker->stream, differing, own, dealt);
        deal_row(lesser, greater, words, dealt, has_instruction);
    }
    return own - (uint32_t)((uint64_t)own * own / rgm_max(differing, 1));
}

/* One row is drawn by its sum, and the other uniformly. Were both uniform, a long
 * row would seldom meet one that could take many of its ones. */
RGM_INLINE void trade_rows(rgm_walker *walker, uint64_t count, uint64_t words, bool has_instruction)
{
    const rgm_trade_plan *plan = &walker->chain->trades;
    uint64_t edges = walker->chain->degrees.edges;
    uint32_t *ones = walker->first;
    uint32_t *others = walker->second;
    uint64_t fair = 0;
    for (uint64_t i = 0; i < count; i++) {
        dice from = {rgm_random_word(&walker->stream), 1};
        ones[fair] = plan->row_of_edge[roll(&from, edges)];
        others[fair] = (uint32_t)roll(&from, plan->rows - 1);
        others[fair] += others[fair] >= ones[fair];
        fair += were_fair(from);
    }
    uint64_t accepted = 0;
    for (uint64_t i = 0; i < fair; i++) {
        for (uint64_t word = 0; words > 1 && word < words && i + 1 < fair; word += WORDS_PER_LINE) {
            __builtin_prefetch(walker->bits + ones[i + 1] * words + word, 1);
            __builtin_prefetch(walker->bits + others[i + 1] * words + word, 1);
        }
        uint32_t lesser = plan->row_sums[ones[i]] < plan->row_sums[others[i]] ? ones[i] : others[i];
        accepted += trade(walker, lesser, ones[i] ^ others[i] ^ lesser, words, has_instruction);
    }
    walker->accepted += accepted;
}

RGM_KERNEL(void, make_trades, (walker, count), rgm_walker *walker, uint64_t count)
{
    uint64_t words = walker->chain->trades.words;
    if (walker->stream.isa == RGM_ISA_BASELINE) {
        trade_rows(walker, count, words, false);
    } else if (words == 1) {
        trade_rows(walker, count, 1, true);
    } else {
        trade_rows(walker, count, words, true);
    }
}

void rgm_make_trades(rgm_walker *walker, uint64_t count)
{
    make_trades[walker->stream.isa](walker, count);
}

RGM_KERNEL(rgm_status, count_lost, (context, walker, lost), rgm_context *context,
           const rgm_walker *walker, uint64_t *lost)
{
    const rgm_trade_plan *plan = &walker->chain->trades;
    uint64_t count = 0;
    RGM_FOR_POLLED (context, word, plan->rows * plan->words) {
        count += (uint64_t)__builtin_popcountll(plan->start[word] & ~walker->bits[word]);
    }
    *lost = count;
    return RGM_OK;
}

rgm_status rgm_count_traded(rgm_context *context, const rgm_walker *walker, uint64_t *lost)
{
    return count_lost[context->isa](context, walker, lost);
}

/* It writes two edges for each word whether or not the word has them, since branches on that would
 * be mispredicted. The pool's slack has room for the last. */
RGM_INLINE rgm_node *list_word(uint64_t bits, rgm_node row, const rgm_node *columns, size_t side,
                               rgm_node *ends)
{
    do {
        for (size_t i = 0; i < 2; i++) {
            ends[side] = row;
            ends[!side] = columns[__builtin_ctzll(bits | UINT64_C(1) << 63)];
            ends += bits ? 2 : 0;
            bits &= bits - 1;
        }
    } while (bits);
    return ends;
}

rgm_status rgm_list_traded_edges(rgm_context *context, rgm_walker *walker)
{
    const rgm_trade_plan plan = walker->chain->trades;
    rgm_node *ends = walker->ends;
    uint64_t spent = 0;
    for (uint64_t row = 0; row < plan.rows; row++) {
        RGM_TRY(rgm_spend(context, &spent, plan.words + plan.row_sums[row]));
        const uint64_t *bits = walker->bits + row * plan.words;
        rgm_node node = plan.row_nodes[row];
        for (uint64_t word = 0; word < plan.words; word++) {
            ends = list_word(bits[word], node, plan.column_nodes + 64 * word, plan.rows_are_targets,
                             ends);
        }
    }
    return RGM_OK;
}
