#include "support/law.h"

enum {
    MOST_NODES = 7
};

typedef struct {
    graph_law *law;
    rgm_node n, m;
    double p;
    rgm_node ends[MOST_NODES * MOST_NODES];
} enumeration;

static bool is_joined(const enumeration *self, size_t edges, rgm_node u, rgm_node v)
{
    for (size_t end = 0; end < 2 * edges; end++) {
        if (self->ends[end] == u && self->ends[end ^ 1] == v) {
            return true;
        }
    }
    return false;
}

/* Follows the definition: `node` has made `picks` picks, and `anchor` was the last by degree. */
static void enumerate(enumeration *self, size_t edges, rgm_node node, rgm_node picks,
                      rgm_node anchor, double weight)
{
    if (node == self->n) {
        graph_law_add(self->law, self->ends, edges, weight);
        return;
    }
    if (picks == self->m) {
        enumerate(self, edges, node + 1, 0, 0, weight);
        return;
    }
    for (int closes = 0; closes <= (picks > 0); closes++) {
        double pulls[MOST_NODES] = {0};
        double total = 0;
        for (size_t end = 0; end < 2 * (edges - picks); end++) {
            bool counts = !is_joined(self, edges, node, self->ends[end]) &&
                          (!closes || self->ends[end ^ 1] == anchor);
            pulls[self->ends[end]] += counts;
            total += counts;
        }
        double share = picks == 0 ? 1 : closes ? self->p : 1 - self->p;
        for (rgm_node pick = 0; pick < node; pick++) {
            if (share * pulls[pick] > 0) {
                self->ends[2 * edges] = node;
                self->ends[2 * edges + 1] = pick;
                enumerate(self, edges + 1, node, picks + 1, closes ? anchor : pick,
                          weight * share * pulls[pick] / total);
            }
        }
    }
}

TEST_EACH(holme_kim_follows_its_enumerated_law, 4)
{
    static const enumeration cases[] = {
        {NULL, 6, 2, 0.6}, {NULL, 7, 3, 0.7}, {NULL, 6, 2, 1}, {NULL, 6, 1, 0.5}};
    RGM_OWNED(graph_law) law = graph_law_new(false);
    enumeration self = cases[_i];
    self.law = law;
    size_t edges = 0;
    for (rgm_node u = 0; u <= self.m; u++) {
        for (rgm_node v = 0; v < u; v++, edges++) {
            self.ends[2 * edges] = u;
            self.ends[2 * edges + 1] = v;
        }
    }
    enumerate(&self, edges, self.m + 1, 0, 0, 1);
    RGM_OWNED(rgm_model) model = NULL;
    RGM_OWNED(rgm_model) wrong = NULL;
    OK(rgm_model_holme_kim(context, self.n, self.m, self.p, 0, &model));
    assert_model_follows(law, model, 60000);
    OK(rgm_model_holme_kim(context, self.n, self.m, self.p / 4, 0, &wrong));
    ck_assert(self.m == 1 || model_law_p(law, wrong, 60000) < TEST_LEVEL);
}

TEST(at_p_of_one_every_new_node_closes_a_triangle)
{
    RGM_OWNED(rgm_graph) graph = sample_of("holme-kim n=20000 m=2 p=1");
    uint64_t triangles;
    OK(rgm_count_triangles(context, graph, &triangles));
    ck_assert_uint_eq(triangles, 20000 - 2);
}
