/* The page of a report. It has no script, and asks for no other file. */
#include "report.h"

#include "../null_options.h"

#include <inttypes.h>
#include <math.h>

enum {
    /* The layout of a larger picture would take most of the report's time. */
    MOST_EDGES_DRAWN = 4000,
    USUAL_SAMPLES = 999
};

static const char STYLE[] =
    "body{font:16px/1.5 system-ui,sans-serif;color:#222;background:#fff;max-width:64rem;"
    "margin:0 auto;padding:.5rem .75rem 3rem;overflow-wrap:anywhere}\n"
    "h1{font-size:1.6rem;line-height:1.2}\n"
    "h2{font-size:1.25rem;margin-top:2rem;border-bottom:1px solid #ccc}\n"
    "h3{font-size:1rem}li{margin:.4rem 0}ul{padding-left:1.2rem}\n"
    ".pair{display:grid;gap:1rem 2rem;align-items:start;"
    "grid-template-columns:repeat(auto-fit,minmax(min(100%,24rem),1fr))}\n"
    "figure{margin:0;max-width:36rem;break-inside:avoid}svg{width:100%;height:auto}\n"
    "figcaption,.note{font-size:.9rem;color:#555}.scroll{overflow-x:auto;margin:1rem 0}\n"
    "table{border-collapse:collapse;width:100%;font-size:.9rem;overflow-wrap:normal;"
    "font-variant-numeric:tabular-nums}\n"
    "th,td{padding:.25rem .4rem;border-bottom:1px solid #e6e6e6;text-align:right}\n"
    "tr>:first-child{text-align:left}th[scope=row]{font-weight:400}\n"
    "pre{background:#f4f4f4;padding:.6rem;white-space:pre-wrap;font-size:.85rem}\n"
    "@media(max-width:30rem){table{font-size:.8rem}th,td{padding:.25rem}}\n";

static const column STATISTICS[] = {{"nodes", "Nodes"},
                                    {"edges", "Edges"},
                                    {"directed", "Directed"},
                                    {"loops_dropped", "Loops dropped"},
                                    {"repeats_merged", "Repeats merged"},
                                    {"reciprocity", "Share of arcs returned"},
                                    {"mean_degree", "Mean degree"},
                                    {"max_degree", "Greatest degree"},
                                    {"isolated", "Isolated nodes"},
                                    {"components", "Components"},
                                    {"largest_component", "Nodes in the largest"},
                                    {"triangles", "Triangles"},
                                    {"transitivity", "Transitivity"},
                                    {"mean_clustering", "Mean clustering"},
                                    {"assortativity", "Degree assortativity"},
                                    {"mean_distance", "Mean distance of joined pairs"},
                                    {"diameter", "Diameter"},
                                    {0}};
static const column TAIL[] = {{"alpha", "Exponent"},
                              {"alpha_low", "95% interval, from"},
                              {"alpha_high", "95% interval, to"},
                              {"xmin", "Start of the tail"},
                              {"tail", "Nodes in the tail"},
                              {"p", "p (0.1 or less rejects the law)"},
                              {0}};
static const column SCORES[] = {{"name", "Name"}, {"observed", "Observed"}, {"mean", "Mean"},
                                {"z", "z"},       {"p_adjusted", "Adj. p"}, {0}};
static const column MODELS[] = {{"model", "Model"},
                                {"rejected", "Rejected"},
                                {"p", "p"},
                                {"worst_feature", "Furthest out"},
                                {0}};
static const column SKIPPED[] = {{"model", "Not tried"}, {"reason", "Why"}, {0}};

typedef struct {
    invocation *call;
    const report *found;
    text *body;
    text *limits; /* List items on what was sampled or left out. */
    int pictures;
} writer;

static void add_element(text *page, const char *start, const char *words, const char *end)
{
    add(page, "%s", start);
    add_html(page, words);
    add(page, "%s\n", end);
}

