/* Under the two-mode beta model, a column joins two rows independently of the others, so their
 * shared count is Poisson-binomial. Its law is found exactly, once for each two degrees, by
 * convolving a binomial for each class of columns. Every term is positive, so the far tails keep
 * their digits. Counts above the greatest that was observed are lumped together. */
#include "core/pace.h"
#include "core/parallel.h"
#include "fit/weights/two_mode_chances.h"
#include "inference/projection/pairs.h"

enum {
    LANES = 4,         /* Pairs of classes that are convolved side by side. */
    MOST_TRIALS = 4096 /* Of one binomial. A larger class is taken in several. */
};

typedef double lanes __attribute__((vector_size(LANES * sizeof(double))));

/* The odds that stand for a probability of 1, so that no term is infinite. */
static const double GREATEST_ODDS = 1e17;
static const double LOG_GREATEST_ODDS = 40;
/* A binomial's terms start from 1 and are scaled afterwards, so their sum must not overflow. */
static const double LOG_GREATEST_SUM = 600;
static const double NEGLIGIBLE = 1e-14;

typedef struct {
    const rgm_pairs_of_mode *pairs;
    rgm_degree_classes classes[2];
    double *chances;         /* For each class of columns, those of the classes of rows. */
    uint64_t stride;         /* From one class of columns to the next. */
    uint64_t *first_verdict; /* With one more at the end. */
    rgm_pair_verdict *verdicts;
} convolution;

typedef struct {
    lanes *law; /* P(count = k) for k below `lump`, and then P(count >= lump). */
    uint64_t lump;
    lanes *terms, *tails; /* Of one binomial. */
} laws;

/* Fills the unscaled terms of a binomial and their upper tails, and returns the index of the last
 * term. It keeps every term up to `lump`, and beyond that those that are not negligible. */
RGM_INLINE uint64_t list_binomial(laws *self, const lanes *odds, uint64_t trials)
{
    lanes *terms = self->terms;
    terms[0] = (lanes){0} + 1;
    uint64_t last = 0;
    for (bool matters = true; last < trials && matters; last++) {
        terms[last + 1] = terms[last] * (*odds * ((double)(trials - last) / (double)(last + 1)));
        matters = last < self->lump;
        for (size_t lane = 0; lane < LANES && !matters; lane++) {
            matters = terms[last + 1][lane] > NEGLIGIBLE * terms[self->lump][lane];
        }
    }
    self->tails[last] = terms[last];
    for (uint64_t j = last; j > 0; j--) {
        self->tails[j - 1] = self->tails[j] + terms[j - 1];
    }
    return last;
}

RGM_KERNEL(void, add_columns, (self, odds, trials), laws *self, const lanes *odds, uint64_t trials)
{
    uint64_t last = list_binomial(self, odds, trials);
    lanes scale = 1 / self->tails[0];
    lanes *law = self->law;
    lanes lumped = {0};
    for (uint64_t j = 1; j <= rgm_min(last, self->lump); j++) {
        lumped += law[self->lump - j] * self->tails[j];
    }
    law[self->lump] += lumped * scale;
    for (uint64_t k = self->lump; k-- > 0;) {
        lanes sum = {0};
        for (uint64_t j = 0; j <= rgm_min(last, k); j++) {
            sum += law[k - j] * self->terms[j];
        }
        law[k] = sum * scale;
    }
}

/* Finds the laws of the shared count between the class `row` and each of LANES classes from `first`
 * on. */
static rgm_status find_laws(rgm_context *context, const convolution *all, uint64_t row,
                            uint64_t first, laws *self, lanes *expected)
{
    memset(self->law, 0, (self->lump + 1) * sizeof *self->law);
    self->law[0] += 1;
    uint64_t spent = 0;
    for (size_t column = 0; column < all->classes[1].count; column++) {
        const double *chances = all->chances + column * all->stride;
        uint64_t nodes = all->classes[1].classes[column].nodes;
        lanes both;
        memcpy(&both, chances + first, sizeof both);
        both *= chances[row];
        *expected += both * (double)nodes;
        lanes odds = both / (1 - both + 1 / GREATEST_ODDS);
        double largest = 1.0 / MOST_TRIALS;
        for (size_t lane = 0; lane < LANES; lane++) {
            largest = odds[lane] > largest ? odds[lane] : largest;
        }
        double growth = largest < LOG_GREATEST_ODDS ? largest : LOG_GREATEST_ODDS;
        uint64_t at_once = rgm_min((uint64_t)(LOG_GREATEST_SUM / growth), MOST_TRIALS);
        for (uint64_t done = 0; done < nodes; done += at_once) {
            uint64_t trials = rgm_min(at_once, nodes - done);
            add_columns[context->isa](self, &odds, trials);
            RGM_TRY(rgm_spend(context, &spent, self->lump * rgm_min(trials, self->lump)));
        }
    }
    return RGM_OK;
}

static void read_tails(const laws *self, size_t lane, double expected, rgm_pair_verdict *verdicts,
                       uint64_t count)
{
    double over = 0;
    for (uint64_t k = self->lump + 1; k-- > 0;) {
        over += self->law[k][lane];
        if (k < count) {
            verdicts[k].p_over = k > 0 ? fmin(over, 1) : 1;
        }
    }
    double under = 0;
    for (uint64_t k = 0; k < count; k++) {
        under += self->law[k][lane];
        verdicts[k].p_under = fmin(under, 1);
        verdicts[k].expected = expected;
    }
}

