#include "support/tiny_ergm.h"

#include "support/attributes.h"
#include "term/formula.h"

#include <gsl/gsl_linalg.h>
#include <math.h>

enum {
    MOST_NODES = 8,
    OTHER_TIES = 0x2d /* The mask of the graph `other`. */
};

/* Lists the ties of a mask, and returns their number. */
static size_t list_ends(const tiny_ergm *model, uint32_t mask, rgm_node *ends)
{
    size_t count = 0;
    for (rgm_node tail = 0; tail < model->n; tail++) {
        for (rgm_node head = 0; head < model->n; head++) {
            bool counts = model->kind == DIRECTED ? tail != head : tail < head;
            if (model->kind == TWO_MODES ? tail % 2 < head % 2 : counts) {
                ends[2 * count] = tail;
                ends[2 * count + 1] = head;
                count += mask & 1;
                mask >>= 1;
            }
        }
    }
    return count;
}

static rgm_graph *bare_graph(const tiny_ergm *model, uint32_t mask)
{
    rgm_node ends[2 * MOST_TINY_PAIRS + 2];
    size_t count = list_ends(model, mask, ends);
    return make_graph(model->n, model->kind == DIRECTED ? RGM_DIRECTED : 0, ends, count);
}

rgm_graph *tiny_graph(const tiny_ergm *model, uint32_t mask)
{
    return with_attributes(bare_graph(model, mask), model->kind == TWO_MODES);
}

static void count_degrees(const tiny_ergm *model, uint32_t mask, uint32_t degrees[2][MOST_NODES])
{
    rgm_node ends[2 * MOST_TINY_PAIRS + 2];
    for (size_t i = 2 * list_ends(model, mask, ends); i-- > 0;) {
        degrees[i % 2][ends[i]]++;
        degrees[1 - i % 2][ends[i]] += model->kind == UNDIRECTED;
    }
}

static bool meets_constraints(const tiny_ergm *model, uint32_t mask)
{
    uint32_t degrees[2][MOST_NODES] = {0};
    uint32_t observed[2][MOST_NODES] = {0};
    count_degrees(model, mask, degrees);
    count_degrees(model, model->observed, observed);
    bool meets = !model->keeps || __builtin_popcount(mask) == __builtin_popcount(model->observed);
    for (uint32_t side = 0; side < 2; side++) {
        for (uint32_t node = 0; node < model->n; node++) {
            uint32_t degree = degrees[side][node];
            bool bounded = model->kind != TWO_MODES || node % 2 == side;
            meets &=
                !(model->keeps & (side ? KEEPS_IN : KEEPS_OUT)) || degree == observed[side][node];
            meets &= !bounded || degree >= model->least[side];
            meets &= !model->most[side] || degree <= model->most[side];
        }
    }
    return meets;
}

tiny_graphs *list_tiny_graphs(const tiny_ergm *model)
{
    rgm_node ends[2 * MOST_TINY_PAIRS + 2];
    uint32_t all = UINT32_C(1) << list_ends(model, UINT32_MAX, ends);
    RGM_OWNED(rgm_graph) other = tiny_graph(model, OTHER_TIES);
    RGM_OWNED(rgm_formula) formula = NULL;
    OK(rgm_define_graph(context, "other", other));
    OK(rgm_formula_bind(context, model->counted ? model->counted : model->formula, other,
                        RGM_FORMULA_OF_ERGM, &formula));
    tiny_graphs *graphs = malloc(sizeof *graphs);
    REQUIRE(graphs && formula->count <= MOST_TINY_STATISTICS);
    *graphs = (tiny_graphs){model, formula->count, 0, calloc(all, sizeof *graphs->masks),
                            calloc(all, sizeof *graphs->statistics)};
    REQUIRE(graphs->masks && graphs->statistics && meets_constraints(model, model->observed));
    for (uint32_t mask = 0; mask < all; mask++) {
        if (!model->constraints || meets_constraints(model, mask)) {
            RGM_OWNED(rgm_graph) graph =
                model->kind == TWO_MODES ? tiny_graph(model, mask) : bare_graph(model, mask);
            OK(rgm_formula_measure(context, formula, graph, graphs->statistics[graphs->size]));
            graphs->masks[graphs->size++] = mask;
        }
    }
    return graphs;
}

void tiny_graphs_free(tiny_graphs *graphs)
{
    if (graphs) {
        free(graphs->masks);
        free(graphs->statistics);
        free(graphs);
    }
}

static double weight_of(const tiny_graphs *graphs, size_t place, const double *coefficients)
{
    double sum = 0;
    for (size_t k = 0; k < graphs->count; k++) {
        double value = graphs->statistics[place][k];
        sum += value != 0 ? coefficients[k] * value : 0;
    }
    return exp(sum);
}

graph_law *tiny_law(const tiny_graphs *graphs, const double *coefficients)
{
    graph_law *law = graph_law_new(graphs->model->kind == DIRECTED);
    for (size_t i = 0; i < graphs->size; i++) {
        rgm_node ends[2 * MOST_TINY_PAIRS + 2];
        size_t count = list_ends(graphs->model, graphs->masks[i], ends);
        graph_law_add(law, ends, count, weight_of(graphs, i, coefficients));
    }
    return law;
}

