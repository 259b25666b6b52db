/* A report's findings in plain words. A claim needs an adjusted p at the level or below. */
#include "report.h"

#include <math.h>
#include <string.h>

enum {
    MOST_MOTIFS_NAMED = 4
};

static const double SLIGHT_SHARE = 0.1;
static const double SLIGHT_CORRELATION = 0.05;

static double value(const analysis *part, const char *name)
{
    return rgm_result_real(part->result, NULL, name, 0);
}

static void add_shape(text *page, const report *self)
{
    double nodes = value(&self->stats, "nodes");
    double edges = value(&self->stats, "edges");
    double components = value(&self->stats, "components");
    add(page, "<li><b>The network has %s node%s and %s %s%s.</b>", pretty(nodes).digits,
        nodes == 1 ? "" : "s", pretty(edges).digits, self->directed ? "arc" : "edge",
        edges == 1 ? "" : "s");
    if (edges == 0) {
        add(page, " There is nothing to fit or test.</li>\n");
        return;
    }
    const uint8_t *modes = rgm_graph_modes(self->graph);
    double second = 0;
    for (uint64_t node = 0; modes && node < rgm_graph_node_count(self->graph); node++) {
        second += modes[node];
    }
    if (modes) {
        add(page, " It has two modes, of %s and %s nodes.", pretty(nodes - second).digits,
            pretty(second).digits);
    }
    if (components == 1) {
        add(page, " It is in one piece.");
    } else {
        add(page, " It is in %s pieces, and the largest has %s of the nodes.",
            pretty(components).digits, pretty(value(&self->stats, "largest_component")).digits);
    }
    add(page, " Two nodes that a path joins are %s%s step%s apart on average%s.</li>\n",
        value(&self->stats, "distances_estimated") != 0 ? "about " : "",
        pretty(value(&self->stats, "mean_distance")).digits,
        strcmp(pretty(value(&self->stats, "mean_distance")).digits, "1") == 0 ? "" : "s",
        self->directed ? ", with direction ignored" : "");
}

static void add_tail(text *page, const report *self, uint32_t direction)
{
    const analysis *part = &self->tails[direction];
    if (!part->result) {
        return;
    }
    const char *support = rgm_result_text(part->result, NULL, "support", 0);
    add(page, "<li><b>The %ss %s.</b> ", degree_noun(self->directed, direction),
        !strcmp(support, "none")           ? "do not follow a power law"
        : !strcmp(support, "inconclusive") ? "are too few or too alike to show a power law"
        : !strcmp(support, "cutoff")       ? "have a tail that fits a power law with a cut-off"
        : !strcmp(support, "good")         ? "have a tail that fits a power law"
                                   : "have a tail that other laws fit as well as a power law");
    if (isnan(value(part, "alpha"))) {
        add(page, "The tail has only %s distinct values, too few for an exponent.</li>\n",
            pretty(value(part, "distinct_values")).digits);
        return;
    }
    add(page,
        "The best plain power law has exponent %.2f, for the %s nodes from %s up (p = "
        "%.2g).</li>\n",
        value(part, "alpha"), pretty(value(part, "tail")).digits,
        pretty(value(part, "xmin")).digits, value(part, "p"));
}

/* 1 if the row is significantly above the null, -1 if below, and else 0. */
static int standing(const rgm_result *test, const char *table, size_t row)
{
    if (!(rgm_result_real(test, table, "p_adjusted", row) <= SIGNIFICANCE_LEVEL)) {
        return 0;
    }
    return rgm_result_real(test, table, "p_over", row) <
                   rgm_result_real(test, table, "p_under", row)
               ? 1
               : -1;
}

static double score(const rgm_result *test, const char *name, size_t row)
{
    return rgm_result_real(test, "statistics", name, row);
}

/* Ends a finding with its evidence: the observed value, the null's mean and the p-value. */
static void add_evidence(text *page, const rgm_result *test, size_t row)
{
    double mean = score(test, "mean", row);
    add(page, " %s", pretty(score(test, "observed", row)).digits);
    add(page, isnan(mean) ? ", tested against" : ", against a mean of %s in", pretty(mean).digits);
    TEXT(null);
    add_null_words(&null, test);
    add(page, " random graphs with ");
    add_html(page, string_of(&null));
    add(page, " (p = %s).</li>\n", pretty(score(test, "p_adjusted", row)).digits);
}

