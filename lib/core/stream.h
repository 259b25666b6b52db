/* Random streams on Threefry-4x64 with 13 rounds. doc/seeds.md fixes their layout.
 *
 * A random operation draws one key from its context, cuts its work into blocks that depend on the
 * parameters alone, and gives block i the substream (key, i). So the result does not depend on
 * which thread or process runs a block. */
#ifndef RGM_CORE_STREAM_H
#define RGM_CORE_STREAM_H

#include "core/common.h"
#include "core/isa.h"

#include <gsl/gsl_rng.h>

enum {
    /* Eight counters at once fill a 512-bit vector. Changing this changes every seeded result. */
    RGM_STREAM_LANES = 8,
    RGM_STREAM_BATCH = 4 * RGM_STREAM_LANES
};

typedef struct {
    uint64_t low, high;
    uint64_t purpose; /* Tells apart the families of substreams within one operation. */
} rgm_key;

/* Points into itself, so it must not be copied or moved while open. */
typedef struct {
    gsl_rng rng; /* The same stream, for GSL's samplers. */
    rgm_key key;
    uint64_t index;
    uint64_t next_batch;
    rgm_isa isa;
    uint32_t used;
    uint64_t words[RGM_STREAM_BATCH];
} rgm_stream;

/* Takes a key from the context's generator. */
rgm_key rgm_key_draw(rgm_context *context);

static inline rgm_key rgm_key_for(rgm_key key, uint64_t purpose)
{
    key.purpose = purpose;
    return key;
}

void rgm_stream_open(rgm_stream *stream, const rgm_context *context, rgm_key key, uint64_t index);

/* For hot loops: the stream's next whole batches. It writes `count` rounded up to a multiple of
 * RGM_STREAM_BATCH, so `words` needs that much room. */
void rgm_stream_fill(rgm_stream *stream, uint64_t *words, size_t count);

/* Replaces each of `count` numbers with that word of what rgm_stream_fill() gives, counting through
 * the first 2^length_bits words of substream 0, then those of substream 1, and so on. */
void rgm_stream_words_at(const rgm_context *context, rgm_key key, unsigned length_bits,
                         uint64_t *numbers, size_t count);

RGM_INLINE uint64_t rgm_random_word(rgm_stream *stream)
{
    if (__builtin_expect(stream->used == RGM_STREAM_BATCH, 0)) {
        rgm_stream_fill(stream, stream->words, RGM_STREAM_BATCH);
        stream->used = 0;
    }
    return stream->words[stream->used++];
}

/* Maps a random word to a number strictly inside (0, 1), with 52 bits. */
RGM_INLINE double rgm_word_to_unit(uint64_t word)
{
    /* Setting the exponent needs no integer conversion, which only AVX-512 has in vectors. */
    union {
        uint64_t bits;
        double real;
    } one_to_two = {.bits = (word >> 12) | UINT64_C(0x3ff0000000000000)};
    return one_to_two.real - (1 - 0x1p-53);
}

RGM_INLINE double rgm_random_unit(rgm_stream *stream)
{
    return rgm_word_to_unit(rgm_random_word(stream));
}

/* Maps a random word to an exactly uniform integer below `bound` (Lemire 2019). The few words that
 * would bias it are replaced from `spare`. */
RGM_INLINE uint64_t rgm_word_below(uint64_t word, uint64_t bound, rgm_stream *spare)
{
    rgm_wide product = (rgm_wide)word * bound;
    if (__builtin_expect((uint64_t)product < bound, 0)) {
        uint64_t biased = -bound % bound;
        while ((uint64_t)product < biased) {
            product = (rgm_wide)rgm_random_word(spare) * bound;
        }
    }
    return (uint64_t)(product >> 64);
}

RGM_INLINE uint64_t rgm_random_below(rgm_stream *stream, uint64_t bound)
{
    return rgm_word_below(rgm_random_word(stream), bound, stream);
}

#endif
