/* A quick part of study/coverage.c. Each case has enough graphs to reject a coverage of 80%. */
#include "fit/coverage.h"
#include "support/law.h"

static const coverage_case cases[] = {
    {"gnp n=30 p=0.004", SNAPSHOT, "p", 0.004, 1000, true},
    {"watts-strogatz n=30 k=20 p=0.5", ORDER, "p", 0.5, 1000},
    {"watts-strogatz n=20 k=4 p=0.2", SNAPSHOT, "p", 0.2, 300},
    {"attachment n=100 m=3 exponent=1.5 a=0", ORDER, "exponent", 1.5, 600, false,
     "barabasi-albert"},
    {"price n=200 c=3 a=2", YEARS, "a", 2, 600},
    {"price n=30 c=4 a=1", SNAPSHOT, "a", 1, 300},
    {"price n=100 c=3 a=2", RISING, "a", 2, 300},
    {"attachment n=100 m=1 exponent=0.7 a=1 directed", ORDER, "exponent", 0.7, 300, true},
    {"newman-watts n=100 k=10 p=0.6", SNAPSHOT, "p", 0.6, 600},
    {"block sizes=8,8 probabilities=0.6,0.2,0.2,0.5", HALVES, "p[0,1]", 0.2, 1000},
    {"chung-lu weights=200," TEN("3,4,5,6,10,20,3,4,5,6,10,20,3,4,5,6,10,20"), SNAPSHOT, "weight",
     200, 300, true},
    {"beta weights=1,1,1,1,1,1,1,1,1,1,0.5,0.5,0.5,0.5,0.5,2,2,2,2,2", SNAPSHOT, "weight", 1, 600},
};

TEST_EACH(intervals_cover_and_are_not_wide, RGM_COUNT_OF(cases))
{
    coverage found;
    OK(measure_coverage(context, &cases[_i], &found));
    ck_assert_uint_gt(found.intervals, cases[_i].graphs * 9 / 10);
    ck_assert_double_gt(coverage_p(&found), TEST_LEVEL);
    ck_assert(cases[_i].near_boundary || found.width <= GREATEST_WIDTH);
    coverage poor = {.intervals = found.intervals, .covered = found.intervals * 8 / 10};
    ck_assert_double_lt(coverage_p(&poor), TEST_LEVEL);
}