/* In a large graph a trifling difference is significant, so the words go by its size too. */
static const char *degree_of_difference(const rgm_result *test, size_t row)
{
    double ratio = score(test, "observed", row) / score(test, "mean", row);
    return fabs(ratio - 1) < SLIGHT_SHARE ? "slightly " : ratio >= 2 || ratio <= 0.5 ? "far " : "";
}

static void add_count(text *page, const rgm_result *test, size_t row, const char *things)
{
    int side = standing(test, "statistics", row);
    if (side == 0) {
        add(page, "<li><b>Its %s do not stand out from chance.</b> It has", things);
    } else {
        add(page, "<li><b>It has %s%s %s than chance gives.</b> It has",
            degree_of_difference(test, row), side > 0 ? "more" : "fewer", things);
    }
    add_evidence(page, test, row);
}

/* Says first what the network does, and then how much of that the null explains. */
static void add_assortativity(text *page, const rgm_result *test, size_t row)
{
    double observed = score(test, "observed", row);
    if (isnan(observed)) {
        return;
    }
    int side = standing(test, "statistics", row);
    bool slight = fabs(observed - score(test, "mean", row)) < SLIGHT_CORRELATION;
    if (fabs(observed) < SLIGHT_CORRELATION) {
        add(page, "<li><b>The degrees of joined nodes are all but unrelated");
        if (side != 0 && !slight) {
            add(page, ", though chance would make them %s alike", side > 0 ? "less" : "more");
        }
    } else {
        add(page, "<li><b>%s",
            observed > 0 ? "Nodes tend to join others of like degree"
                         : "Nodes of high degree tend to join nodes of low degree");
        if (side == 0) {
            add(page, ", though chance could explain that");
        } else {
            add(page, ", %s%s so than by chance", slight ? "slightly " : "",
                (side > 0) == (observed > 0) ? "more" : "less");
        }
    }
    add(page, ".</b> The assortativity is");
    add_evidence(page, test, row);
}

static void add_homophily(text *page, const rgm_result *test, size_t row)
{
    int side = standing(test, "statistics", row);
    add(page, "<li><b>Nodes of the same ");
    add_html(page, matched_attribute(test, row));
    if (side == 0) {
        add(page, " are not clearly joined more or less often than by chance.");
    } else {
        add(page, " are joined %s%s often than by chance.", degree_of_difference(test, row),
            side > 0 ? "more" : "less");
    }
    add(page, "</b> The number of such edges is");
    add_evidence(page, test, row);
}

/* For a test of one value, with a claim such as "It is" "more nested". */
static void add_claim(text *page, const rgm_result *test, const char *subject, const char *quality,
                      const char *name)
{
    int side = standing(test, "statistics", 0);
    if (isnan(score(test, "observed", 0))) {
        return;
    }
    if (side == 0) {
        add(page, "<li><b>%s not clearly more or less %s", subject, quality);
    } else {
        add(page, "<li><b>%s %s%s %s", subject, degree_of_difference(test, 0),
            side > 0 ? "more" : "less", quality);
    }
    add(page, " than by chance.</b> %s is", name);
    add_evidence(page, test, 0);
}

/* The row that stands out most on this side, or SIZE_MAX if none does. */
static size_t furthest_row(const rgm_result *test, int side)
{
    size_t best = SIZE_MAX;
    for (size_t row = 0; row < rgm_result_row_count(test, "statistics"); row++) {
        if (standing(test, "statistics", row) == side &&
            (best == SIZE_MAX || fabs(score(test, "z", row)) > fabs(score(test, "z", best)))) {
            best = row;
        }
    }
    return best;
}

