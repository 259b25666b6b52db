#include "rewire/constraints/hub_pairs.h"

#include "core/pace.h"

#include <math.h>

enum {
    /* Searching a shorter row costs less than keeping the counts. */
    LEAST_HUB_DEGREE = 48,
    /* These keep the memory, and the time of a change, within a few times those of the edges. */
    MOST_HUBS = 1024,
    HUBS_PER_MEAN_DEGREE = 256,
    HUBS_PER_WORD = 64 / RGM_LINK_BITS
};

static rgm_status count_hubs(rgm_context *context, const rgm_degrees *degrees, rgm_hub_pairs *hubs)
{
    hubs->count = 0;
    RGM_FOR_POLLED (context, node, degrees->n) {
        hubs->numbers[node] = (uint16_t)hubs->count;
        hubs->count += rgm_total_degree(degrees, node) >= hubs->least_degree;
    }
    return RGM_OK;
}

static uint64_t pair_count(const rgm_hub_pairs *hubs)
{
    return rgm_pair_count(hubs->count, 0);
}

rgm_status rgm_hub_pairs_new(rgm_context *context, rgm_pool *pool, const rgm_degrees *degrees,
                             rgm_hub_pairs *hubs)
{
    *hubs = (rgm_hub_pairs){.n = degrees->n, .least_degree = LEAST_HUB_DEGREE};
    hubs->numbers = rgm_pool_array(context, pool, degrees->n, sizeof *hubs->numbers);
    RGM_TRY(pool->status);
    double edges = (double)degrees->edges;
    double most = fmin(2 * sqrt(edges), HUBS_PER_MEAN_DEGREE * 2 * edges / (double)degrees->n);
    RGM_TRY(count_hubs(context, degrees, hubs));
    while (hubs->count > fmin(most, MOST_HUBS)) {
        hubs->least_degree += hubs->least_degree / 8;
        RGM_TRY(count_hubs(context, degrees, hubs));
    }
    if (hubs->count < 2) {
        *hubs = (rgm_hub_pairs){.least_degree = UINT64_MAX};
        return RGM_OK;
    }
    hubs->words = rgm_divide_up(hubs->count, HUBS_PER_WORD);
    hubs->links = rgm_pool_array(context, pool, hubs->n * hubs->words, sizeof *hubs->links);
    hubs->pairs = rgm_pool_array(context, pool, pair_count(hubs), sizeof *hubs->pairs);
    return pool->status;
}

static unsigned link_from(const rgm_hub_pairs *hubs, rgm_node hub, rgm_node node)
{
    uint64_t number = hubs->numbers[hub];
    uint64_t word = hubs->links[node * hubs->words + number / HUBS_PER_WORD];
    return word >> RGM_LINK_BITS * (number % HUBS_PER_WORD) & RGM_LINK_MUTUAL;
}

/* The counts at index 0, which means no link, are never used, so they may wrap around. */
void rgm_hub_pairs_relink(const rgm_hub_pairs *hubs, rgm_node hub, rgm_node node, unsigned link)
{
    uint64_t number = hubs->numbers[hub];
    uint64_t *links = hubs->links + node * hubs->words;
    unsigned place = RGM_LINK_BITS * (unsigned)(number % HUBS_PER_WORD);
    unsigned before = link_from(hubs, hub, node);
    links[number / HUBS_PER_WORD] ^= (uint64_t)before << place;
    for (uint64_t word = 0; word < hubs->words; word++) {
        for (uint64_t rest = links[word]; rest;) {
            unsigned slot = (unsigned)__builtin_ctzll(rest) / RGM_LINK_BITS;
            uint64_t other = word * HUBS_PER_WORD + slot;
            uint64_t others_link = rest >> RGM_LINK_BITS * slot & RGM_LINK_MUTUAL;
            rest ^= others_link << RGM_LINK_BITS * slot;
            if (number < other) {
                rgm_hub_pair(hubs, number, other)->count[before][others_link]--;
                rgm_hub_pair(hubs, number, other)->count[link][others_link]++;
            } else {
                rgm_hub_pair(hubs, other, number)->count[others_link][before]--;
                rgm_hub_pair(hubs, other, number)->count[others_link][link]++;
            }
        }
    }
    links[number / HUBS_PER_WORD] ^= (uint64_t)link << place;
}

rgm_status rgm_hub_pairs_fill(rgm_context *context, const rgm_hub_pairs *hubs,
                              const rgm_degrees *degrees, const rgm_node *ends)
{
    if (hubs->count == 0) {
        return RGM_OK;
    }
    RGM_TRY(rgm_zero_polled(context, hubs->links, hubs->n * hubs->words * sizeof *hubs->links));
    RGM_TRY(rgm_zero_polled(context, hubs->pairs, pair_count(hubs) * sizeof *hubs->pairs));
    uint64_t spent = 0;
    for (uint64_t end = 0; end < 2 * degrees->edges; end++) {
        RGM_TRY(rgm_spend(context, &spent, hubs->words));
        if (rgm_total_degree(degrees, ends[end]) >= hubs->least_degree) {
            unsigned arc = !degrees->directed ? RGM_LINK_MUTUAL
                           : end % 2          ? RGM_LINK_IN
                                              : RGM_LINK_OUT;
            rgm_hub_pairs_relink(hubs, ends[end], ends[end ^ 1],
                                 arc | link_from(hubs, ends[end], ends[end ^ 1]));
        }
    }
    return RGM_OK;
}
