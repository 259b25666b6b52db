/* A counting sort on the leading bits of the weights, in three passes that threads share. */
#include "model/kernels/weight_classes.h"

#include "core/pace.h"
#include "core/parallel.h"
#include "core/text.h"
#include "numeric/logarithm.h"
#include "numeric/sort.h"

#define INFINITY_BITS UINT64_C(0x7ff0000000000000)

enum {
    FRACTION_BITS = 52,
    /* Finer classes leave fewer pairs in doubt, but their number counts squared. With 4 bits each
     * whole number up to 32 has a class of its own. */
    MOST_CLASS_BITS = 4,
    MOST_FINE_BINS = 512,
    MOST_BINS = 1 << 11, /* One for each finite exponent, and one for 0. */
    LEAST_CHUNK_NODES = 1 << 16,
    MOST_CHUNK_NODES = 1 << 21,
    WANTED_CHUNKS = 64,
    PASS_NANOSECONDS = 1 /* For each node. */
};

/* Weights that are not negative are in the order of their bits. */
typedef struct {
    uint64_t least_positive, most;
} extremes;

typedef struct {
    uint64_t least, most;
    double sum;
    rgm_node count;
    rgm_node next; /* Where the bin's next node from this chunk goes. */
} tally;

typedef struct {
    uint64_t n;
    uint64_t chunks;
    const double *given;
    double *weights;
    rgm_node *nodes;
    extremes *ranges; /* For each chunk. */
    tally *tallies;   /* For each chunk and bin. */
    uint64_t bins;    /* The last is for the weight 0. */
    uint64_t top;     /* The leading bits of the first bin. */
    int shift;
} sorter;

RGM_INLINE uint64_t bits_of(double weight)
{
    return (rgm_double_bits){.real = weight}.bits;
}

static double weight_of(uint64_t bits)
{
    return (rgm_double_bits){.bits = bits}.real;
}

RGM_INLINE uint64_t bin_of(const sorter *s, uint64_t bits)
{
    return bits ? s->top - (bits >> s->shift) : s->bins - 1;
}

static uint64_t chunk_start(const sorter *s, uint64_t chunk)
{
    return rgm_share_start(s->n, chunk, s->chunks);
}

RGM_KERNEL(extremes, copy_weights, (given, weights, count), const double *restrict given,
           double *restrict weights, size_t count)
{
    uint64_t below_least = UINT64_MAX - 1;
    uint64_t most = 0;
    for (size_t i = 0; i < count; i++) {
        weights[i] = given[i] + 0.0; /* Turns -0 into 0. */
        uint64_t bits = bits_of(weights[i]);
        below_least = bits - 1 < below_least ? bits - 1 : below_least;
        most = bits > most ? bits : most;
    }
    return (extremes){below_least + 1, most};
}

static rgm_status copy_chunk(rgm_context *worker, void *shared, uint64_t chunk)
{
    const sorter *s = shared;
    uint64_t first = chunk_start(s, chunk);
    s->ranges[chunk] = copy_weights[worker->isa](s->given + first, s->weights + first,
                                                 chunk_start(s, chunk + 1) - first);
    return RGM_OK;
}

static rgm_status tally_chunk(rgm_context *worker, void *shared, uint64_t chunk)
{
    (void)worker;
    const sorter s = *(const sorter *)shared;
    tally *tallies = s.tallies + chunk * s.bins;
    for (uint64_t bin = 0; bin < s.bins; bin++) {
        tallies[bin] = (tally){.least = UINT64_MAX};
    }
    uint64_t end = chunk_start(&s, chunk + 1);
    for (uint64_t node = chunk_start(&s, chunk); node < end; node++) {
        uint64_t bits = bits_of(s.weights[node]);
        tally *bin = &tallies[bin_of(&s, bits)];
        bin->count++;
        bin->sum += s.weights[node];
        if (__builtin_expect(bits < bin->least || bits > bin->most, 0)) {
            bin->least = rgm_min(bin->least, bits);
            bin->most = rgm_max(bin->most, bits);
        }
    }
    return RGM_OK;
}

static rgm_status place_chunk(rgm_context *worker, void *shared, uint64_t chunk)
{
    (void)worker;
    const sorter s = *(const sorter *)shared;
    /* A copy, since the next chunk's tallies lie right after the busiest of these. */
    rgm_node next[MOST_BINS];
    for (uint64_t bin = 0; bin < s.bins; bin++) {
        next[bin] = s.tallies[chunk * s.bins + bin].next;
    }
    uint64_t end = chunk_start(&s, chunk + 1);
    for (uint64_t node = chunk_start(&s, chunk); node < end; node++) {
        s.nodes[next[bin_of(&s, bits_of(s.weights[node]))]++] = (rgm_node)node;
    }
    return RGM_OK;
}

