/* Three methods, by density. Each treats all positions alike, so each is exactly uniform.
 *
 * Dense: a bitmap of independent bits, corrected one random bit at a time to the wanted count.
 * Sparse: independent uniform draws, made in sorted order as sums of exponential spacings.
 * Very sparse, or few: independent integer draws, then sorted.
 * The last two drop repeats and redraw them over the whole range. */
#include "random/subset.h"

#include "numeric/logarithm.h"
#include "numeric/sort.h"
#include "random/binomial.h"

#include <string.h>

/* These thresholds are part of what a seed gives. */
enum {
    /* Up to this mean gap between positions, scanning a bitmap beats redrawing repeats. */
    DENSE_GAP = 48,
    /* Past this gap, setting the bits one by one takes fewer random words than drawing them all. */
    INDEPENDENT_BITS_GAP = 20,
    DENSITY_BITS = 8,
    /* Spacings have 46 fractional bits, so up to this gap a position spans 2^24 of their steps. */
    WIDEST_SPACED_GAP = 1 << 22,
    /* Fewer positions do not repay the division that scales the spacings. */
    FEWEST_SPACED = 12,

    BITMAP_WORDS = RGM_SUBSET_PIECE * (DENSE_GAP + 1) / 64 + 1,
    BITS_AT_ONCE = 4,
    /* Up to this gap, a step for every four bits beats a step for every set bit. */
    CROWDED_GAP = 6
};

typedef struct {
    rgm_stream *stream;
    uint64_t first;
    uint64_t range;
    size_t count;
    _Alignas(64) uint64_t positions[RGM_SUBSET_PIECE + RGM_STREAM_BATCH];
    _Alignas(64) uint64_t words[RGM_SUBSET_PIECE + RGM_STREAM_BATCH];
} piece;

_Static_assert((int)BITMAP_WORDS <= RGM_SUBSET_PIECE, "a dense piece's bitmap fits in its words");

/* Each bit is set with probability numerator/256: reading the numerator from its lowest bit, a one
 * ORs a fair bit in and a zero ANDs one in. */
RGM_INLINE void draw_independent_bits(piece *self, size_t words, uint64_t numerator)
{
    uint64_t *restrict bitmap = self->words;
    uint64_t *restrict fair = self->positions;
    memset(bitmap, 0, words * sizeof *bitmap);
    for (int bit = __builtin_ctzll(numerator | 1 << DENSITY_BITS); bit < DENSITY_BITS; bit++) {
        uint64_t is_one = -(numerator >> bit & 1);
        rgm_stream_fill(self->stream, fair, words);
        for (size_t i = 0; i < words; i++) {
            bitmap[i] = (bitmap[i] & fair[i]) | ((bitmap[i] | fair[i]) & is_one);
        }
    }
}

/* Flips `flips` uniformly chosen bits among those that now equal `from`. */
RGM_INLINE void flip_random_bits(piece *self, uint64_t from, uint64_t flips)
{
    uint64_t range = self->range;
    while (flips > 0) {
        size_t tries = rgm_max(flips, RGM_STREAM_BATCH);
        rgm_stream_fill(self->stream, self->positions, tries);
        for (size_t i = 0; i < tries && flips > 0; i++) {
            uint64_t place = rgm_word_below(self->positions[i], range, self->stream);
            uint64_t *word = &self->words[place / 64];
            uint64_t matches = ((*word >> place % 64) ^ from ^ 1) & 1;
            *word ^= matches << place % 64;
            flips -= matches;
        }
    }
}

RGM_INLINE void list_set_bits(piece *self, size_t words)
{
    uint64_t *next = self->positions;
    uint64_t base = self->first;
    for (size_t i = 0; i < words; i++, base += 64) {
        uint64_t word = self->words[i];
        uint64_t *end = next + __builtin_popcountll(word);
        /* Writing past the last bit costs less than a mispredicted branch. */
        do {
            for (int step = 0; step < BITS_AT_ONCE; step++) {
                next[step] = base + (uint64_t)__builtin_ctzll(word | UINT64_C(1) << 63);
                word &= word - 1;
            }
            next += BITS_AT_ONCE;
        } while (next < end);
        next = end;
    }
}