static void add_rich_club(text *page, const rgm_result *test)
{
    size_t above = furthest_row(test, 1);
    size_t row = above != SIZE_MAX ? above : furthest_row(test, -1);
    if (row == SIZE_MAX) {
        add(page, "<li><b>It shows no rich club.</b> At no degree do the edges among the "
                  "best-connected nodes weigh clearly more or less than by chance.</li>\n");
        return;
    }
    add(page,
        "<li><b>%s: the edges among its best-connected nodes weigh %s%s than by chance.</b> "
        "For degrees above %zu the weighted coefficient is",
        row == above ? "It has a rich club" : "It has no rich club",
        degree_of_difference(test, row), row == above ? "more" : "less", row + 1);
    add_evidence(page, test, row);
}

static void add_themes(text *page, const report *self)
{
    const rgm_result *test = self->themes[HOMOPHILY].test.result;
    for (size_t row = 0; test && row < rgm_result_row_count(test, "statistics"); row++) {
        add_homophily(page, test, row);
    }
    test = self->themes[NESTEDNESS].test.result;
    if (test) {
        add_claim(page, test, "It is", "nested", "Its NODF");
    }
    test = self->themes[WEIGHTS].test.result;
    if (test && rgm_graph_modes(self->graph)) {
        add_claim(page, test, "Its weights are", "nested", "The weighted NODF");
    } else if (test) {
        add_claim(page, test, "Its weight is", "concentrated in triangles",
                  "Barrat's weighted clustering");
    }
    if (self->themes[RICH_CLUB].test.result) {
        add_rich_club(page, self->themes[RICH_CLUB].test.result);
    }
}

static size_t add_motif_list(text *list, const rgm_result *test, int wanted)
{
    size_t count = 0;
    for (size_t i = 0; i < rgm_result_shown_count(test, "motifs"); i++) {
        size_t row = rgm_result_shown_row(test, "motifs", i);
        if (standing(test, "motifs", row) == wanted && count++ < MOST_MOTIFS_NAMED) {
            add(list, count > 1 ? ", " : wanted > 0 ? " More common: " : " Rarer: ");
            add_motif_name(list, test, row);
        }
    }
    if (count > MOST_MOTIFS_NAMED) {
        add(list, " and %zu more", count - MOST_MOTIFS_NAMED);
    }
    add(list, count ? "." : "");
    return count;
}

static void add_motifs(text *page, const analysis *part)
{
    TEXT(lists);
    size_t count = add_motif_list(&lists, part->result, 1);
    count += add_motif_list(&lists, part->result, -1);
    add(page, "<li><b>%s of the %zu patterns of %.0f nodes %s out from chance.</b>",
        count ? pretty((double)count).digits : "None", rgm_result_row_count(part->result, "motifs"),
        value(part, "size"), count > 1 ? "stand" : "stands");
    add_html(page, string_of(&lists));
    add(page, "</li>\n");
}

static void add_models(text *page, const rgm_result *comparison)
{
    size_t tried = rgm_result_row_count(comparison, "models");
    TEXT(kept);
    for (size_t row = 0; row < tried; row++) {
        if (!rgm_result_integer(comparison, "models", "rejected", row)) {
            add(&kept, "%s", kept.size ? ", " : "");
            add_html(&kept, rgm_result_text(comparison, "models", "model", row));
        }
    }
    if (kept.size > 0) {
        add(page,
            "<li><b>Of %zu models tried, these could not be ruled out: %s.</b> That does not show "
            "that any of them made the network.</li>\n",
            tried, kept.bytes);
    } else if (tried > 0) {
        add(page,
            "<li><b>None of the %zu models tried fits.</b> Each misses some feature of the "
            "network, such as its clustering or its distances. The nearest is %s.</li>\n",
            tried, rgm_result_text(comparison, NULL, "nearest", 0));
    }
}

void add_findings(text *page, const report *self)
{
    add_shape(page, self);
    add_themes(page, self);
    if (self->test.result) {
        add_count(page, self->test.result, 0,
                  rgm_graph_modes(self->graph) ? "four-cycles" : "triangles");
        add_assortativity(page, self->test.result, rgm_graph_modes(self->graph) ? 1 : 2);
    }
    if (self->motifs.result) {
        add_motifs(page, &self->motifs);
    }
    add_tail(page, self, RGM_IN);
    add_tail(page, self, RGM_OUT);
    if (self->comparison.result) {
        add_models(page, self->comparison.result);
    }
}
