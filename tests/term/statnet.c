/* Every term has the names and the values that R's ergm gives it, on twelve networks. */
#include "support.h"

#include <stdio.h>
#include <string.h>

static rgm_graph *read_table(const char *name, const char *table)
{
    char file[200];
    char nodes[4096];
    rgm_format(file, sizeof file, "ergm/%s.nodes.csv", name);
    rgm_format(nodes, sizeof nodes, "%s", shared_data(file));
    bool directed = strstr("samplike faux.dixon.high ecoli1", name);
    rgm_input_options options = {
        sizeof options, directed ? RGM_INPUT_DIRECTED : RGM_INPUT_UNDIRECTED, .nodes = nodes,
        .two_mode_by = strcmp(name, "davis") == 0 ? "mode" : NULL};
    rgm_format(file, sizeof file, "ergm/%s.%s.csv", name, table);
    rgm_graph *graph;
    OK(rgm_graph_read(context, shared_data(file), &options, &graph, NULL));
    return graph;
}

static rgm_graph *read_network(const char *name)
{
    return read_table(name, "edges");
}

/* statnet counts an edge that was not observed as absent. */
static rgm_graph *read_observed_mesa(void)
{
    RGM_OWNED(rgm_graph) whole = read_network("faux.mesa.high");
    RGM_OWNED(rgm_graph) missing = read_table("faux.mesa.high", "missing");
    uint64_t kept[203];
    uint64_t count = 0;
    REQUIRE(whole->edges == RGM_COUNT_OF(kept));
    for (uint64_t edge = 0; edge < whole->edges; edge++) {
        const rgm_node *ends = whole->ends + 2 * edge;
        bool seen = true;
        for (uint64_t end = 0; end < 2 * missing->edges; end++) {
            seen &= missing->ends[end] != ends[0] || missing->ends[end ^ 1] != ends[1];
        }
        kept[count] = edge;
        count += seen;
    }
    rgm_graph *observed;
    OK(rgm_graph_edge_subgraph(context, whole, kept, count, &observed));
    return observed;
}

/* The network and the term of the rows that are being read. */
typedef struct {
    char network[80];
    char term[200];
    rgm_graph *graph;
    rgm_result *result;
    size_t row;
} cursor;

static void end_term(cursor *self)
{
    ck_assert_msg(self->row == rgm_result_row_count(self->result, "statistics"),
                  "%s has more values on %s", self->term, self->network);
    rgm_result_free(RGM_TAKE(self->result));
    self->row = 0;
}

static void check_row(cursor *self, char *line)
{
    const char *network = strsep(&line, "\t");
    const char *term = strsep(&line, "\t");
    const char *name = strsep(&line, "\t");
    double value = strtod(line, NULL);
    bool is_new_network = strcmp(network, self->network) != 0;
    if (is_new_network || strcmp(term, self->term) != 0) {
        end_term(self);
        if (is_new_network) {
            rgm_graph_free(self->graph);
            self->graph = strchr(network, '+') ? read_observed_mesa() : read_network(network);
        }
        rgm_format(self->network, sizeof self->network, "%s", network);
        rgm_format(self->term, sizeof self->term, "%s", term);
        OK(rgm_stats_formula(context, self->graph, term, &self->result));
    }
    const char *our_name = rgm_result_text(self->result, "statistics", "name", self->row);
    double ours = rgm_result_real(self->result, "statistics", "value", self->row++);
    if (!our_name || strcmp(our_name, name) != 0 || !(fabs(ours - value) <= 1e-11 * fabs(value))) {
        ck_abort_msg("%s on %s gives %s = %.17g, and not %s = %.17g", term, network,
                     our_name ? our_name : "nothing", ours, name, value);
    }
}

TEST(every_row_of_statnets_table_matches)
{
    if (!shared_data("ergm/statistics.tsv")) {
        return;
    }
    RGM_OWNED(rgm_graph) business = read_network("flobusiness");
    OK(rgm_define_graph(context, "flobusiness", business));
    FILE *table = fopen(shared_data("ergm/statistics.tsv"), "r");
    REQUIRE(table);
    cursor self = {0};
    char line[1000];
    size_t rows = 0;
    REQUIRE(fgets(line, sizeof line, table));
    for (; fgets(line, sizeof line, table); rows++) {
        check_row(&self, line);
    }
    end_term(&self);
    rgm_graph_free(self.graph);
    ck_assert_int_eq(fclose(table), 0);
    ck_assert_uint_ge(rows, 2400);
}

