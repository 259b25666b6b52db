/* The graph correlation of sna's gcor: Pearson's, over all pairs of distinct nodes, between this
 * graph's ties and another's numbers. Under the null `permute` it is the QAP test. */
#include "core/pace.h"
#include "term/pair_values.h"
#include "term/weighted.h"

enum {
    /* A matrix is several times quicker than the hash table, while it stays in the cache. */
    MOST_NODES_FOR_MATRIX = 512
};

typedef struct {
    rgm_pair_values other;
    const double *matrix; /* The same numbers, or NULL. */
    double pairs;
    double mean,
        scatter; /* Of the other's numbers. Scatter is the sum of squares about the mean. */
    bool weighted;
} comparison;

static rgm_status measure(const rgm_term *term, rgm_survey *survey, double *value)
{
    const comparison *self = term->data;
    RGM_OWNED(rgm_graph) simple = NULL;
    RGM_TRY(self->weighted ? rgm_survey_weighted(term, survey, RGM_ANY_WEIGHTS, &simple)
                           : rgm_graph_simplify(survey->context, survey->graph, &simple));
    const double *weights = self->weighted ? simple->weight->reals : NULL;
    double sum = 0;
    double products = 0;
    RGM_FOR_POLLED (survey->context, edge, simple->edges) {
        const rgm_node *ends = simple->ends + 2 * edge;
        double own = weights ? weights[edge] : 1;
        sum += own;
        products += own * (self->matrix ? self->matrix[ends[0] * simple->n + ends[1]]
                                        : rgm_pair_value(&self->other, ends[0], ends[1]));
    }
    double mean = sum / self->pairs;
    double scatter =
        weights ? (self->pairs - (double)simple->edges) * mean * mean : sum * (1 - mean);
    RGM_FOR_POLLED (survey->context, edge, weights ? simple->edges : 0) {
        scatter += (weights[edge] - mean) * (weights[edge] - mean);
    }
    double scale = sqrt(scatter) * sqrt(self->scatter);
    *value = scale > 0 ? (products - sum * self->mean) / scale : NAN;
    return RGM_OK;
}

static rgm_status summarize_other(rgm_binding *binding, comparison *self)
{
    const rgm_pair_values *other = &self->other;
    uint64_t n = binding->graph->n;
    double *matrix =
        n <= MOST_NODES_FOR_MATRIX ? rgm_term_memory(binding, n * n, sizeof *matrix) : NULL;
    RGM_TRY(binding->status);
    RGM_FOR_POLLED (binding->context, i, other->count) {
        const rgm_node *ends = other->ends + 2 * i;
        double number = rgm_pair_value(other, ends[0], ends[1]);
        self->mean += number;
        if (matrix) {
            matrix[ends[0] * n + ends[1]] = number;
            matrix[ends[1] * n + ends[0]] = rgm_pair_value(other, ends[1], ends[0]);
        }
    }
    self->mean /= self->pairs;
    self->scatter = (self->pairs - (double)other->count) * self->mean * self->mean;
    RGM_FOR_POLLED (binding->context, i, other->count) {
        double gap = rgm_pair_value(other, other->ends[2 * i], other->ends[2 * i + 1]) - self->mean;
        self->scatter += gap * gap;
    }
    self->matrix = matrix;
    return RGM_OK;
}

static rgm_status bind(rgm_binding *binding, rgm_term *term)
{
    comparison *self = rgm_term_memory(binding, 1, sizeof *self);
    RGM_TRY(binding->status);
    self->pairs = (double)rgm_dyad_count(binding);
    self->weighted = rgm_flag_argument(binding, "weighted", false);
    if (self->weighted) {
        RGM_TRY(rgm_bind_weights(binding));
    } else if (binding->graph->weight) {
        term->note = "The correlation counts each of this graph's ties as 1. With weighted=TRUE it "
                     "takes their weights.";
    }
    RGM_TRY(rgm_pair_values_argument(binding, "x", "attrname", &self->other));
    RGM_TRY(summarize_other(binding, self));
    term->data = self;
    term->least = -1;
    term->usual_null = "permute";
    return rgm_bind_one_value(binding, measure, NULL);
}

const rgm_term_type rgm_correlation_terms[] = {{"correlation", "x, attrname; weighted",
                                                "the correlation of the ties with another graph's",
                                                RGM_FOR_ALL, bind, .nearest = "edgecov"},
                                               {0}};