/* Tests the pairs of one class of rows with itself and each earlier class. The classes of high
 * degree cost the most, so they are the first tasks. */
static rgm_status judge_class(rgm_context *worker, void *shared, uint64_t task)
{
    const convolution *all = shared;
    uint64_t row = all->classes[0].count - 1 - task;
    RGM_POOL(pool);
    laws self = {.terms = rgm_pool_array(worker, &pool, MOST_TRIALS + 1, sizeof(lanes)),
                 .tails = rgm_pool_array(worker, &pool, MOST_TRIALS + 1, sizeof(lanes))};
    self.law =
        rgm_pool_array(worker, &pool, all->classes[0].classes[row].degree[0] + 2, sizeof(lanes));
    RGM_TRY(pool.status);
    for (uint64_t first = 0; first <= row; first += LANES) {
        const uint64_t *starts = all->first_verdict + rgm_class_pair(row, first);
        uint64_t used = rgm_min(LANES, row + 1 - first);
        self.lump = 1;
        for (size_t lane = 0; lane < used; lane++) {
            self.lump = rgm_max(self.lump, starts[lane + 1] - starts[lane]);
        }
        lanes expected = {0};
        RGM_TRY(find_laws(worker, all, row, first, &self, &expected));
        for (size_t lane = 0; lane < used; lane++) {
            read_tails(&self, lane, expected[lane], all->verdicts + starts[lane],
                       starts[lane + 1] - starts[lane]);
        }
    }
    return RGM_OK;
}

static rgm_status fit_chances(rgm_context *context, rgm_pool *pool, convolution *self)
{
    const rgm_pairs_of_mode *pairs = self->pairs;
    for (size_t side = 0; side < 2; side++) {
        RGM_TRY(rgm_group_by_degree(context, pairs->sizes[side], pairs->degrees[side],
                                    pairs->degrees[side], pool, &self->classes[side]));
    }
    rgm_two_mode_chances law;
    RGM_TRY(rgm_fit_two_mode_chances(context, self->classes, pool, &law));
    self->stride = self->classes[0].count + LANES;
    self->chances =
        rgm_pool_zeroed(context, pool, self->stride * self->classes[1].count, sizeof(double));
    RGM_TRY(pool->status);
    for (size_t column = 0; column < self->classes[1].count; column++) {
        RGM_TRY(rgm_poll(context));
        for (size_t row = 0; row < self->classes[0].count; row++) {
            self->chances[column * self->stride + row] = rgm_two_mode_chance(&law, row, column);
        }
    }
    return RGM_OK;
}

/* Gives each two classes a verdict for every count up to the greatest of their pairs'. */
static rgm_status place_verdicts(rgm_context *context, const uint32_t *class_of, rgm_pool *pool,
                                 convolution *self, uint64_t *count)
{
    const rgm_pairs_of_mode *pairs = self->pairs;
    uint64_t class_pairs = rgm_first_pair(self->classes[0].count + 1);
    uint64_t *starts = rgm_pool_zeroed(context, pool, class_pairs + 1, sizeof *starts);
    RGM_TRY(pool->status);
    for (uint64_t row = 0; row < pairs->sizes[0]; row++) {
        RGM_TRY(rgm_poll(context));
        const uint32_t *shared = pairs->shared + rgm_first_pair(row);
        for (uint64_t earlier = 0; earlier < row; earlier++) {
            uint64_t *needed = &starts[rgm_class_pair(class_of[row], class_of[earlier]) + 1];
            *needed = rgm_max(*needed, shared[earlier] + UINT64_C(1));
        }
    }
    RGM_FOR_POLLED (context, i, class_pairs) {
        starts[i + 1] += starts[i];
    }
    *count = starts[class_pairs];
    self->first_verdict = starts;
    self->verdicts = rgm_pool_zeroed(context, pool, *count, sizeof *self->verdicts);
    return pool->status;
}

rgm_status rgm_project_by_formula(rgm_context *context, const rgm_pairs_of_mode *pairs,
                                  rgm_pool *pool, rgm_pair_verdicts *all)
{
    convolution self = {pairs};
    RGM_TRY(fit_chances(context, pool, &self));
    uint32_t *class_of = rgm_pool_array(context, pool, pairs->sizes[0], sizeof *class_of);
    RGM_TRY(pool->status);
    RGM_TRY(rgm_find_degree_classes(context, &self.classes[0], pairs->sizes[0], pairs->degrees[0],
                                    pairs->degrees[0], class_of));
    uint64_t count;
    RGM_TRY(place_verdicts(context, class_of, pool, &self, &count));
    *all = (rgm_pair_verdicts){self.verdicts, count, class_of, self.first_verdict};
    for (uint64_t row = 0; row < pairs->sizes[0]; row++) {
        RGM_TRY(rgm_poll(context));
        for (uint64_t earlier = 0; earlier < row; earlier++) {
            rgm_verdict_on(pairs, all, row, earlier)->pairs++;
        }
    }
    uint64_t tasks = self.classes[0].count;
    double nanoseconds = 5.0 * (double)count * (double)self.classes[1].count;
    return rgm_parallel_for(context, "testing pairs", tasks,
                            rgm_worker_count(context, tasks, nanoseconds), judge_class, &self);
}
