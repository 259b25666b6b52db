/* What rgm report finds out about a graph, and the parts of its page. */
#ifndef RGM_TOOLS_PLOT_REPORT_H
#define RGM_TOOLS_PLOT_REPORT_H

#include "picture.h"

typedef struct {
    rgm_result *result; /* NULL if it was left out. */
    text reason;        /* Why it was. */
    text command;       /* That prints the same figures in full. */
} analysis;

typedef struct {
    const char *path;
    const rgm_graph *graph;
    const rgm_result *reading; /* Its notes say what the reader assumed. */
    bool directed;
    uint64_t samples; /* Of each null test. */
    analysis stats;
    analysis tails[2]; /* By rgm_direction. An undirected graph has the first alone. */
    analysis test;
    analysis motifs;
    analysis comparison;
} report;

/* analysis.c */
int analyse(invocation *call, report *self);
void report_free(report *self);
void add_command(text *self, const invocation *call, const char *name, const char *path);
void add_options(text *self, const invocation *call, const tool_option *group); /* Those given. */

/* findings.c. Adds list items in plain words. */
void add_findings(text *page, const report *self);
const char *degree_noun(const report *self, uint32_t direction);

/* table.c. Columns end with a zeroed one. */
typedef struct {
    const char *name;
    const char *heading;
} column;
void add_table(text *page, const rgm_result *result, const char *table, const column *columns);
void add_values(text *page, const rgm_result *result, const column *values); /* If defined. */

/* report.c: --size and -o. */
extern const tool_option report_options[];

/* page.c */
int write_page(invocation *call, const report *self, text *page);

#endif
