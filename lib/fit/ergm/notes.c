#include "core/advice.h"
#include "fit/ergm/report.h"

#include <string.h>

/* The Monte Carlo error that the last round aims at is well below this, in standard errors. */
static const double NOTABLE_ERROR = 0.06;

/* Lists the names of the coefficients with this standing, and returns whether there are any. For
 * RGM_AT_BOUND it lists only those whose value is `side`. */
static bool list_names(const rgm_ergm_fit *fit, rgm_standing standing, double side, char *names)
{
    names[0] = '\0';
    for (size_t k = 0; k < fit->problem.count; k++) {
        if (fit->estimate.standings[k] == standing &&
            (standing != RGM_AT_BOUND || fit->estimate.values[k] == side)) {
            rgm_append_to_list(names, RGM_MESSAGE_SIZE / 2, fit->problem.coefficients[k].name);
        }
    }
    return names[0];
}

static void note_standings(rgm_result *result, const rgm_ergm_fit *fit)
{
    char names[RGM_MESSAGE_SIZE / 2];
    for (int sign = -1; sign <= 1; sign += 2) {
        if (list_names(fit, RGM_AT_BOUND, sign * (double)INFINITY, names)) {
            rgm_put_note(result,
                         "These statistics are as %s as they can be, so their coefficients are %s "
                         "infinity, and the rest are fitted to the graphs that keep them so: %s.",
                         sign < 0 ? "small" : "large", sign < 0 ? "minus" : "plus", names);
        }
    }
    if (list_names(fit, RGM_AT_BOUND, 0, names)) {
        rgm_put_note(result, "The likelihood is greatest at the least decay, 0, for %s.", names);
    }
    if (list_names(fit, RGM_UNBOUNDED, 0, names)) {
        rgm_put_note(
            result,
            "A combination of these statistics is at its bound, so the likelihood grows "
            "without end as their coefficients move together: %s. The rest are fitted at "
            "that limit. Merge the rare levels, choose another baseline, or leave one out.",
            names);
    }
    if (list_names(fit, RGM_CONSTANT, 0, names)) {
        rgm_put_note(result,
                     "These statistics are the same in every graph%s, so the data say nothing of "
                     "their coefficients: %s.",
                     rgm_is_constrained(&fit->problem.space->constraints)
                         ? " that meets the constraints"
                         : "",
                     names);
    }
}

static const char *remedy(const rgm_term *term, const rgm_ergm_space *space)
{
    const char *name = term->type->name;
    if (strncmp(name, "gw", 2) == 0 || strncmp(name, "dgw", 3) == 0) {
        return strstr(name, "degree")
                   ? "Try a smaller fixed decay, add terms for the nodes' attributes, or leave it "
                     "out"
                   : "Try a smaller fixed decay, add terms for the degrees or for the nodes' "
                     "attributes, or leave it out";
    }
    if (term->closes_triangles || strstr(name, "tri") || strstr(name, "cycle")) {
        return space->modes ? "Write gwb1dsp(0.25, fixed=TRUE) or gwb2dsp in its place"
                            : "Write gwesp(0.25, fixed=TRUE) in its place";
    }
    if (strcmp(name, "altkstar") == 0) {
        return "Try a smaller lambda, add gwesp or terms for the nodes' attributes, or leave it "
               "out";
    }
    if (!strstr(name, "star") && !strstr(name, "path") && !strstr(name, "trail")) {
        return "Try a geometrically weighted term in its place, or leave it out";
    }
    if (space->directed) {
        return name[0] == 'i' ? "Write gwidegree(0.5, fixed=TRUE) in its place"
                              : "Write gwodegree(0.5, fixed=TRUE) or gwidegree in its place";
    }
    if (space->modes) {
        return strncmp(name, "b2", 2) == 0 ? "Write gwb2degree(0.5, fixed=TRUE) in its place"
                                           : "Write gwb1degree(0.5, fixed=TRUE) in its place";
    }
    return "Write gwdegree(0.5, fixed=TRUE) in its place";
}

static const char *describe_other_graphs(const rgm_ergm_fit *fit, char text[RGM_ADVICE_SIZE])
{
    double ties = fit->search.other_ties;
    if (isinf(ties)) {
        return "graphs that grow to many times as many ties";
    }
    if (isnan(ties)) {
        return "graphs on either side of the data, and hardly any like it";
    }
    rgm_format(text, RGM_ADVICE_SIZE, "graphs of about %.0f ties", ties);
    return text;
}