/* From ergm 4.12.0, to six digits: arguments that the table lacks. */
static const char *const more_rows[][3] = {
    {"samplike", "threetrail",
     "threetrail.RRR=2103 threetrail.RRL=2326 threetrail.LRR=1749 threetrail.LRL=1897"},
    {"samplike", "mutual(same='group', diff=TRUE, levels=-1) + asymmetric('group')",
     "mutual.same.group.Outcasts=4 mutual.same.group.Turks=11 asymmetric.group=17"},
    {"samplike", "ctriad('group', diff=TRUE) + triangle('group') + transitiveties('group')",
     "ctriple.group.Loyal=8 ctriple.group.Outcasts=4 ctriple.group.Turks=22 triangle.group=155 "
     "transitiveties.group=55"},
    {"samplike", "istar(2, 'group') + idegree(1:2, by='group', homophily=TRUE)",
     "istar2.group=100 ideg1.homophily.group=1 ideg2.homophily.group=5"},
    {"samplike", "odegrange(2, by='group') + triadcensus(c('030T', '300'))",
     "odeg2+.groupLoyal=7 odeg2+.groupOutcasts=4 odeg2+.groupTurks=7 triadcensus.030T=5 "
     "triadcensus.300=8"},
    {"samplike", "nodemix('group', levels=1:2) + sender(nodes=c(3, 1))",
     "mix.group.Outcasts.Loyal=1 mix.group.Loyal.Outcasts=2 mix.group.Outcasts.Outcasts=10 "
     "sender3=5 sender1=6"},
    {"faux.dixon.high", "diff(grade, dir='head-tail') + diff(grade, sign.action='abs')",
     "diff.head-tail.grade=60 diff.abs.grade=644"},
    {"faux.dixon.high", "diff(grade, 0, sign.action=posonly) + diff(grade, 3, sign.action=negonly)",
     "diff0.posonly.t-h.grade=198 diff3.negonly.t-h.grade=-1870"},
    {"faux.dixon.high", "absdiffcat(grade, levels=2:3) + nodemain(grade)",
     "absdiff.grade.2=113 absdiff.grade.3=41 nodecov.grade=22186"},
    {"lazega", "degrange(c(1, 3), c(3, Inf), by=Office, levels=1:2) + altkstar(0.5, fixed=TRUE)",
     "deg1to3.Office1=4 deg3+.Office1=16 deg1to3.Office2=1 deg3+.Office2=12 altkstar.0.5=104"},
    {"lazega", "kstar(1:2, Office, levels=1:2) + triangle(Office, diff=TRUE)",
     "kstar1.Office=170 kstar2.Office=502 triangle.Office.1=48 triangle.Office.2=34 "
     "triangle.Office.3=0"},
    {"lazega", "nodefactor(c(Gender, Practice))",
     "nodefactor.Gender.Practice.1.2=114 nodefactor.Gender.Practice.2.1=3 "
     "nodefactor.Gender.Practice.2.2=15"},
    {"lazega", "nodefactor(Office):nodefactor(Office, levels=1:2)",
     "nodefactor.Office.2:nodefactor.Office.1=19 nodefactor.Office.3:nodefactor.Office.1=9 "
     "nodefactor.Office.2:nodefactor.Office.2=157 nodefactor.Office.3:nodefactor.Office.2=2"},
    {"davis", "diff(test_value) + b2sociality(nodes=1:2) + nodemix(mode, levels2=TRUE) + cycle(6)",
     "diff.t-h.test_value=18.25 b2sociality19=3 b2sociality20=3 mix.mode.1.2=89 cycle6=4683"},
    {"davis", "gwb1degree(0.5, fixed=TRUE, attr=test_group, levels=3) + b2degree(3, test_group)",
     "gwb1deg0.5.test_group.c=9.45425 b2deg3.test_group.a=0 b2deg3.test_group.b=2 "
     "b2deg3.test_group.c=2"}};

TEST_EACH(other_arguments_match_statnet, RGM_COUNT_OF(more_rows))
{
    if (shared_data("ergm/statistics.tsv")) {
        RGM_OWNED(rgm_graph) graph = read_network(more_rows[_i][0]);
        const char *values = values_of(graph, more_rows[_i][1]);
        ck_assert_str_eq(values, more_rows[_i][2]);
    }
}

/* Friends in this school are of one grade far more often than their degrees explain. */
TEST(a_table_of_nodes_serves_a_test_of_homophily)
{
    if (!shared_data("ergm/index.csv")) {
        return;
    }
    RGM_OWNED(rgm_graph) graph = read_network("faux.mesa.high");
    RGM_OWNED(rgm_result) result = NULL;
    OK(rgm_test_statistics(context, graph, "nodematch(\"Grade\")", NULL, &result));
    ck_assert_uint_eq(graph->n, 205);
    ck_assert_double_eq_tol(rgm_result_real(result, "statistics", "z", 0), 22, 3);
}