static void add_figure(writer *self, const picture *drawn)
{
    TEXT(prefix);
    add(&prefix, "p%d-", ++self->pictures);
    self->body->failed |= prefix.failed;
    add(self->body, "<figure>");
    add_tidy_svg(self->body, string_of(&drawn->image), string_of(&prefix),
                 string_of(&drawn->caption));
    add_element(self->body, "<figcaption>", string_of(&drawn->caption), "</figcaption></figure>");
}

static void add_notes(writer *self, const rgm_result *result)
{
    const char *said;
    for (size_t i = 0; (said = rgm_result_note(result, i)); i++) {
        add_element(self->body, "<p class=\"note\">", said, "</p>");
    }
}

/* Returns whether there is a result to show. */
static bool has_result(writer *self, const char *what, const analysis *part)
{
    if (!part->result) {
        add(self->limits, "<li>%s left out: ", what);
        add_element(self->limits, "", string_of(&part->reason), ".</li>");
    }
    return part->result != NULL;
}

/* The row whose z is greatest in size, or else the first. */
static size_t clearest_row(const rgm_result *test)
{
    size_t clearest = 0;
    double greatest = 0;
    for (size_t row = 0; row < rgm_result_row_count(test, "statistics"); row++) {
        double z = fabs(rgm_result_real(test, "statistics", "z", row));
        clearest = z > greatest ? row : clearest;
        greatest = fmax(greatest, z);
    }
    return clearest;
}

static int add_network(writer *self)
{
    PICTURE(drawn);
    bool sampled;
    const rgm_result *homophily = self->found->themes[HOMOPHILY].test.result;
    const char *colour = homophily ? matched_attribute(homophily, clearest_row(homophily)) : NULL;
    TRY(draw_network(self->call, self->found->graph,
                     (network_style){LAYOUT_AUTOMATIC, MOST_EDGES_DRAWN, colour}, &drawn,
                     &sampled));
    add(self->body, "<h2>The network</h2>\n<div class=\"pair\">");
    add_figure(self, &drawn);
    add(self->body, "<div>");
    const rgm_result *stats = self->found->stats.result;
    add_values(self->body, stats, STATISTICS);
    add_notes(self, self->found->reading);
    add_notes(self, stats);
    add(self->body, "</div></div>\n");
    if (sampled) {
        add(self->limits, "<li>The network's picture shows a sample of the nodes. The figures are "
                          "of the whole network.</li>\n");
    }
    if (rgm_result_integer(stats, NULL, "distances_estimated", 0)) {
        add(self->limits,
            "<li>The mean distance is estimated from %" PRIu64 " random nodes, and the diameter is "
            "a lower bound.</li>\n",
            rgm_result_integer(stats, NULL, "distance_sources", 0));
    }
    return 0;
}

static int add_degrees(writer *self, uint32_t direction)
{
    const analysis *part = &self->found->tails[direction];
    const char *noun = degree_noun(self->found->directed, direction);
    add(self->body, "<h2>The %ss</h2>\n<div class=\"pair\">", noun);
    for (int tail = 0; tail <= (part->result != NULL); tail++) {
        PICTURE(drawn);
        bool wide = rgm_result_real(self->found->stats.result, NULL, "max_degree", 0) >= 100;
        degree_style style = tail ? STYLE_TAIL : wide ? STYLE_LOG_HISTOGRAM : STYLE_HISTOGRAM;
        TRY(draw_degrees(self->call, self->found->graph, (degree_choices){style, direction},
                         &drawn));
        add_figure(self, &drawn);
    }
    if (self->found->has_tail[direction] && has_result(self, "A power law's fit is", part)) {
        add(self->body, "<div>");
        add_element(self->body, "<p>", rgm_result_text(part->result, NULL, "verdict", 0), "</p>");
        add_notes(self, part->result);
        add(self->body, "</div>");
        add_values(self->body, part->result, TAIL);
    }
    add(self->body, "</div>\n");
    return 0;
}

