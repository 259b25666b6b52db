/* The coverage and width of every estimator's 95% intervals, as a Markdown table.
 *
 *     coverage [WORDS [FACTOR]]
 *
 * runs the cases whose spec contains WORDS, with FACTOR times as many graphs. A case fails if a
 * coverage of 93% is rejected at level 0.001 over all the cases, or if its intervals are more than
 * 1.5 times as wide as the estimates' spread, away from a boundary. */
#include "fit/coverage.h"

#include <stdio.h>

#define SKEWED TEN(TEN("2,3,3,4,5,6,10,20")) "," TEN("100")
#define COLD_DISK "hyperbolic n=200 exponent=3 mean-degree=8 temperature=0.1"
#define WARM_DISK "hyperbolic n=300 exponent=2.3 mean-degree=6 temperature=0.6"
#define BARABASI false, "barabasi-albert"

static const coverage_case cases[] = {
    {"gnp n=10 p=0.3", SNAPSHOT, "p", 0.3, 8000},
    {"gnp n=30 p=0.004", SNAPSHOT, "p", 0.004, 8000, true},
    {"gnp n=30 p=0.99", SNAPSHOT, "p", 0.99, 8000, true},
    {"gnp n=300 p=0.02 directed", SNAPSHOT, "p", 0.02, 8000},

    {"watts-strogatz n=20 k=4 p=0.3", ORDER, "p", 0.3, 4000},
    {"watts-strogatz n=30 k=20 p=0.5", ORDER, "p", 0.5, 4000},
    {"watts-strogatz n=30 k=26 p=0.3", ORDER, "p", 0.3, 4000},
    {"watts-strogatz n=30 k=20 p=0.95", ORDER, "p", 0.95, 4000, true},
    {"watts-strogatz n=30 k=20 p=0.5 directed", ORDER, "p", 0.5, 4000},
    {"watts-strogatz n=100 k=4 p=0.01", ORDER, "p", 0.01, 4000, true},
    {"watts-strogatz n=100 k=4 p=1", ORDER, "p", 1, 4000, true},
    {"watts-strogatz n=1000 k=10 p=0.1", ORDER, "p", 0.1, 4000},

    {"watts-strogatz n=20 k=4 p=0.2", SNAPSHOT, "p", 0.2, 1200},
    {"watts-strogatz n=30 k=20 p=0.2", SNAPSHOT, "p", 0.2, 800, true},
    {"watts-strogatz n=30 k=20 p=0.05", SNAPSHOT, "p", 0.05, 800},
    {"watts-strogatz n=30 k=26 p=1", SNAPSHOT, "p", 1, 400, true},
    {"watts-strogatz n=30 k=20 p=0.7", SNAPSHOT, "p", 0.7, 800, true},
    {"watts-strogatz n=100 k=20 p=0.5", SNAPSHOT, "p", 0.5, 600},
    {"watts-strogatz n=100 k=2 p=0.3", SNAPSHOT, "p", 0.3, 1200},
    {"watts-strogatz n=100 k=4 p=0.005", SNAPSHOT, "p", 0.005, 1200, true},
    {"watts-strogatz n=100 k=4 p=0.9", SNAPSHOT, "p", 0.9, 800, true},
    {"watts-strogatz n=60 k=6 p=0.3 directed", SNAPSHOT, "p", 0.3, 800},
    {"watts-strogatz n=300 k=6 p=0.1", SNAPSHOT, "p", 0.1, 600},
    {"watts-strogatz n=25000 k=8 p=0.1", SNAPSHOT, "p", 0.1, 300},
    {"watts-strogatz n=25000 k=8 p=0.7", SNAPSHOT, "p", 0.7, 300},

    {"barabasi-albert n=30 m=2", ORDER, "exponent", 1, 4000},
    {"barabasi-albert n=40 m=15", ORDER, "exponent", 1, 2000},
    {"barabasi-albert n=1000 m=1", ORDER, "exponent", 1, 4000},
    {"barabasi-albert n=1000 m=3", ORDER, "exponent", 1, 2000},
    {"barabasi-albert n=1000 m=3", YEARS, "exponent", 1, 2000},
    {"attachment n=300 m=3 exponent=0 a=0", ORDER, "exponent", 0, 2000, BARABASI},
    {"attachment n=300 m=3 exponent=1.5 a=0", ORDER, "exponent", 1.5, 2000, BARABASI},
    {"attachment n=100 m=2 exponent=2.5 a=0", ORDER, "exponent", 2.5, 2000, true,
     "barabasi-albert"},

    {"price n=30 c=2 a=1", ORDER, "a", 1, 4000},
    {"price n=40 c=15 a=2", ORDER, "a", 2, 1000},
    {"price n=300 c=3 a=0.05", ORDER, "a", 0.05, 2000, true},
    {"price n=300 c=3 a=50", ORDER, "a", 50, 2000, true},
    {"price n=2000 c=3 a=1", ORDER, "a", 1, 2000},
    {"price n=12000 c=3 a=1", ORDER, "a", 1, 1000},
    {"price n=1000 c=3 a=2", YEARS, "a", 2, 2000},

    {"price n=30 c=2 a=1", SNAPSHOT, "a", 1, 2000},
    {"price n=40 c=15 a=2", SNAPSHOT, "a", 2, 600},
    {"price n=100 c=3 a=0.02", SNAPSHOT, "a", 0.02, 1200, true},
    {"price n=100 c=3 a=50", SNAPSHOT, "a", 50, 1200, true},
    {"price n=200 c=10 a=3", SNAPSHOT, "a", 3, 600},
    {"price n=2000 c=10 a=1", SNAPSHOT, "a", 1, 200},
    {"price n=500 c=3 a=1", SNAPSHOT, "a", 1, 800},
    {"price n=25000 c=5 a=1", SNAPSHOT, "a", 1, 400},

    {"attachment n=50 m=2 exponent=1 a=1", ORDER, "exponent", 1, 800, true},
    {"attachment n=50 m=2 exponent=1 a=1", ORDER, "a", 1, 800, true},
    {"attachment n=200 m=2 exponent=0 a=1", ORDER, "exponent", 0, 400, true},
    {"attachment n=500 m=2 exponent=1.2 a=2", ORDER, "exponent", 1.2, 800},
    {"attachment n=500 m=2 exponent=1.2 a=2", ORDER, "a", 2, 800},
    {"attachment n=500 m=2 exponent=0.8 a=-1", ORDER, "a", -1, 800},
    {"attachment n=500 m=2 exponent=0.7 a=1 directed", ORDER, "exponent", 0.7, 800},
    {"attachment n=500 m=2 exponent=0.7 a=1 directed", ORDER, "a", 1, 800},

    {"attachment n=35000 m=1 exponent=0.7 a=1 directed", ORDER, "a", 1, 600},
    {"attachment n=35000 m=1 exponent=0.8 a=1", ORDER, "a", 1, 600},
    {"attachment n=12000 m=3 exponent=0.5 a=1", ORDER, "exponent", 0.5, 600},
    {"attachment n=12000 m=3 exponent=0.5 a=1", ORDER, "a", 1, 600},
    {"attachment n=1000 m=3 exponent=-6 a=2e-5", ORDER, "a", 2e-5, 800},

    {"newman-watts n=20 k=4 p=0.3", ORDER, "p", 0.3, 4000},
    {"newman-watts n=30 k=12 p=0.9", ORDER, "p", 0.9, 4000},
    {"newman-watts n=100 k=4 p=0.01", ORDER, "p", 0.01, 4000, true},
    {"newman-watts n=20 k=4 p=0.7", SNAPSHOT, "p", 0.7, 4000, true},
    {"newman-watts n=30 k=12 p=0.5", SNAPSHOT, "p", 0.5, 4000, true},
    {"newman-watts n=200 k=10 p=0.6", SNAPSHOT, "p", 0.6, 4000},
    {"newman-watts n=200 k=10 p=0.6 directed", SNAPSHOT, "p", 0.6, 4000},

    {"block sizes=8,8 probabilities=0.6,0.2,0.2,0.5", HALVES, "p[0,1]", 0.2, 4000},
    {"block sizes=8,8 probabilities=0.97,0.2,0.2,0.5", HALVES, "p[0,0]", 0.97, 4000, true},
    {"block sizes=50,50 probabilities=0.1,0.02,0.05,0.1 directed", HALVES, "p[1,0]", 0.05, 4000},

    {"chung-lu weights=" TEN("1,3,5"), SNAPSHOT, "weight", 1, 4000, true},
    {"chung-lu weights=" TEN("12,6,3,6,9,4,12,8"), SNAPSHOT, "weight", 12, 4000},
    {"chung-lu weights=150," SKEWED, SNAPSHOT, "weight", 150, 2000, true},
    {"chung-lu weights=300," SKEWED, SNAPSHOT, "weight", 300, 2000, true},
    {"chung-lu weights=600," SKEWED, SNAPSHOT, "weight", 600, 2000, true},
    {"chung-lu weights=1200," SKEWED, SNAPSHOT, "weight", 1200, 2000, true},
    {"chung-lu weights=4000," SKEWED, SNAPSHOT, "weight", 4000, 2000, true},
    {"chung-lu weights=40,600,600," SKEWED, SNAPSHOT, "weight", 40, 2000, true},
    {"chung-lu weights=3,600,600," SKEWED, SNAPSHOT, "weight", 3, 2000, true},
    {"chung-lu weights=400," TEN(TEN("1,1,2,2,2,2,3,3")), SNAPSHOT, "weight", 400, 2000, true},
    {"chung-lu weights=800," TEN(TEN("1,1,2,2,2,2,3,3")), SNAPSHOT, "weight", 800, 2000, true},
    {"chung-lu weights=250," TEN(TEN("1,1,1,1,1,1,1,1")), SNAPSHOT, "weight", 250, 2000, true},
    {"chung-lu weights=60," TEN("60,5,10,15,20,30"), SNAPSHOT, "weight", 60, 2000, true},
    {"chung-lu directed weights=600," SKEWED " in-weights=" SKEWED ",600", SNAPSHOT, "weight", 600,
     2000, true},
    {"beta weights=" TEN("0.1,0.3,0.6"), SNAPSHOT, "weight", 0.1, 4000, true},
    {"beta weights=" TEN("2,1,3"), SNAPSHOT, "weight", 2, 4000},
    {"beta weights=" TEN("0.6,0.3,0.2,0.5,1,0.4"), SNAPSHOT, "weight", 0.6, 4000},
    {"beta directed weights=" TEN("0.6,0.3,1,0.8"), SNAPSHOT, "in-weight", 0.6, 4000},

    {"price n=100 c=3 a=2", UNEVEN, "a", 2, 800},
    {"price n=1000 c=3 a=0.3", UNEVEN, "a", 0.3, 400},
    {"price n=1000 c=3 a=3", SLOW_START, "a", 3, 400},
    {"price n=1000 c=3 a=3", RISING, "a", 3, 400},
    {"price n=400 c=10 a=2", RISING, "a", 2, 400},

    {"geometric n=50 r=0.25", SNAPSHOT, "r", 0.25, 800, true},
    {"geometric n=300 r=0.1", SNAPSHOT, "r", 0.1, 400},
    {"geometric n=300 r=0.03", SNAPSHOT, "r", 0.03, 400, true},
    {"geometric n=300 r=0.2 dimension=3 torus", SNAPSHOT, "r", 0.2, 400},
    {"geometric n=300 r=0.02 dimension=1", SNAPSHOT, "r", 0.02, 400, true},
    {"geometric n=100 r=0.6 dimension=5", SNAPSHOT, "r", 0.6, 400, true},

    {"holme-kim n=60 m=2 p=0.5", SNAPSHOT, "p", 0.5, 600},
    {"holme-kim n=300 m=4 p=0.9", SNAPSHOT, "p", 0.9, 400},
    {"holme-kim n=300 m=3 p=0.02", SNAPSHOT, "p", 0.02, 400, true},

    {COLD_DISK, SNAPSHOT, "temperature", 0.1, 300, true},
    {WARM_DISK, SNAPSHOT, "temperature", 0.6, 300},
    {COLD_DISK, SNAPSHOT, "exponent", 3, 300},
    {WARM_DISK, SNAPSHOT, "exponent", 2.3, 300},
    {WARM_DISK, SNAPSHOT, "mean-degree", 6, 300},

    {"two-mode n1=10 n2=30 p=0.2", SNAPSHOT, "p", 0.2, 4000},
    {"two-mode-beta weights=" TEN("0.6,0.3,1.5") " second-weights=" TEN("0.4,0.8,0.2,1"), SNAPSHOT,
     "weight", 0.6, 4000},
};

