#include "support/enumerate.h"

#include <math.h>
#include <string.h>

enum {
    MOST = 32
};

typedef struct {
    const rgm_model *model;
    rgm_node n;
    bool directed;
    bool multi;
    outcome_visitor visit;
    void *user;
    rgm_node ends[2 * MOST];
    size_t edges;
} process;

static void add(process *self, rgm_node u, rgm_node v)
{
    self->ends[2 * self->edges] = u;
    self->ends[2 * self->edges++ + 1] = v;
}

static bool has(const process *self, rgm_node u, rgm_node v)
{
    for (const rgm_node *edge = self->ends; edge < self->ends + 2 * self->edges; edge += 2) {
        if ((edge[0] == u && edge[1] == v) || (!self->directed && edge[0] == v && edge[1] == u)) {
            return true;
        }
    }
    return false;
}

static void erdos_renyi(process *self, bool fixed_count)
{
    process all = *self;
    for (rgm_node u = 0; u < self->n; u++) {
        for (rgm_node v = self->directed ? 0 : u; v < self->n; v++) {
            if (u != v || (self->model->flags & RGM_LOOPS)) {
                add(&all, u, v);
            }
        }
    }
    const rgm_argument *parameter = &self->model->arguments[1];
    for (uint32_t subset = 0; subset < 1U << all.edges; subset++) {
        self->edges = 0;
        double probability = 1;
        for (size_t i = 0; i < all.edges; i++) {
            if (subset >> i & 1) {
                add(self, all.ends[2 * i], all.ends[2 * i + 1]);
                probability *= fixed_count
                                   ? (double)self->edges / (double)(all.edges + 1 - self->edges)
                                   : parameter->real;
            } else if (!fixed_count) {
                probability *= 1 - parameter->real;
            }
        }
        if (!fixed_count || self->edges == parameter->integer) {
            self->visit(self->user, self->ends, self->edges, probability);
        }
    }
}

static void rewire_from(process *self, size_t edge, double probability)
{
    if (edge == self->edges) {
        self->visit(self->user, self->ends, self->edges, probability);
        return;
    }
    double p = self->model->arguments[2].real;
    rgm_node u = self->ends[2 * edge];
    rgm_node old = self->ends[2 * edge + 1];
    rgm_node open[MOST];
    size_t choices = 0;
    for (rgm_node v = 0; v < self->n; v++) {
        if (self->multi || (v != u && !has(self, u, v))) {
            open[choices++] = v;
        }
    }
    rewire_from(self, edge + 1, probability * (choices ? 1 - p : 1));
    for (size_t i = 0; i < choices; i++) {
        self->ends[2 * edge + 1] = open[i];
        rewire_from(self, edge + 1, probability * p / (double)choices);
    }
    self->ends[2 * edge + 1] = old;
}

static void watts_strogatz(process *self)
{
    for (rgm_node j = 1; j <= self->model->arguments[1].integer / 2; j++) {
        for (rgm_node u = 0; u < self->n; u++) {
            add(self, u, (u + j) % self->n);
        }
    }
    rewire_from(self, 0, 1);
}

static double weight_of(const process *self, rgm_node node, rgm_node newcomer)
{
    if (!self->multi && has(self, newcomer, node)) {
        return 0;
    }
    double weight = self->directed ? self->model->arguments[2].real : 0;
    for (const rgm_node *edge = self->ends; edge < self->ends + 2 * self->edges; edge += 2) {
        if (self->directed) {
            weight += edge[1] == node;
        } else if (edge[0] != newcomer) {
            weight += (edge[0] == node) + (edge[1] == node);
        }
    }
    return weight;
}

static void grow(process *self, rgm_node newcomer, uint64_t made, double probability)
{
    uint64_t picks = self->model->arguments[1].integer;
    if (newcomer >= self->n) {
        self->visit(self->user, self->ends, self->edges, probability);
    } else if (made == (self->multi ? picks : rgm_min(picks, newcomer))) {
        grow(self, newcomer + 1, 0, probability);
    } else {
        double total = 0;
        for (rgm_node node = 0; node < newcomer; node++) {
            total += weight_of(self, node, newcomer);
        }
        for (rgm_node node = 0; node < newcomer; node++) {
            double weight = weight_of(self, node, newcomer);
            if (weight > 0) {
                add(self, newcomer, node);
                grow(self, newcomer, made + 1, probability * weight / total);
                self->edges--;
            }
        }
    }
}

static void barabasi_albert(process *self)
{
    rgm_node start = (rgm_node)rgm_min(self->model->arguments[1].integer + 1, self->n);
    for (rgm_node u = 0; u < start; u++) {
        for (rgm_node v = 0; v < u; v++) {
            add(self, u, v);
        }
    }
    grow(self, start, 0, 1);
}

static void match(process *self, uint64_t *out, uint64_t *in, double probability)
{
    rgm_node u = 0;
    while (u < self->n && out[u] == 0) {
        u++;
    }
    if (u == self->n) {
        self->visit(self->user, self->ends, self->edges, probability);
        return;
    }
    out[u]--;
    double partners = 0;
    for (rgm_node v = 0; v < self->n; v++) {
        partners += (double)in[v];
    }
    for (rgm_node v = 0; v < self->n; v++) {
        if (in[v] > 0) {
            add(self, u, v);
            match(self, out, in, probability * (double)in[v]-- / partners);
            in[v]++;
            self->edges--;
        }
    }
    out[u]++;
}

void enumerate(const rgm_model *model, outcome_visitor visit, void *user)
{
    process self = {
        model, (rgm_node)model->n, model->flags & RGM_DIRECTED, model->flags & RGM_MULTI, visit,
        user};
    const char *name = model->type->name;
    if (strcmp(name, "watts-strogatz") == 0) {
        watts_strogatz(&self);
    } else if (strcmp(name, "barabasi-albert") == 0) {
        barabasi_albert(&self);
    } else if (strcmp(name, "price") == 0) {
        grow(&self, 1, 0, 1);
    } else if (strcmp(name, "configuration") == 0) {
        uint64_t stubs[2][MOST];
        for (int side = 0; side <= self.directed; side++) {
            memcpy(stubs[side], model->arguments[side].integers, model->n * sizeof(uint64_t));
        }
        match(&self, stubs[0], stubs[self.directed], 1);
    } else {
        erdos_renyi(&self, strcmp(name, "gnm") == 0);
    }
}

static void add_to_law(void *law, const rgm_node *ends, size_t edges, double probability)
{
    graph_law_add(law, ends, edges, probability);
}

graph_law *enumerated_law(const char *spec)
{
    RGM_OWNED(rgm_model) model = model_of(spec);
    graph_law *law = graph_law_new(model->flags & RGM_DIRECTED);
    enumerate(model, add_to_law, law);
    return law;
}
