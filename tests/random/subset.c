#include "random/subset.h"
#include "model/theory.h"
#include "numeric/logarithm.h"
#include "support/law.h"

#include <math.h>

enum {
    CELLS = 64,
    FIRST = 1000
};

typedef struct {
    uint64_t range;
    uint64_t next; /* The least position that may still come. */
    uint64_t seen;
    uint64_t gap_unit;
    uint64_t in_first_third;
    double places[CELLS];
    double low_bits[CELLS];
    double gaps[CELLS];
} tally;

static void count_positions(void *user, const uint64_t *positions, size_t count)
{
    tally *self = user;
    for (size_t i = 0; i < count; i++) {
        uint64_t offset = positions[i] - FIRST;
        REQUIRE(offset >= self->next && offset < self->range);
        self->places[offset / (self->range / CELLS)]++;
        self->low_bits[offset % CELLS]++;
        self->gaps[rgm_min((offset - self->next) / self->gap_unit, CELLS - 1)]++;
        self->in_first_third += offset < self->range / 3;
        self->next = offset + 1;
        self->seen++;
    }
}

/* Each method, on both sides of each threshold, in one piece and in several. */
static const struct {
    uint64_t range;
    uint64_t count;
} cases[] = {{64, 5},
             {4096, 2000},
             {4096, 3900},
             {8192, 500},
             {8192, 200},
             {8192, 160},
             {640, 12},
             {640, 11},
             {131072, 2500},
             {65536, 9000},
             {1 << 30, 300},
             {UINT64_C(1) << 40, 300},
             {UINT64_C(3) << 62, 40}};

TEST_EACH(subsets_are_uniform, RGM_COUNT_OF(cases))
{
    uint64_t range = cases[_i].range;
    uint64_t count = cases[_i].count;
    uint64_t subsets = 2000000 / count;
    /* Where repeats are redrawn, a fault shows in the gaps of exactly 0. */
    tally self = {.range = range, .gap_unit = range / count < 100 ? 1 : range / count / 16};
    double mean = (double)count * floor((double)range / 3) / (double)range;
    double squares = 0;
    for (uint64_t i = 0; i < subsets; i++) {
        self.next = self.seen = self.in_first_third = 0;
        rgm_random_subset(&context->stream, FIRST, range, count, count_positions, &self);
        REQUIRE(self.seen == count);
        squares += pow((double)self.in_first_third - mean, 2);
    }
    double variance =
        mean * (1 - mean / (double)count) * (double)(range - count) / (double)(range - 1);
    ck_assert_double_eq_tol(squares / (double)subsets / variance, 1, 6 * sqrt(2 / (double)subsets));

    /* A gap is at least g if g given positions are all unchosen. */
    double even[CELLS];
    double gap_law[CELLS];
    double at_least = 1;
    for (uint64_t cell = 0; cell < CELLS; cell++) {
        double beyond = cell + 1 < CELLS ? 1 : 0;
        for (uint64_t i = 0; i < count; i++) {
            beyond *= fmax(1 - (double)((cell + 1) * self.gap_unit) / (double)(range - i), 0);
        }
        even[cell] = 1;
        gap_law[cell] = at_least - beyond;
        at_least = beyond;
    }
    ck_assert_double_gt(chi_square_p(self.places, even, CELLS), TEST_LEVEL);
    ck_assert_double_gt(chi_square_p(self.low_bits, even, CELLS), TEST_LEVEL);
    ck_assert_double_gt(chi_square_p(self.gaps, gap_law, CELLS), TEST_LEVEL);
}

TEST(the_samplers_logarithm_agrees_with_libm)
{
    for (int i = 0; i < 100000; i++) {
        double x = ldexp(rgm_random_unit(&context->stream), i % 3 ? 1 : i % 1800 - 900);
        REQUIRE(fabs(rgm_log(x) - log(x)) <= 2e-15 * fabs(log(x)));
    }
}
