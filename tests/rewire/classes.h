/* Every small graph as a mask of its pairs, and what each flag keeps of it, by brute force. */
#ifndef RGM_TESTS_REWIRE_CLASSES_H
#define RGM_TESTS_REWIRE_CLASSES_H

#include "support/law.h"

enum {
    MOST_SMALL_NODES = 6,
    MOST_SMALL_ENDS = 60
};

typedef struct {
    unsigned n;
    bool directed;
    unsigned pairs;
    rgm_node ends[MOST_SMALL_ENDS];
    unsigned bit[MOST_SMALL_NODES][MOST_SMALL_NODES];
} small_graphs;

/* Equal for two graphs if and only if they are in one class. */
typedef struct {
    uint64_t degrees;
    uint64_t triads[2];
    uint64_t disconnected;
} class_key;

small_graphs small_graphs_of(unsigned n, bool directed);
uint32_t mask_of(const small_graphs *space, const rgm_node *ends, uint64_t edges);
size_t ends_of(const small_graphs *space, uint32_t mask, rgm_node ends[MOST_SMALL_ENDS]);
rgm_graph *graph_of(const small_graphs *space, uint32_t mask);
class_key class_of(const small_graphs *space, uint32_t mask, uint32_t flags);

/* Calls `visit` with the masks of each class, but for disconnected ones under RGM_KEEP_CONNECTED.
 */
typedef void (*class_visitor)(const small_graphs *space, uint32_t flags, const uint32_t *masks,
                              size_t count);
void for_each_class(const small_graphs *space, uint32_t flags, class_visitor visit);

/* The uniform law on the class of a small graph. */
graph_law *law_of_class(const rgm_graph *graph, uint32_t flags);

/* The configuration model on the degrees of a simple graph. */
rgm_model *configuration_of(const rgm_graph *graph);

/* Fails unless `graph` is simple and has the degrees of `original`, which is simple. */
void assert_same_degrees(const rgm_graph *original, const rgm_graph *graph);

#endif