static void note_failure(rgm_context *context, rgm_result *result, const rgm_ergm_fit *fit)
{
    const rgm_monte_carlo *search = &fit->search;
    bool blames = search->blamed < fit->problem.count;
    const rgm_term *term = blames ? fit->problem.coefficients[search->blamed].term : NULL;
    char blame[RGM_MESSAGE_SIZE / 2] = "";
    if (term) {
        rgm_format(blame, sizeof blame, " The term to blame is %.200s. %s.", term->text,
                   remedy(term, fit->problem.space));
    }
    char graphs[RGM_ADVICE_SIZE];
    if (search->outcome == RGM_DECAY_DRIFTS && term) {
        rgm_put_note(result,
                     "The fit did not converge, since the data do not settle the decay of %.200s. "
                     "Hold it, as in %s(0.5, fixed=TRUE), and compare a few decays by their AIC.",
                     term->text, term->type->name);
    } else if (search->outcome == RGM_MIXES_SLOWLY) {
        rgm_put_note(result,
                     "The fit did not converge in %" PRIu64
                     " rounds and %.3g proposals: its chains "
                     "mix too slowly, as those of a model that is close to degenerate do.%s To "
                     "work longer instead, give %s.",
                     search->rounds, rgm_simulated_proposals(&fit->simulation), blame,
                     RGM_OPTION(context, "samples", "5000"));
    } else {
        rgm_put_note(result,
                     "The model is degenerate for this graph, so there is no estimate: %s, it "
                     "favours %s, where the data's ties number %.0f.%s",
                     search->outcome == RGM_RUNS_AWAY ? "before its statistics reach the data's"
                                                      : "where its statistics match the data's",
                     describe_other_graphs(fit, graphs), fit->problem.ties, blame);
    }
}

static void note_simulation(rgm_context *context, rgm_result *result, const rgm_ergm_fit *fit)
{
    const rgm_monte_carlo *search = &fit->search;
    const rgm_ergm_estimate *estimate = &fit->estimate;
    double worst = 0;
    for (size_t k = 0; k < fit->problem.count; k++) {
        if (estimate->standings[k] == RGM_ESTIMATED) {
            worst = fmax(worst, estimate->mc_errors[k] /
                                    sqrt(estimate->covariance[k * (estimate->size + 1)]));
        }
    }
    if (worst > NOTABLE_ERROR && search->effective_size == 0) {
        rgm_put_note(result,
                     "To save time, the Monte Carlo error was left at up to %.2f standard errors. "
                     "For a smaller one, give %s.",
                     worst, RGM_OPTION(context, "samples", "1000"));
    }
    char graphs[RGM_ADVICE_SIZE];
    if (search->has_barrier) {
        rgm_put_note(
            result,
            "No chain can pass through the graphs that an infinite coefficient of %.200s "
            "rules out, so the estimates are conditional on the graphs that chains can reach "
            "from the data. To avoid that, leave out the values that do not occur.",
            fit->problem.coefficients[search->blamed].term->text);
    } else if ((search->empty_stays || search->dense_stays) &&
               search->blamed < fit->problem.count) {
        rgm_put_note(
            result,
            "The model has a second mode: a chain from %s graph stayed with %s, because of "
            "%.200s. Those were not found to outweigh the graphs like the data, which the "
            "estimates describe.",
            search->dense_stays ? "a dense" : "the empty", describe_other_graphs(fit, graphs),
            fit->problem.coefficients[search->blamed].term->text);
    }
}

void rgm_put_ergm_notes(rgm_context *context, const rgm_fitting *fitting, const rgm_ergm_fit *fit)
{
    rgm_result *result = fitting->result;
    bool constrained = rgm_is_constrained(&fit->problem.space->constraints);
    note_standings(result, fit);
    if (fit->method == RGM_PSEUDO_LIKELIHOOD) {
        rgm_put_note(
            result,
            "These are pseudo-likelihood estimates, which treat the ties as independent%s. "
            "Their standard errors, intervals and p-values cannot be trusted, and are often "
            "far too small.",
            constrained ? " and ignore the constraints" : "");
    }
    if (fit->search.outcome != RGM_CONVERGED) {
        note_failure(context, result, fit);
    } else if (fit->method == RGM_SIMULATED_LIKELIHOOD) {
        note_simulation(context, result, fit);
        if (!fitting->quick && isnan(fit->estimate.log_likelihood)) {
            rgm_put_note(result, "There is no log-likelihood, since the graphs ran away on the "
                                 "path to it.");
        } else if (!fitting->quick && constrained) {
            rgm_put_note(result,
                         "Under constraints the log-likelihood, AIC and BIC are relative to "
                         "those of the model whose coefficients are all 0.");
        }
    }
}