typedef struct {
    double value;
    double score[MOST_TINY_STATISTICS];
    double information[MOST_TINY_STATISTICS][MOST_TINY_STATISTICS];
} likelihood;

/* Adds `times` the logarithm of the total weight of the graphs that agree with `mask` outside the
 * pairs `open`, and its derivatives. */
static void add_log_total(const tiny_graphs *graphs, const double *coefficients, uint32_t mask,
                          uint32_t open, double times, likelihood *sum)
{
    likelihood own = {0};
    for (size_t i = 0; i < graphs->size; i++) {
        if ((graphs->masks[i] ^ mask) & ~open) {
            continue;
        }
        const double *values = graphs->statistics[i];
        double weight = weight_of(graphs, i, coefficients);
        own.value += weight;
        for (size_t a = 0; a < graphs->count; a++) {
            own.score[a] += weight * values[a];
            for (size_t b = 0; b < graphs->count; b++) {
                own.information[a][b] += weight * values[a] * values[b];
            }
        }
    }
    sum->value += times * log(own.value);
    for (size_t a = 0; a < graphs->count; a++) {
        sum->score[a] += times * own.score[a] / own.value;
        for (size_t b = 0; b < graphs->count; b++) {
            double product = own.score[a] * own.score[b] / own.value;
            sum->information[a][b] -= times * (own.information[a][b] - product) / own.value;
        }
    }
}

static likelihood likelihood_at(const tiny_graphs *graphs, const uint32_t *observed, size_t count,
                                const double *coefficients)
{
    likelihood sum = {0};
    add_log_total(graphs, coefficients, 0, UINT32_MAX, -(double)count, &sum);
    for (size_t i = 0; i < count; i++) {
        add_log_total(graphs, coefficients, observed[i], i ? 0 : graphs->model->missing, 1, &sum);
    }
    return sum;
}

/* Takes one of Newton's steps, no longer than 1 in any coefficient, and returns its length. */
static double improve(const tiny_graphs *graphs, likelihood at, exact_fit *fit)
{
    size_t count = graphs->count;
    for (size_t a = 0; a < count; a++) {
        for (size_t b = 0; graphs->model->coefficients[a] != 0 && b < count; b++) {
            at.information[a][b] = at.information[b][a] = a == b;
            at.score[a] = 0;
        }
    }
    gsl_matrix_view matrix =
        gsl_matrix_view_array_with_tda(*at.information, count, count, MOST_TINY_STATISTICS);
    gsl_vector_view step = gsl_vector_view_array(at.score, count);
    gsl_linalg_cholesky_decomp1(&matrix.matrix);
    gsl_linalg_cholesky_svx(&matrix.matrix, &step.vector);
    gsl_linalg_cholesky_invert(&matrix.matrix);
    double length = 0;
    for (size_t k = 0; k < count; k++) {
        length = fmax(length, fabs(at.score[k]));
    }
    for (size_t k = 0; k < count; k++) {
        fit->estimates[k] += at.score[k] / fmax(1, length);
        fit->errors[k] = sqrt(at.information[k][k]);
    }
    fit->log_likelihood = at.value;
    return length;
}

exact_fit fit_by_enumeration(const tiny_graphs *graphs, const uint32_t *observed, size_t count)
{
    exact_fit fit = {0};
    double uniform = likelihood_at(graphs, observed, count, fit.estimates).value;
    memcpy(fit.estimates, graphs->model->coefficients, sizeof fit.estimates);
    for (int step = 0;
         improve(graphs, likelihood_at(graphs, observed, count, fit.estimates), &fit) > 1e-9;
         step++) {
        ck_assert_msg(step < 25, "%s has no estimate", graphs->model->formula);
    }
    fit.log_likelihood -= graphs->model->constraints ? uniform : 0;
    return fit;
}

rgm_result *fit_tiny(const tiny_ergm *model, const uint32_t *observed, size_t count,
                     uint64_t samples)
{
    rgm_graph *graphs[4] = {0};
    REQUIRE(count <= RGM_COUNT_OF(graphs));
    for (size_t i = 0; i < count; i++) {
        graphs[i] = tiny_graph(model, observed[i]);
    }
    RGM_OWNED(rgm_graph) missing = model->missing ? tiny_graph(model, model->missing) : NULL;
    /* An offset comes first in the formula. */
    rgm_fit_options options = {sizeof options,
                               .samples = samples,
                               .pooled = (const rgm_graph *const *)graphs + 1,
                               .pooled_count = count - 1,
                               .formula = model->formula,
                               .constraints = model->constraints,
                               .offsets = model->coefficients,
                               .offset_count = strstr(model->formula, "offset") != NULL,
                               .missing = missing};
    rgm_result *result;
    OK(rgm_fit(context, "ergm", graphs[0], &options, &result, NULL));
    for (size_t i = 0; i < count; i++) {
        rgm_graph_free(graphs[i]);
    }
    return result;
}
