/* ERGMs on so few nodes that all their graphs can be listed. A graph is a mask, with a bit for each
 * pair. The statistics are counted afresh on each graph, and the constraints are checked here, so
 * nothing comes from the chains' change statistics or from their reading of the constraints. */
#ifndef RGM_TESTS_TINY_ERGM_H
#define RGM_TESTS_TINY_ERGM_H

#include "support/law.h"

enum {
    MOST_TINY_PAIRS = 20,
    MOST_TINY_STATISTICS = 6,
    KEEPS_EDGES = 1,
    KEEPS_OUT = 2, /* In a two-mode graph, the first mode's degrees. */
    KEEPS_IN = 4
};

typedef enum {
    UNDIRECTED,
    DIRECTED,
    TWO_MODES /* The odd nodes are the second mode. */
} tiny_kind;

/* The nodes have the attributes `group` and `size`. The formula may name the graph `other`. */
typedef struct {
    tiny_kind kind;
    uint32_t n;
    const char *formula;
    double coefficients[MOST_TINY_STATISTICS];
    uint32_t observed;
    const char *constraints;
    uint32_t keeps;      /* What `constraints` means. */
    uint32_t least[2];   /* Out-degree and in-degree. */
    uint32_t most[2];    /* 0 for no bound. */
    uint32_t missing;    /* The pairs that were not observed. */
    const char *counted; /* If the formula is curved, the same with its decays fixed. */
} tiny_ergm;

typedef struct {
    const tiny_ergm *model;
    size_t count; /* Of the statistics. */
    size_t size;  /* Of the graphs that meet the constraints. */
    uint32_t *masks;
    double (*statistics)[MOST_TINY_STATISTICS];
} tiny_graphs;

/* Also defines `other` in the context. */
tiny_graphs *list_tiny_graphs(const tiny_ergm *model);
void tiny_graphs_free(tiny_graphs *graphs);
RGM_DEFINE_OWNED(tiny_graphs)

rgm_graph *tiny_graph(const tiny_ergm *model, uint32_t mask);

/* `coefficients` has one for each statistic that was counted. */
graph_law *tiny_law(const tiny_graphs *graphs, const double *coefficients);

typedef struct {
    double estimates[MOST_TINY_STATISTICS];
    double errors[MOST_TINY_STATISTICS];
    double log_likelihood; /* Under constraints, less that of the uniform law. */
} exact_fit;

/* Maximises the likelihood of `count` observed graphs, of which the first has the missing pairs.
 * Where the model's `coefficients` are not 0, they are held. */
exact_fit fit_by_enumeration(const tiny_graphs *graphs, const uint32_t *observed, size_t count);

/* The library's fit of the same graphs. */
rgm_result *fit_tiny(const tiny_ergm *model, const uint32_t *observed, size_t count,
                     uint64_t samples);

#endif
