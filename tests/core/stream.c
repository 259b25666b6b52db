#include "support/suite.h"

#include <rgm/gsl.h>
#include <string.h>

/* From Random123's kat_vectors: threefry4x64, 13 rounds, counter and key all zero. */
TEST_EACH(stream_is_threefry_in_the_stated_layout, RGM_ISA_COUNT)
{
    static const uint64_t known[] = {0x4071fabee1dc8e05, 0x02ed3113695c9c62, 0x397311b5b89f9d49,
                                     0xe21292c3258024bc};
    context->isa = (rgm_isa)rgm_min((uint64_t)_i, context->isa);
    rgm_stream stream;
    uint64_t words[3 * RGM_STREAM_BATCH];
    rgm_stream_open(&stream, context, (rgm_key){0}, 0);
    rgm_stream_fill(&stream, words, RGM_STREAM_BATCH);
    for (size_t word = 0; word < 4; word++) {
        ck_assert_uint_eq(words[word * RGM_STREAM_LANES], known[word]);
    }
    uint64_t numbers[RGM_COUNT_OF(words)];
    rgm_key key = {1, 2, 3};
    rgm_stream_open(&stream, context, key, 4);
    rgm_stream_fill(&stream, words, RGM_COUNT_OF(words));
    for (size_t i = 0; i < RGM_COUNT_OF(words); i++) {
        numbers[i] = 4 << 7 | i;
    }
    rgm_stream_words_at(context, key, 7, numbers, RGM_COUNT_OF(numbers));
    ck_assert_mem_eq(numbers, words, sizeof words);
}

TEST(unit_numbers_are_strictly_inside)
{
    ck_assert(rgm_word_to_unit(0) == 0x1p-53);
    ck_assert(rgm_word_to_unit(UINT64_MAX) == 1 - 0x1p-53);
}

/* Without rejection, multiples of 3 below 3 * 2^62 would come half of the time. */
TEST(integers_below_a_wide_bound_are_unbiased)
{
    int multiples = 0;
    for (int i = 0; i < 30000; i++) {
        multiples += rgm_random_below(&context->stream, UINT64_C(3) << 62) % 3 == 0;
    }
    ck_assert_int_lt(abs(multiples - 10000), 440);
}

TEST(every_bit_of_the_seed_counts)
{
    RGM_OWNED(rgm_context) zero = rgm_context_new(0);
    rgm_key base = rgm_key_draw(zero);
    for (int bit = 0; bit < 64; bit++) {
        RGM_OWNED(rgm_context) other = rgm_context_new(UINT64_C(1) << bit);
        ck_assert_uint_ne(rgm_key_draw(other).low, base.low);
    }
}

static rgm_graph *sample_with(gsl_rng *rng, unsigned long seed, const rgm_model *model)
{
    gsl_rng_set(rng, seed);
    RGM_OWNED(rgm_context) driven = rgm_context_from_gsl(rng);
    rgm_graph *graph;
    OK(rgm_model_sample(driven, model, &graph));
    return graph;
}

TEST(a_generator_of_any_type_drives_a_context)
{
    RGM_OWNED(rgm_model) model = model_of("gnm n=1000 m=20");
    for (const gsl_rng_type **type = gsl_rng_types_setup(); *type; type++) {
        gsl_rng *rng = gsl_rng_alloc(*type);
        RGM_OWNED(rgm_graph) first = sample_with(rng, 5, model);
        RGM_OWNED(rgm_graph) again = sample_with(rng, 5, model);
        RGM_OWNED(rgm_graph) other = sample_with(rng, 7, model);
        ck_assert_mem_eq(first->ends, again->ends, 20 * RGM_EDGE_BYTES);
        ck_assert_mem_ne(first->ends, other->ends, 20 * RGM_EDGE_BYTES);
        gsl_rng_free(rng);
    }
    ck_assert_ptr_null(rgm_context_from_gsl(NULL));
}