static int draw_theme(writer *self, size_t which, picture *drawn)
{
    const rgm_result *test = self->found->themes[which].test.result;
    if (which == NESTEDNESS) {
        return draw_matrix(self->call, self->found->graph, drawn);
    }
    return which == RICH_CLUB && is_curve(test)
               ? draw_curve(self->call, test, drawn)
               : draw_null(self->call, test, clearest_row(test), drawn);
}

static int add_theme(writer *self, size_t which)
{
    static const char *const words[THEME_COUNT][3] = {
        {"Homophily", "Homophily is",
         "Each row counts the edges whose ends have the same value of an attribute. A missing "
         "value matches none."},
        {"Nestedness", "Nestedness is",
         "NODF is 100 if each node's partners are among those of every node of its mode that has "
         "more, and 0 if no two nodes overlap in that way."},
        {"The weights", "The test of the weights is",
         "The random graphs have the same edges, so this is a test of where the heavy ones lie."},
        {"The rich club", "The rich club is",
         "The coefficient at k is the weight among the nodes of degree above k, over that of as "
         "many of the network's heaviest edges."}};
    const theme *chosen = &self->found->themes[which];
    const rgm_result *test = chosen->test.result;
    if (chosen->formula.size == 0 || !has_result(self, words[which][1], &chosen->test)) {
        return 0;
    }
    add(self->body, "<h2>%s</h2>\n<div class=\"pair\">", words[which][0]);
    if (rgm_result_real(test, "statistics", "samples", 0) > 0 &&
        !isnan(rgm_result_real(test, "statistics", "observed", 0))) {
        PICTURE(drawn);
        TRY(draw_theme(self, which, &drawn));
        add_figure(self, &drawn);
    }
    add(self->body, "<div><p>%s ", words[which][2]);
    add_element(self->body, "The null model is <code>", rgm_result_text(test, NULL, "null", 0),
                "</code>.</p>");
    if (which != RICH_CLUB) {
        add_table(self->body, test, "statistics", SCORES);
    }
    add_notes(self, test);
    add(self->body, "</div></div>\n");
    return 0;
}

static int add_test(writer *self)
{
    const analysis *part = &self->found->test;
    if (!has_result(self, "The tests against chance are", part)) {
        return 0;
    }
    PICTURE(drawn);
    TRY(draw_null(self->call, part->result, 0, &drawn));
    add(self->body, "<h2>Against chance</h2>\n<div class=\"pair\">");
    add_figure(self, &drawn);
    add_element(self->body, "<div><p>The null model is <code>",
                rgm_result_text(part->result, NULL, "null", 0),
                "</code>. Another null may give another answer. An adjusted p is two-sided, and "
                "allows for testing all the rows at once.</p>");
    add_table(self->body, part->result, "statistics", SCORES);
    add_notes(self, part->result);
    add(self->body, "</div></div>\n");
    if (self->found->samples < USUAL_SAMPLES) {
        add(self->limits,
            "<li>The tests against chance drew %" PRIu64 " random graphs, so no p is below %s. "
            "<code>--samples</code> draws more.</li>\n",
            self->found->samples, pretty(1 / ((double)self->found->samples + 1)).digits);
    }
    return 0;
}

static int add_motifs(writer *self)
{
    const analysis *part = &self->found->motifs;
    if (!has_result(self, "The motifs are", part)) {
        return 0;
    }
    PICTURE(drawn);
    TRY(draw_profile(self->call, part->result, &drawn));
    add(self->body, "<h2>Motifs</h2>\n<div class=\"pair\">");
    add_figure(self, &drawn);
    add(self->body, "<div>");
    add_table(self->body, part->result, "motifs", SCORES);
    add_notes(self, part->result);
    add(self->body, "</div></div>\n");
    return 0;
}