/* The same for a crowded bitmap, four bits at a time. */
RGM_INLINE void list_set_nibbles(piece *self, size_t words)
{
    static const _Alignas(32) uint64_t places[16][4] = {
        {0}, {0},    {1},    {0, 1},    {2},    {0, 2},    {1, 2},    {0, 1, 2},
        {3}, {0, 3}, {1, 3}, {0, 1, 3}, {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3}};
    static const uint8_t counts[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
    uint64_t *next = self->positions;
    rgm_four_words base = (rgm_four_words){0} + self->first;
    for (size_t i = 0; i < words; i++) {
        uint64_t word = self->words[i];
#pragma GCC unroll 16
        for (int nibble = 0; nibble < 16; nibble++, word >>= 4, base += 4) {
            *(rgm_four_words *)next = base + *(const rgm_four_words *)places[word & 15];
            next += counts[word & 15];
        }
    }
}

RGM_KERNEL(void, choose_dense, (self), piece *self)
{
    bool complement = self->count > self->range / 2;
    uint64_t wanted = complement ? self->range - self->count : self->count;
    size_t words = rgm_divide_up(self->range, 64);
    uint64_t last_mask = UINT64_MAX >> -self->range % 64;

    /* Set slightly too few bits: in a sparse bitmap, adding a random one takes fewer tries than
     * removing one. */
    uint64_t numerator = ((wanted - wanted / 64) << DENSITY_BITS) / self->range;
    draw_independent_bits(self, words, wanted * INDEPENDENT_BITS_GAP < self->range ? 0 : numerator);
    self->words[words - 1] &= last_mask;
    uint64_t set = 0;
    for (size_t i = 0; i < words; i++) {
        set += (uint64_t)__builtin_popcountll(self->words[i]);
    }
    flip_random_bits(self, set > wanted, set > wanted ? set - wanted : wanted - set);

    for (size_t i = 0; complement && i < words; i++) {
        self->words[i] = ~self->words[i];
    }
    self->words[words - 1] &= last_mask;
    if (self->range <= self->count * CROWDED_GAP) {
        list_set_nibbles(self, words);
    } else {
        list_set_bits(self, words);
    }
}

/* Turns random words into exponentials with 46 fractional bits, and returns their sum. */
RGM_INLINE uint64_t make_exponentials(uint64_t *restrict words, uint64_t *restrict scratch,
                                      size_t count)
{
    for (size_t i = 0; i < count; i++) {
        rgm_reduced_log reduced = rgm_log_reduce(rgm_word_to_unit(words[i]));
        words[i] = (rgm_double_bits){.real = reduced.whole}.bits;
        scratch[i] = (rgm_double_bits){.real = reduced.s}.bits;
    }
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i++) {
        double logarithm = rgm_log_finish((rgm_double_bits){.bits = words[i]}.real,
                                          (rgm_double_bits){.bits = scratch[i]}.real);
        words[i] = rgm_round_small(logarithm * -0x1p46);
        sum += words[i];
    }
    return sum;
}

/* With count+1 exponentials, the running sums over the total are `count` sorted uniforms. The sums
 * are integers, so they are exact in any order. Returns how many distinct positions it wrote. */
RGM_KERNEL(size_t, draw_spaced, (self), piece *self)
{
    size_t count = self->count;
    uint64_t *restrict spacings = self->words;
    uint64_t *restrict positions = self->positions;
    rgm_stream_fill(self->stream, spacings, count + 1);
    uint64_t total = 1 + make_exponentials(spacings, positions, count + 1);
    if (total <= 2 * self->range) {
        /* The spacings have too few bits to scale up. Giving up adds no bias, since their total is
         * independent of the positions. */
        return 0;
    }

    /* position = sum * range / total, through a reciprocal of at least 62 bits. */
    int shift = __builtin_clzll(self->range) - __builtin_clzll(total) - 1;
    uint64_t scale = (uint64_t)(((rgm_wide)(self->range << shift) << 64) / total);
    uint64_t first = self->first;
    uint64_t sum = 0;
    uint64_t previous = UINT64_MAX;
    size_t distinct = 0;
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++) {
        sum += spacings[i];
        uint64_t offset = (uint64_t)((rgm_wide)sum * scale >> 64) >> shift;
        positions[distinct] = first + offset;
        distinct += offset != previous;
        previous = offset;
    }
    return distinct;
}

