#include "term/partner_counts.h"

#include "core/pace.h"
#include "graph/adjacency.h"

enum {
    TYPE_COUNT = RGM_RECIPROCATED_TWO_PATH + 1,
    /* A row this many times longer than the other is searched instead of being read. */
    SEARCH_RATIO = 16
};

static rgm_status find_mutual_rows(rgm_survey *survey, uint64_t variant, const void **found)
{
    (void)variant;
    rgm_context *context = survey->context;
    const rgm_adjacency *out;
    RGM_TRY(rgm_graph_simple(context, survey->graph, RGM_OUT, &out));
    rgm_adjacency *rows = rgm_pool_zeroed(context, &survey->memory, 1, sizeof *rows);
    uint64_t *offsets = rgm_pool_zeroed(context, &survey->memory, out->n + 1, sizeof *offsets);
    rgm_node *kept = rgm_pool_array(context, &survey->memory, out->offsets[out->n], sizeof *kept);
    RGM_TRY(survey->memory.status);
    uint64_t count = 0;
    uint64_t spent = 0;
    for (uint64_t node = 0; node < out->n; node++) {
        for (uint64_t i = out->offsets[node]; i < out->offsets[node + 1]; i++) {
            kept[count] = out->neighbors[i];
            count += rgm_row_has(out, out->neighbors[i], (rgm_node)node);
        }
        offsets[node + 1] = count;
        RGM_TRY(rgm_spend(context, &spent, 1 + rgm_degree(out, node)));
    }
    *rows = (rgm_adjacency){.n = out->n, .offsets = offsets, .neighbors = kept};
    *found = rows;
    return RGM_OK;
}

static rgm_status find_rows(rgm_survey *survey, rgm_partner_type type, rgm_side side,
                            const rgm_adjacency **rows)
{
    if (type == RGM_RECIPROCATED_TWO_PATH) {
        return rgm_share_work(survey, find_mutual_rows, 0, (void *)rows);
    }
    return rgm_graph_simple(survey->context, survey->graph, side == RGM_SIDE_OUT ? RGM_OUT : RGM_IN,
                            rows);
}

/* `marks` holds i + 1 at each node of the row `first` of i. */
static uint64_t partners_of_tie(const rgm_adjacency *first, const rgm_adjacency *second,
                                const uint32_t *marks, uint64_t i, uint64_t j)
{
    uint64_t partners = 0;
    if (rgm_degree(second, j) > SEARCH_RATIO * rgm_degree(first, i)) {
        for (uint64_t k = first->offsets[i]; k < first->offsets[i + 1]; k++) {
            partners += rgm_row_has(second, j, first->neighbors[k]);
        }
        return partners;
    }
    for (uint64_t k = second->offsets[j]; k < second->offsets[j + 1]; k++) {
        partners += marks[second->neighbors[k]] == i + 1;
    }
    return partners;
}

static rgm_status count_ties(rgm_survey *survey, rgm_partner_type type, double *counts)
{
    const rgm_adjacency *ties;
    const rgm_adjacency *first;
    const rgm_adjacency *second;
    RGM_TRY(rgm_graph_simple(survey->context, survey->graph, RGM_OUT, &ties));
    RGM_TRY(find_rows(survey, type, rgm_partner_side(type, 0), &first));
    RGM_TRY(find_rows(survey, type, rgm_partner_side(type, 1), &second));
    RGM_POOL(pool);
    uint32_t *marks = rgm_pool_zeroed(survey->context, &pool, ties->n, sizeof *marks);
    RGM_TRY(pool.status);
    uint64_t spent = 0;
    for (uint64_t i = 0; i < ties->n; i++) {
        for (uint64_t k = first->offsets[i]; k < first->offsets[i + 1]; k++) {
            marks[first->neighbors[k]] = (uint32_t)(i + 1);
        }
        for (uint64_t tie = ties->offsets[i]; tie < ties->offsets[i + 1]; tie++) {
            rgm_node j = ties->neighbors[tie];
            if (survey->graph->directed || i < j) {
                counts[partners_of_tie(first, second, marks, i, j)]++;
                RGM_TRY(rgm_spend(survey->context, &spent, rgm_degree(second, j)));
            }
        }
        RGM_TRY(rgm_spend(survey->context, &spent, 1));
    }
    return RGM_OK;
}

typedef struct {
    const rgm_adjacency *first; /* From a node to its partners. */
    const rgm_adjacency *back;  /* From a partner to the far ends of its two-paths. */
    uint32_t *paths;            /* To each node. All 0 between two starts. */
    rgm_node *reached;
    uint64_t spent;
} two_paths;

