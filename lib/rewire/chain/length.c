/* How long a run should be, and whether it was long enough.
 *
 * A rule that looked at the graph in hand would bias the sample. So the default length comes from a
 * pilot run on a fixed stream from the fixed realisation of the degrees, times a factor that
 * depends only on what the chain keeps. */
#include "rewire/chain/length.h"

#include "rewire/chain/walker.h"

#include <math.h>

enum {
    FEWEST_TRIALS_PER_LINK = 10,
    /* The pilot gives up after this many trials, or this many for each link if that is more. */
    PILOT_TRIALS = 1 << 22,
    PILOT_TRIALS_PER_LINK = 64,
    USUAL_PILOT_TRIALS_PER_LINK = 8, /* What its progress is reported against. */
    /* In a small graph the lost edges are too few to show a plateau, and extra moves cost little.
     */
    FEWEST_PILOT_MOVES = 128,
    /* Under a constraint a small graph may need many excursions to leave a corner of its class. */
    FEWEST_CONSTRAINED_TRIALS = 4096,
    SMALL_GRAPH_FACTOR = 4,
    FEWEST_TRIALS_FOR_RARE_TRIADS = 1000, /* For each link. */
    PLAIN_TRIAL_NANOSECONDS = 5,
    CONTRACTED_TRIAL_NANOSECONDS = 400,
    MOST_FACTOR_FOR_MODES = 256
};

/* A run is ln(edges that can differ) + this many relaxation times long, so that all but about e^-10
 * of runs have renewed every one of those edges. */
static const double SPARE_RELAXATIONS = 10;

/* The lost edges have levelled off when the second half of a run adds less than this share. For
 * a single exponential, that is after 8 relaxation times, and after 9. */
static const double PILOT_GROWTH = 0.025;
static const double MIXED_GROWTH = 0.01;
static const double RELAXATIONS_TO_LEVEL = 8;

static const double MOST_STUCK_SHARE = 0.02;

static bool has_levelled(uint64_t edges, const rgm_mixing *mean, double growth,
                         double standard_errors)
{
    double kept = (double)edges - mean->lost_halfway;
    double sd = sqrt(4 * fmin(mean->lost, kept) + 1);
    /* Each move renews two edges, so this asks for three renewals of each. */
    return mean->accepted >= 1.5 * mean->lost + 1 &&
           mean->lost - mean->lost_halfway <= growth * mean->lost + standard_errors * sd;
}

double rgm_length_for(double relaxation, double edges)
{
    /* The logarithm is in whole bits, so that no platform's rounding changes a seeded result. */
    double log_edges = M_LN2 * (64 - __builtin_clzll((uint64_t)edges + 1));
    return relaxation * (log_edges + SPARE_RELAXATIONS);
}

/* Doubles a run until the edges that it has lost level off. */
static rgm_status run_pilot(rgm_context *context, const rgm_chain *chain, double *trials)
{
    uint64_t links = rgm_moving_links(chain);
    uint64_t budget = rgm_max(PILOT_TRIALS, PILOT_TRIALS_PER_LINK * links);
    RGM_OWNED(rgm_walker) walker = NULL;
    RGM_TRY(rgm_walker_new(context, chain, &walker));
    RGM_TRY(rgm_walker_restart(context, walker, (rgm_key){0}));
    rgm_mixing seen = {0};
    bool levelled = false;
    for (uint64_t last = 2 * links; !levelled && walker->trials < budget; last *= 2) {
        RGM_TRY(rgm_walker_advance(context, walker, last, "choosing the length",
                                   rgm_max(last, USUAL_PILOT_TRIALS_PER_LINK * links)));
        seen.lost_halfway = seen.lost;
        seen.accepted = (double)walker->accepted;
        RGM_TRY(rgm_walker_lost(context, walker, &seen.lost));
        levelled = seen.accepted >= FEWEST_PILOT_MOVES &&
                   has_levelled(chain->degrees.edges - chain->fixed, &seen, PILOT_GROWTH, 0);
    }
    double relaxation = (double)walker->trials / RELAXATIONS_TO_LEVEL;
    if (levelled) {
        relaxation = fmax(relaxation, (double)walker->trials * seen.lost / (2 * seen.accepted));
    }
    *trials = fmax(rgm_length_for(relaxation, seen.lost), FEWEST_TRIALS_PER_LINK * (double)links);
    return RGM_OK;
}

/* Triangles on mutual pairs fall into classes with few members, and one leaves its pair only by a
 * move that makes another of its class elsewhere. That takes hundreds of trials an edge, long after
 * the number of lost edges has levelled off. */
static bool has_rare_triads(const rgm_chain *chain)
{
    return chain->flags & RGM_KEEP_TRIADS && chain->arcs > 0 && chain->pairs > 0;
}

/* How many times slower than the pilot a constrained chain is taken to be. */
static double constraint_factor(const rgm_chain *chain)
{
    double n = (double)chain->n;
    double edges = (double)chain->degrees.edges;
    double factor = 1;
    if (chain->form == RGM_FORM_ARCS_BOTH_WAYS) {
        /* An arc swaps only with those that go its way, and half of all the pairs of nodes are
         * within a mode. */
        uint64_t from_second = 0;
        for (uint64_t node = 0; node < chain->n; node++) {
            from_second += chain->nodes->modes[node] * chain->degrees.out[node];
        }
        factor = 2 * edges / fmin((double)from_second, edges - (double)from_second);
        factor = fmin(factor, MOST_FACTOR_FOR_MODES);
    }
    if (chain->flags & RGM_KEEP_MUTUAL) {
        /* A new arc needs a pair with no arc either way. Where there is none, cycles still turn. */
        double pairs = n * (n - 1) / 2;
        double slower = (1 - edges / (2 * pairs)) / fmax(1 - (edges - chain->pairs) / pairs, 1 / n);
        factor *= 1.25 * fmin(slower * slower, 4 * n);
    }
    if (chain->flags & RGM_KEEP_TRIADS) {
        factor *= has_rare_triads(chain) ? 96 : 16;
    }
    if (chain->flags & RGM_KEEP_CONNECTED) {
        /* Half of the swaps cut a tree, and all of them a directed path. */
        bool tree_like = 2 * edges < 3 * n;
        factor *= tree_like ? (chain->degrees.directed ? 16 : 3) : 1.5;
    }
    /* The pilot's least number of moves has already stretched the run of a small graph. */
    return rgm_moving_links(chain) <= RGM_FEW_LINKS ? fmin(factor, SMALL_GRAPH_FACTOR) : factor;
}