RGM_INLINE size_t bucket_of(uint64_t word, size_t buckets)
{
    return (word >> 32) * buckets >> 32;
}

/* Sorts the random words themselves, by a bucket each and then by insertion. Mapping them to the
 * range keeps their order. Returns how many distinct positions it wrote. */
static size_t draw_sorted_integers(piece *self)
{
    size_t count = self->count;
    uint64_t *sorted = self->positions;
    uint16_t starts[RGM_SUBSET_PIECE + 1];
    rgm_stream_fill(self->stream, self->words, count);
    memset(starts, 0, (count + 1) * sizeof *starts);
    for (size_t i = 0; i < count; i++) {
        starts[bucket_of(self->words[i], count) + 1]++;
    }
    for (size_t i = 1; i < count; i++) {
        starts[i] += starts[i - 1];
    }
    for (size_t i = 0; i < count; i++) {
        sorted[starts[bucket_of(self->words[i], count)]++] = self->words[i];
    }
    for (size_t i = 1; i < count; i++) {
        uint64_t word = sorted[i];
        size_t place = i;
        for (; place > 0 && sorted[place - 1] > word; place--) {
            sorted[place] = sorted[place - 1];
        }
        sorted[place] = word;
    }

    /* A word that would bias the map is dropped, like a repeat: see rgm_word_below(). */
    uint64_t biased = -self->range % self->range;
    size_t distinct = 0;
    for (size_t i = 0; i < count; i++) {
        rgm_wide product = (rgm_wide)sorted[i] * self->range;
        uint64_t position = self->first + (uint64_t)(product >> 64);
        bool repeat = distinct > 0 && self->positions[distinct - 1] == position;
        self->positions[distinct] = position;
        distinct += !repeat && (uint64_t)product >= biased;
    }
    return distinct;
}

/* Moving a repeat to the next free position would not be uniform. */
static void redraw_missing(piece *self, size_t distinct)
{
    uint64_t *positions = self->positions;
    while (distinct < self->count) {
        uint64_t position = self->first + rgm_random_below(self->stream, self->range);
        size_t place = rgm_count_below(positions, distinct, position);
        if (place == distinct || positions[place] != position) {
            memmove(positions + place + 1, positions + place,
                    (distinct++ - place) * sizeof *positions);
            positions[place] = position;
        }
    }
}

/* Not inlined, so that the recursion's frames stay small. */
__attribute__((noinline)) static void choose_piece(rgm_stream *stream, uint64_t first,
                                                   uint64_t range, size_t count,
                                                   rgm_subset_sink sink, void *user)
{
    piece self;
    self.stream = stream;
    self.first = first;
    self.range = range;
    self.count = count;
    if (range <= count * DENSE_GAP) {
        choose_dense[stream->isa](&self);
    } else if (range <= count * WIDEST_SPACED_GAP && count >= FEWEST_SPACED) {
        redraw_missing(&self, draw_spaced[stream->isa](&self));
    } else {
        redraw_missing(&self, draw_sorted_integers(&self));
    }
    sink(user, self.positions, count);
}

void rgm_random_subset(rgm_stream *stream, uint64_t first, uint64_t range, uint64_t count,
                       rgm_subset_sink sink, void *user)
{
    if (count > RGM_SUBSET_PIECE) {
        uint64_t half = range / 2;
        uint64_t in_first_half = rgm_random_hypergeometric(stream, half, range - half, count);
        rgm_random_subset(stream, first, half, in_first_half, sink, user);
        rgm_random_subset(stream, first + half, range - half, count - in_first_half, sink, user);
    } else if (count > 0) {
        choose_piece(stream, first, range, count, sink, user);
    }
}
