/* What rgm report finds out about a graph, and the parts of its page. */
#ifndef RGM_TOOLS_PLOT_REPORT_H
#define RGM_TOOLS_PLOT_REPORT_H

#include "picture.h"

typedef struct {
    rgm_result *result; /* NULL if it was left out. */
    text reason;        /* Why it was. */
    text command;       /* That prints the same figures in full. */
} analysis;

/* A test that suits only some networks. */
typedef struct {
    text formula;     /* Empty if it does not suit this one. */
    const char *null; /* NULL for that of the other tests. */
    analysis test;
} theme;

enum {
    HOMOPHILY,
    NESTEDNESS,
    WEIGHTS,
    RICH_CLUB,
    THEME_COUNT
};

/* The steps of a report, each weighed by the time that it usually takes. */
typedef struct {
    invocation *call;
    double total, done, step; /* The weights of all the steps, the finished ones, and this one. */
    double start, step_start; /* In seconds, as are the next two. */
    double pace;              /* The time of a step of weight 1. */
    double announced;         /* The whole time that was last foretold, or 0. */
} schedule;

typedef struct {
    const char *path;
    const rgm_graph *graph;
    const rgm_result *reading; /* Its notes say what the reader assumed. */
    bool directed;
    uint64_t samples; /* Of each null test. */
    analysis stats;
    bool has_tail[2];  /* By rgm_direction. An undirected graph has the first alone. */
    analysis tails[2]; /* Power laws, for those that have a tail. */
    theme themes[THEME_COUNT];
    text untested; /* The categories beyond those whose homophily was tested. */
    schedule steps;
    analysis test;
    analysis motifs;
    analysis comparison;
} report;

/* analysis.c */
int analyse(invocation *call, report *self);
void report_free(report *self);
void add_command(text *self, const invocation *call, const char *name, const char *path);
/* Adds the options of the group that the user gave. */
void add_options(text *self, const invocation *call, const tool_option *group);

/* themes.c */
int choose_themes(invocation *call, report *self);
const char *matched_attribute(const rgm_result *test, size_t row); /* In the test of homophily. */

/* schedule.c. Call it once the step has its context. */
void begin_step(schedule *self, double weight);

/* findings.c. Adds list items in plain words. */
void add_findings(text *page, const report *self);

/* table.c. Columns end with a zeroed one. */
typedef struct {
    const char *name;
    const char *heading;
} column;
void add_table(text *page, const rgm_result *result, const char *table, const column *columns);
/* Leaves out the undefined values. */
void add_values(text *page, const rgm_result *result, const column *values);

/* report.c: --size and -o. */
extern const tool_option report_options[];

/* page.c */
int write_page(invocation *call, const report *self, text *page);

#endif