static rgm_status run_pass(rgm_context *context, sorter *s, rgm_task task)
{
    uint32_t workers = rgm_worker_count(context, s->chunks, (double)s->n * PASS_NANOSECONDS);
    return rgm_parallel_for(context, "sorting weights", s->chunks, workers, task, s);
}

static rgm_status refuse_weight(rgm_context *context, const char *name, const double *weights)
{
    uint64_t node = 0;
    while (bits_of(weights[node]) < INFINITY_BITS) {
        node++;
    }
    char text[RGM_REAL_TEXT_SIZE];
    return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                    "%s[%" PRIu64 "] is %s; it must be finite, and 0 or more", name, node,
                    rgm_format_real(text, weights[node]));
}

static rgm_status choose_bins(rgm_context *context, const char *name, sorter *s)
{
    extremes all = {UINT64_MAX, 0};
    for (uint64_t chunk = 0; chunk < s->chunks; chunk++) {
        all.least_positive = rgm_min(all.least_positive, s->ranges[chunk].least_positive);
        all.most = rgm_max(all.most, s->ranges[chunk].most);
    }
    if (all.most >= INFINITY_BITS) {
        return refuse_weight(context, name, s->weights);
    }
    uint64_t least = rgm_min(all.least_positive, all.most);
    /* Finer classes reject fewer candidates but make more tiles, so each further bit of a class
     * needs four times the nodes to pay. */
    int bits = (int)rgm_min((uint64_t)(63 - __builtin_clzll(s->n / 16 + 1)) / 2, MOST_CLASS_BITS);
    do {
        s->shift = FRACTION_BITS - bits;
        s->top = all.most >> s->shift;
        s->bins = s->top - (least >> s->shift) + 2;
    } while (s->bins > MOST_FINE_BINS && bits-- > 0);
    return RGM_OK;
}

/* Sums a bin over the chunks, and tells each where its nodes go. */
static rgm_weight_class gather_bin(const sorter *s, uint64_t bin, rgm_node first)
{
    tally all = {.least = UINT64_MAX};
    for (uint64_t chunk = 0; chunk < s->chunks; chunk++) {
        tally *part = &s->tallies[chunk * s->bins + bin];
        part->next = first + all.count;
        all.count += part->count;
        all.sum += part->sum;
        all.least = rgm_min(all.least, part->least);
        all.most = rgm_max(all.most, part->most);
    }
    return (rgm_weight_class){first, all.count, weight_of(all.least), weight_of(all.most), all.sum};
}

rgm_status rgm_classify_weights(rgm_context *context, rgm_pool *memory, const char *name,
                                uint64_t n, const double *weights, rgm_weight_classes *classes)
{
    RGM_POOL(scratch);
    sorter s = {.n = n, .given = weights};
    s.chunks = rgm_max(rgm_min(rgm_divide_up(n, LEAST_CHUNK_NODES), WANTED_CHUNKS),
                       rgm_divide_up(n, MOST_CHUNK_NODES));
    s.weights = rgm_pool_array(context, memory, n, sizeof *s.weights);
    s.nodes = rgm_pool_array(context, memory, n, sizeof *s.nodes);
    RGM_TRY(memory->status);
    s.ranges = rgm_pool_array(context, &scratch, s.chunks, sizeof *s.ranges);
    RGM_TRY(scratch.status);
    RGM_TRY(run_pass(context, &s, copy_chunk));
    RGM_TRY(choose_bins(context, name, &s));

    s.tallies = rgm_pool_array(context, &scratch, s.chunks * s.bins, sizeof *s.tallies);
    RGM_TRY(scratch.status);
    rgm_weight_class *found = rgm_pool_array(context, memory, s.bins, sizeof *found);
    RGM_TRY(memory->status);
    RGM_TRY(run_pass(context, &s, tally_chunk));
    *classes = (rgm_weight_classes){.weights = s.weights, .nodes = s.nodes, .classes = found};
    rgm_node placed = 0;
    for (uint64_t bin = 0; bin < s.bins; bin++) {
        rgm_weight_class next = gather_bin(&s, bin, placed);
        placed += next.count;
        if (next.most > 0) {
            found[classes->count++] = next;
            classes->sum += next.sum;
        }
    }
    return run_pass(context, &s, place_chunk);
}

rgm_status rgm_sort_heaviest(rgm_context *context, rgm_pool *pool,
                             const rgm_weight_classes *classes, size_t count, double **sorted)
{
    *sorted = rgm_pool_array(context, pool, count, sizeof **sorted);
    double *spare = rgm_pool_array(context, pool, count, sizeof *spare);
    RGM_TRY(pool->status);
    RGM_FOR_POLLED (context, i, count) {
        (*sorted)[i] = classes->weights[classes->nodes[i]];
    }
    return rgm_sort_reals(context, *sorted, spare, count);
}
