/* How long a run of a grouped chain should be, and whether it was long enough.
 *
 * No fixed graph of the class is at hand for a pilot run, and a run from the graph itself would
 * bias the sample. So the length is that for the degrees alone, times a factor for the trials that
 * are expected to fail among crowded groups. */
#include "rewire/chain/length.h"
#include "core/pace.h"
#include "graph/pair_set.h"
#include "numeric/sort.h"
#include "rewire/grouped/layout.h"

#include <math.h>

enum {
    /* A trial of the plain chain renews two edges, but here the two ends of one move apart. */
    ENDS_FACTOR = 2,
    MOST_CROWDING = 32,
    /* A small graph may need many excursions to leave a corner of its class. */
    FEWEST_TRIALS = 8192
};

/* The effective number of nodes in each group: one over the chance that two of its places, drawn at
 * random, hold the same node. */
static rgm_status count_nodes(rgm_context *context, const rgm_grouped_chain *chain, bool by_group,
                              uint64_t *keys, double *nodes)
{
    uint64_t places = 2 * chain->links;
    RGM_FOR_POLLED (context, place, places) {
        keys[place] = (by_group ? chain->groups[place] << 32 : 0) | chain->ends[place];
    }
    RGM_TRY(rgm_sort_integers(context, keys, keys + places, places));
    double size = 0;
    double squares = 0;
    double repeats = 0;
    RGM_FOR_POLLED (context, i, places) {
        repeats = i > 0 && keys[i] == keys[i - 1] ? repeats + 1 : 0;
        squares += 2 * repeats + 1;
        size++;
        if (i + 1 == places || keys[i + 1] >> 32 != keys[i] >> 32) {
            nodes[keys[i] >> 32] = size * size / squares;
            size = squares = 0;
        }
    }
    return RGM_OK;
}

/* The mean, over the links, of the density of those between the same two groups. */
static rgm_status density_of_blocks(rgm_context *context, const rgm_grouped_chain *chain,
                                    uint64_t *keys, const double *nodes, double *density)
{
    RGM_FOR_POLLED (context, link, chain->links) {
        const uint64_t *groups = chain->groups + 2 * link;
        keys[link] = rgm_pair_key((rgm_node)groups[0], (rgm_node)groups[1], false) - 1;
    }
    RGM_TRY(rgm_sort_integers(context, keys, keys + chain->links, chain->links));
    double size = 0;
    *density = 0;
    RGM_FOR_POLLED (context, i, chain->links) {
        size++;
        if (i + 1 == chain->links || keys[i + 1] != keys[i]) {
            double one = nodes[keys[i] >> 32];
            double pairs = keys[i] >> 32 == (uint32_t)keys[i] ? one * (one - 1) / 2
                                                              : one * nodes[(uint32_t)keys[i]];
            *density += size * (size / fmax(pairs, size)) / (double)chain->links;
            size = 0;
        }
    }
    return RGM_OK;
}

/* One over the share of trials that should succeed: those whose two new pairs are both free, or
 * both held by links of one other kind. */
static rgm_status find_crowding(rgm_context *context, const rgm_grouped_chain *chain,
                                double *crowding)
{
    RGM_POOL(pool);
    uint64_t *keys = rgm_pool_array(context, &pool, 4 * chain->links, sizeof *keys);
    double *nodes = rgm_pool_array(context, &pool, chain->group_count, sizeof *nodes);
    RGM_TRY(pool.status);
    RGM_TRY(count_nodes(context, chain, false, keys, nodes));
    double pairs = nodes[0] * (nodes[0] - 1) / (chain->directed ? 1 : 2);
    double taken = fmin((double)chain->links / pairs, 1);
    double kinds = (double)chain->type_count * (chain->mutual ? 3 * (double)chain->type_count : 1);
    double overall = (1 - taken) * (1 - taken) + taken * taken / kinds;
    double density;
    RGM_TRY(count_nodes(context, chain, true, keys, nodes));
    RGM_TRY(density_of_blocks(context, chain, keys, nodes, &density));
    *crowding = 1 / fmax(fmin(overall, (1 - density) * (1 - density)), 1.0 / MOST_CROWDING);
    return RGM_OK;
}

rgm_status rgm_grouped_default_trials(rgm_context *context, const rgm_grouped_chain *chain,
                                      uint64_t *trials)
{
    *trials = 1;
    if (rgm_grouped_is_alone(chain)) {
        return RGM_OK;
    }
    RGM_OWNED(rgm_chain) plain = NULL;
    double crowding;
    RGM_TRY(rgm_chain_new(context, chain->start, 0, &plain));
    RGM_TRY(rgm_chain_default_trials(context, plain, trials));
    RGM_TRY(find_crowding(context, chain, &crowding));
    double links = (double)chain->links;
    double crowded = rgm_length_for(crowding * links, links);
    double length = ENDS_FACTOR * fmax((double)*trials, crowded);
    *trials = (uint64_t)fmin(ceil(fmax(length, FEWEST_TRIALS)), 0x1p62);
    return RGM_OK;
}

bool rgm_grouped_mixed(const rgm_grouped_chain *chain, uint64_t trials, const rgm_mixing *mean,
                       uint64_t runs)
{
    return rgm_grouped_is_alone(chain) || rgm_tried_every_move(chain->links, trials) ||
           rgm_runs_levelled(chain->links, mean, runs);
}

void rgm_put_grouped_mixing(rgm_result *result, const rgm_grouped_chain *chain, uint64_t trials,
                            const rgm_mixing *mean, uint64_t runs)
{
    rgm_mixing in_edges = *mean;
    in_edges.lost *= (double)chain->start->edges / (double)rgm_max(chain->links, 1);
    rgm_put_run(result, chain->start->edges, trials, &in_edges,
                rgm_grouped_mixed(chain, trials, mean, runs), true);
    if (rgm_grouped_is_alone(chain)) {
        rgm_put_note(result, "No other graph has all that this null keeps.");
    }
}