static int add_models(writer *self)
{
    const analysis *part = &self->found->comparison;
    if (!has_result(self, "The comparison of models is", part)) {
        return 0;
    }
    add(self->body,
        "<h2>Models</h2>\n<p>Each model was fitted, and then simulated %" PRIu64 " times. ",
        rgm_result_integer(part->result, NULL, "samples", 0));
    add_element(self->body, "", rgm_result_text(part->result, NULL, "verdict", 0), "</p>");
    if (rgm_result_text(part->result, NULL, "nearest", 0)) {
        PICTURE(drawn);
        TRY(draw_nearest(self->call, part->result, &drawn));
        add_figure(self, &drawn);
    }
    add_table(self->body, part->result, "models", MODELS);
    add_notes(self, part->result);
    if (rgm_result_row_count(part->result, "skipped") > 0) {
        add(self->body, "<details><summary>Models that do not apply</summary>");
        add_table(self->body, part->result, "skipped", SKIPPED);
        add(self->body, "</details>\n");
    }
    return 0;
}

static void add_reproduction(writer *self)
{
    const report *found = self->found;
    TEXT(line);
    add_command(&line, self->call, "report", found->path);
    add_options(&line, self->call, null_options);
    add_options(&line, self->call, report_options);
    self->body->failed |= line.failed;
    add(self->body,
        "<h2>To reproduce it</h2>\n<p>rgm %s made this page with seed %" PRIu64 ":</p>\n",
        rgm_version(), self->call->seed);
    add_element(self->body, "<pre id=\"command\">", string_of(&line), "</pre>");
    add(self->body, "<p>These print the same figures in full:</p>\n<pre id=\"parts\">");
    const analysis *parts[] = {&found->stats,
                               &found->themes[HOMOPHILY].test,
                               &found->themes[NESTEDNESS].test,
                               &found->themes[WEIGHTS].test,
                               &found->themes[RICH_CLUB].test,
                               &found->tails[RGM_IN],
                               &found->tails[RGM_OUT],
                               &found->test,
                               &found->motifs,
                               &found->comparison};
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
        self->body->failed |= parts[i]->command.failed || parts[i]->reason.failed;
        if (parts[i]->result) {
            add_element(self->body, "", string_of(&parts[i]->command), "");
        }
    }
    add(self->body, "</pre>\n");
}

int write_page(invocation *call, const report *self, text *page)
{
    TEXT(body);
    TEXT(limits);
    writer parts = {call, self, &body, &limits};
    TRY(add_network(&parts));
    for (size_t which = 0; which < THEME_COUNT; which++) {
        TRY(add_theme(&parts, which));
    }
    if (self->untested.size > 0) {
        add_element(&limits, "<li>There are too many attributes, so homophily was not tested for ",
                    self->untested.bytes, ".</li>");
    }
    limits.failed |= self->untested.failed;
    TRY(add_test(&parts));
    TRY(add_motifs(&parts));
    if (self->directed) {
        TRY(add_degrees(&parts, RGM_IN));
    }
    TRY(add_degrees(&parts, RGM_OUT));
    TRY(add_models(&parts));
    add_reproduction(&parts);

    add(page, "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
              "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
              "<meta http-equiv=\"Content-Security-Policy\" "
              "content=\"default-src 'none'; style-src 'unsafe-inline'\">\n");
    add_element(page, "<title>", short_file_name(self->path), ": a network report</title>");
    add(page, "<style>\n%s</style>\n</head>\n<body>\n", STYLE);
    add_element(page, "<h1>", short_file_name(self->path), "</h1>");
    add(page, "<h2>Findings</h2>\n<ul id=\"findings\">\n");
    add_findings(page, self);
    add(page, "</ul>\n");
    if (limits.size > 0 || limits.failed) {
        add(page, "<h3>Sampled or left out</h3>\n<ul id=\"limits\">\n");
        add_text(page, &limits);
        add(page, "</ul>\n");
    }
    add_text(page, &body);
    add(page, "</body>\n</html>\n");
    return 0;
}