/* Prints the case's row, and says whether it passed. */
static bool run_case(size_t index, double factor)
{
    static const char *const given[] = {"snapshot",
                                        "order",
                                        "times",
                                        "partition",
                                        "snapshot, uneven",
                                        "snapshot, rising",
                                        "snapshot, slow start"};
    coverage_case cell = cases[index];
    cell.graphs = (uint64_t)fmax(40, factor * (double)cell.graphs);
    RGM_OWNED(rgm_context) context = rgm_context_new(index);
    coverage found;
    if (measure_coverage(context, &cell, &found) != RGM_OK) {
        fprintf(stderr, "%s: %s\n", cell.spec, rgm_context_error(context));
        return false;
    }
    size_t case_count = RGM_COUNT_OF(cases);
    bool passed = coverage_p(&found) > 0.001 / (double)case_count &&
                  (cell.near_boundary || found.width <= GREATEST_WIDTH);
    char width[32] = "";
    if (!cell.near_boundary) {
        rgm_format(width, sizeof width, "%.2f", found.width);
    }
    bool cut = strlen(cell.spec) > 60;
    printf("| `%.*s%s`%s%s | %s | `%s` | %" PRIu64 " | %.3f | %s |%s\n", cut ? 44 : 60, cell.spec,
           cut ? "..." : "", cell.estimator ? " as " : "", cell.estimator ? cell.estimator : "",
           given[cell.given], cell.parameter, found.intervals,
           (double)found.covered / (double)found.intervals, width, passed ? "" : " FAILED");
    fflush(stdout);
    return passed;
}

int main(int argc, char **argv)
{
    double factor = 1;
    if (argc > 3 || (argc == 3 && !(rgm_parse_real(argv[2], strlen(argv[2]), &factor) &&
                                    factor > 0 && factor <= 1000))) {
        fprintf(stderr, "usage: coverage [WORDS [FACTOR]]\n");
        return 2;
    }
    printf("| Graphs from | Given | Parameter | Intervals | Coverage | Width |\n"
           "|---|---|---|--:|--:|--:|\n");
    bool passed = true;
    for (size_t i = 0; i < RGM_COUNT_OF(cases); i++) {
        if (argc < 2 || strstr(cases[i].spec, argv[1])) {
            passed &= run_case(i, factor);
        }
    }
    return passed ? 0 : 1;
}
