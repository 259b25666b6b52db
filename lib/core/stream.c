#include "core/stream.h"

#include "core/context.h"
#include "core/threefry.h"

enum {
    KEY_BITS = 128
};

RGM_INLINE rgm_threefry_block encrypt(rgm_key key, uint64_t index, uint64_t counter)
{
    rgm_threefry_block cipher_key = {{key.low, key.high, key.purpose, 0}};
    rgm_threefry_block block = {{counter, index, 0, 0}};
    return rgm_threefry(cipher_key, block);
}

/* Word w of lane l goes to index 8w + l, so that a vector is stored with no shuffling. */
RGM_KERNEL(void, fill_batches, (stream, words, batches), const rgm_stream *stream,
           uint64_t *restrict words, size_t batches)
{
    rgm_key key = stream->key;
    uint64_t index = stream->index;
    uint64_t counter = stream->next_batch * RGM_STREAM_LANES;
    for (size_t batch = 0; batch < batches; batch++) {
#pragma GCC unroll 1
        for (uint64_t lane = 0; lane < RGM_STREAM_LANES; lane++) {
            rgm_threefry_block block = encrypt(key, index, counter + lane);
            words[lane] = block.v[0];
            words[lane + RGM_STREAM_LANES] = block.v[1];
            words[lane + 2 * RGM_STREAM_LANES] = block.v[2];
            words[lane + 3 * RGM_STREAM_LANES] = block.v[3];
        }
        words += RGM_STREAM_BATCH;
        counter += RGM_STREAM_LANES;
    }
}

void rgm_stream_fill(rgm_stream *stream, uint64_t *words, size_t count)
{
    size_t batches = rgm_divide_up(count, RGM_STREAM_BATCH);
    fill_batches[stream->isa](stream, words, batches);
    stream->next_batch += batches;
}

RGM_KERNEL(void, look_up_words, (key, length_bits, numbers, count), rgm_key key,
           uint64_t length_bits, uint64_t *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        uint64_t index = numbers[i] >> length_bits;
        uint64_t place = numbers[i] - (index << length_bits);
        rgm_threefry_block block = encrypt(
            key, index, place / RGM_STREAM_BATCH * RGM_STREAM_LANES + place % RGM_STREAM_LANES);
        /* Chosen by masks, since indexing the block would not vectorise. */
        uint64_t odd = -(place / RGM_STREAM_LANES & 1);
        uint64_t late = -(place / RGM_STREAM_LANES >> 1 & 1);
        uint64_t early_word = (block.v[0] & ~odd) | (block.v[1] & odd);
        uint64_t late_word = (block.v[2] & ~odd) | (block.v[3] & odd);
        numbers[i] = (early_word & ~late) | (late_word & late);
    }
}

void rgm_stream_words_at(const rgm_context *context, rgm_key key, unsigned length_bits,
                         uint64_t *numbers, size_t count)
{
    look_up_words[context->isa](key, length_bits, numbers, count);
}

static unsigned long get_integer(void *stream)
{
    return (uint32_t)(rgm_random_word(stream) >> 32);
}

static double get_double(void *stream)
{
    return rgm_random_unit(stream);
}

/* GSL's samplers assume a 32-bit range. There is no `set`: keys are wider than its argument. */
static const gsl_rng_type generator_type = {
    .name = "rgm-threefry",
    .max = UINT32_MAX,
    .min = 0,
    .size = sizeof(rgm_stream),
    .get = get_integer,
    .get_double = get_double,
};

void rgm_stream_open(rgm_stream *stream, const rgm_context *context, rgm_key key, uint64_t index)
{
    stream->rng = (gsl_rng){.type = &generator_type, .state = stream};
    stream->key = key;
    stream->index = index;
    stream->next_batch = 0;
    stream->isa = context->isa;
    stream->used = RGM_STREAM_BATCH;
}

/* The draws are the digits of one number in the generator's own base. A key need not be exactly
 * uniform, so no draw is rejected, and a generator of any range takes a fixed number of them. */
rgm_key rgm_key_draw(rgm_context *context)
{
    uint64_t least = gsl_rng_min(context->rng);
    uint64_t span = gsl_rng_max(context->rng) - least;
    int bits_per_draw = span == UINT64_MAX ? 64 : 63 - __builtin_clzll(span + 1);
    rgm_wide number = 0;
    for (int bits = 0; bits < KEY_BITS; bits += bits_per_draw) {
        number = number * ((rgm_wide)span + 1) + (gsl_rng_get(context->rng) - least);
    }
    return (rgm_key){.low = (uint64_t)number, .high = (uint64_t)(number >> 64)};
}