/* The partner of `i` that has nearly all of its two-paths, or else RGM_NO_NEIGHBOR. */
static rgm_node dominant_partner(const two_paths *walk, uint64_t i)
{
    rgm_node hub = RGM_NO_NEIGHBOR;
    uint64_t most = 0;
    uint64_t all = 0;
    for (uint64_t leg = walk->first->offsets[i]; leg < walk->first->offsets[i + 1]; leg++) {
        uint64_t degree = rgm_degree(walk->back, walk->first->neighbors[leg]);
        hub = degree > most ? walk->first->neighbors[leg] : hub;
        most = rgm_max(most, degree);
        all += degree;
    }
    return most > SEARCH_RATIO * (all - most + 1) ? hub : RGM_NO_NEIGHBOR;
}

/* Counts the ordered pairs from `i` that have a partner. A dominant partner's row is searched by
 * bisection and not scanned, so that a star takes linear time. A node that is reached only through
 * that row has one partner. */
static rgm_status count_from(rgm_context *context, two_paths *walk, uint64_t i, double *counts)
{
    const rgm_adjacency *back = walk->back;
    rgm_node hub = dominant_partner(walk, i);
    size_t count = 0;
    for (uint64_t leg = walk->first->offsets[i]; leg < walk->first->offsets[i + 1]; leg++) {
        rgm_node k = walk->first->neighbors[leg];
        uint64_t length = k == hub ? 0 : rgm_degree(back, k);
        const rgm_node *row = rgm_row(back, k);
        for (uint64_t next = 0; next < length; next++) {
            walk->reached[count] = row[next];
            count += walk->paths[row[next]]++ == 0;
        }
        RGM_TRY(rgm_spend(context, &walk->spent, length));
    }
    bool has_hub = hub != RGM_NO_NEIGHBOR;
    uint64_t only_by_hub =
        has_hub ? rgm_degree(back, hub) - rgm_row_has(back, hub, (rgm_node)i) : 0;
    for (size_t place = 0; place < count; place++) {
        rgm_node j = walk->reached[place];
        bool by_hub = has_hub && j != i && rgm_row_has(back, hub, j);
        counts[walk->paths[j] + by_hub] += j != i;
        only_by_hub -= by_hub;
        walk->paths[j] = 0;
    }
    counts[1] += (double)only_by_hub;
    return rgm_spend(context, &walk->spent, 1);
}

/* Follows the two-paths from each node. The pairs that none reaches are counted by subtraction. */
static rgm_status count_pairs(rgm_survey *survey, rgm_pair_scope scope, rgm_partner_type type,
                              double *counts)
{
    const rgm_graph *graph = survey->graph;
    two_paths walk = {0};
    RGM_TRY(find_rows(survey, type, rgm_partner_side(type, 0), &walk.first));
    RGM_TRY(find_rows(survey, type, rgm_other_side(rgm_partner_side(type, 1)), &walk.back));
    RGM_POOL(pool);
    walk.paths = rgm_pool_zeroed(survey->context, &pool, graph->n, sizeof *walk.paths);
    walk.reached = rgm_pool_array(survey->context, &pool, graph->n + 1, sizeof *walk.reached);
    RGM_TRY(pool.status);
    const uint8_t *modes = survey->modes;
    uint64_t nodes = 0;
    for (uint64_t i = 0; i < graph->n; i++) {
        if (scope == RGM_ALL_PAIRS || (modes && modes[i] == scope - RGM_FIRST_MODE_PAIRS)) {
            nodes++;
            RGM_TRY(count_from(survey->context, &walk, i, counts));
        }
    }
    uint64_t partnered = 0;
    RGM_FOR_POLLED (survey->context, k, graph->n + 1) {
        counts[k] /= graph->directed ? 1 : 2;
        partnered += (uint64_t)counts[k];
    }
    counts[0] = (double)(rgm_pair_count(nodes, graph->directed ? RGM_DIRECTED : 0) - partnered);
    return RGM_OK;
}

static rgm_status count(rgm_survey *survey, uint64_t variant, const void **found)
{
    rgm_pair_scope scope = (rgm_pair_scope)(variant / TYPE_COUNT);
    rgm_partner_type type = (rgm_partner_type)(variant % TYPE_COUNT);
    uint64_t length = survey->graph->n + 1;
    double *counts = rgm_pool_zeroed(survey->context, &survey->memory, length, sizeof *counts);
    RGM_TRY(survey->memory.status);
    *found = counts;
    if (scope != RGM_UNTIED_PAIRS) {
        return scope == RGM_TIED_PAIRS ? count_ties(survey, type, counts)
                                       : count_pairs(survey, scope, type, counts);
    }
    const double *all;
    const double *tied;
    RGM_TRY(rgm_count_partners(survey, RGM_ALL_PAIRS, type, &all));
    RGM_TRY(rgm_count_partners(survey, RGM_TIED_PAIRS, type, &tied));
    RGM_FOR_POLLED (survey->context, k, length) {
        counts[k] = all[k] - tied[k];
    }
    return RGM_OK;
}

rgm_status rgm_count_partners(rgm_survey *survey, rgm_pair_scope scope, rgm_partner_type type,
                              const double **counts)
{
    return rgm_share_work(survey, count, (uint64_t)scope * TYPE_COUNT + type, (void *)counts);
}