rgm_status rgm_chain_default_trials(rgm_context *context, const rgm_chain *chain, uint64_t *trials)
{
    *trials = 1;
    if (rgm_chain_is_alone(chain) || rgm_chain_is_exact(chain)) {
        return RGM_OK;
    }
    RGM_OWNED(rgm_chain) pilot = NULL;
    uint32_t loops = chain->form == RGM_FORM_LOOPS ? RGM_LOOPS : 0;
    if (!chain->is_of_degrees) {
        RGM_TRY(rgm_chain_of_degrees(context, &chain->degrees, chain->flags | loops, &pilot));
    }
    if (pilot && chain->trades.rows > 0) {
        RGM_TRY(rgm_plan_trades(context, pilot));
    }
    double length = 1;
    if (!pilot || rgm_moving_links(pilot) > 0) {
        RGM_TRY(run_pilot(context, pilot ? pilot : chain, &length));
    }
    if (chain->flags & ~(uint32_t)RGM_DIRECTED || chain->form >= RGM_FORM_ARCS_BOTH_WAYS) {
        length = fmax(length * constraint_factor(chain), FEWEST_CONSTRAINED_TRIALS);
    }
    *trials = (uint64_t)fmin(ceil(length), 0x1p62);
    return RGM_OK;
}

double rgm_chain_trial_nanoseconds(const rgm_chain *chain)
{
    double checks = chain->flags & RGM_KEEP_TRIADS ? 40 : 0;
    if (chain->contracts) {
        checks += CONTRACTED_TRIAL_NANOSECONDS;
    } else if (chain->flags & RGM_KEEP_CONNECTED) {
        checks += chain->windows.length > 0 ? 2.0 * chain->windows.islets.ends
                                            : 5 * sqrt((double)chain->edges);
    }
    if (rgm_chain_is_exact(chain)) {
        checks = 30 * (double)chain->edges; /* Its one trial is the whole draw. */
    }
    return PLAIN_TRIAL_NANOSECONDS + checks;
}

double rgm_chain_pilot_share(const rgm_chain *chain)
{
    double checks = rgm_chain_trial_nanoseconds(chain) / PLAIN_TRIAL_NANOSECONDS;
    return rgm_moving_links(chain) == 0 ? 0 : 0.4 / (constraint_factor(chain) * sqrt(checks));
}

bool rgm_tried_every_move(uint64_t links, uint64_t trials)
{
    return links <= RGM_FEW_LINKS && trials >= RGM_FEW_LINKS * links * links;
}

bool rgm_runs_levelled(uint64_t edges, const rgm_mixing *mean, uint64_t runs)
{
    return has_levelled(edges, mean, MIXED_GROWTH, 4 / sqrt((double)runs));
}

bool rgm_chain_mixed(const rgm_chain *chain, uint64_t trials, const rgm_mixing *mean, uint64_t runs)
{
    uint64_t links = rgm_moving_links(chain);
    if (rgm_tried_every_move(links, trials) || rgm_chain_is_exact(chain)) {
        return true;
    }
    if (has_rare_triads(chain) && trials / links < FEWEST_TRIALS_FOR_RARE_TRIADS) {
        return false;
    }
    return rgm_runs_levelled(chain->degrees.edges - chain->fixed, mean, runs) &&
           mean->stuck <= MOST_STUCK_SHARE * (double)links;
}

void rgm_put_run(rgm_result *result, uint64_t edges, uint64_t trials, const rgm_mixing *mean,
                 bool mixed, bool is_constrained)
{
    double per_edge = edges > 0 ? (double)trials / (double)edges : NAN;
    double overlap = edges > 0 ? 1 - mean->lost / (double)edges : 1;
    rgm_put_integer(result, NULL, "trials", trials);
    rgm_put_real(result, NULL, "trials_per_edge", per_edge);
    rgm_put_real(result, NULL, "acceptance_rate", mean->accepted / (double)trials);
    rgm_put_real(result, NULL, "overlap", overlap);
    rgm_put_boolean(result, NULL, "mixed", mixed);
    if (!mixed) {
        rgm_put_note(result,
                     "The chain did not mix: after %.3g trials an edge it had not forgotten the "
                     "graph that it began with, and still had %.3g%% of its edges. Give it more "
                     "trials%s.",
                     per_edge, 100 * overlap, is_constrained ? ", or keep less" : "");
    }
}

void rgm_put_mixing(rgm_result *result, const rgm_chain *chain, uint64_t trials,
                    const rgm_mixing *mean, uint64_t runs)
{
    rgm_put_run(result, chain->edges, trials, mean, rgm_chain_mixed(chain, trials, mean, runs),
                chain->flags & ~(uint32_t)RGM_DIRECTED);
    if (rgm_chain_is_alone(chain)) {
        rgm_put_note(result, "No other %sgraph has these degrees.",
                     chain->nodes->modes              ? "two-mode "
                     : chain->graph_flags & RGM_LOOPS ? ""
                                                      : "simple ");
    }
}
