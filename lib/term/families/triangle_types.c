/* Triangles by the values that an edge attribute has on their three edges. For a sign, these are
 * the balanced and unbalanced triangles of an undirected graph, and the eight feed-forward loops
 * and four feedback loops of a directed one. As in `ttriple` and `ctriple`, any three arcs count,
 * whatever other arcs join their nodes. */
#include "core/pace.h"
#include "graph/levels.h"
#include "stats/valued_rows.h"
#include "term/binding.h"
#include "term/survey.h"

#include <string.h>

enum {
    MOST_TYPES = 8, /* They make 688 values in a directed graph. */
    CELLS = MOST_TYPES * MOST_TYPES * MOST_TYPES
};

typedef struct {
    const char *attribute;
    uint64_t count;
    const char *texts[MOST_TYPES];
    /* The value that counts each cell: for x->y, y->z and x->z, and for three edges in a ring. */
    uint32_t transitive[CELLS];
    uint32_t cyclic[CELLS];
} classes;

static uint64_t cell(uint64_t a, uint64_t b, uint64_t c)
{
    return (a * MOST_TYPES + b) * MOST_TYPES + c;
}

typedef struct {
    const rgm_attribute *attribute;
    uint64_t count;
    double *of_edge;              /* From 1, so that a sign can tell the direction. */
    uint64_t example[MOST_TYPES]; /* An edge of each of the first types. */
} edge_types;

static rgm_status find_types(rgm_context *context, const rgm_graph *simple, const char *name,
                             rgm_pool *pool, edge_types *types)
{
    uint64_t *numbers = rgm_pool_array(context, pool, simple->edges, sizeof *numbers);
    types->of_edge = rgm_pool_array(context, pool, simple->edges, sizeof *types->of_edge);
    RGM_TRY(pool->status);
    RGM_TRY(rgm_complete_edge_attribute(context, simple, name, &types->attribute));
    RGM_TRY(rgm_number_values(context, types->attribute, numbers, &types->count));
    RGM_FOR_POLLED (context, edge, simple->edges) {
        types->of_edge[edge] = (double)(numbers[edge] + 1);
        if (numbers[edge] < MOST_TYPES) {
            types->example[numbers[edge]] = edge;
        }
    }
    return RGM_OK;
}

static bool has_bound_types(const classes *self, const edge_types *types)
{
    bool same = types->count == self->count;
    for (uint64_t i = 0; same && i < self->count; i++) {
        char digits[RGM_REAL_TEXT_SIZE];
        const char *text = rgm_value_as_text(types->attribute, types->example[i], digits);
        same = strcmp(text, self->texts[i]) == 0;
    }
    return same;
}

/* `sides` are the types of u-v, v-w and w-u, negated where the arc goes against that order. */
static uint32_t classify(const classes *self, bool directed, const double sides[3])
{
    uint64_t types[3];
    for (size_t i = 0; i < 3; i++) {
        types[i] = (uint64_t)fabs(sides[i]) - 1;
    }
    for (size_t i = 0; directed && i < 3; i++) {
        size_t next = (i + 1) % 3;
        size_t last = (i + 2) % 3;
        /* The direct arc is the one that goes against the other two. */
        if (sides[i] * sides[next] < 0 && sides[i] * sides[last] < 0) {
            return self->transitive[sides[i] < 0 ? cell(types[next], types[last], types[i])
                                                 : cell(types[last], types[next], types[i])];
        }
    }
    return self->cyclic[sides[0] > 0 ? cell(types[0], types[1], types[2])
                                     : cell(types[2], types[1], types[0])];
}

/* `marks` has two entries for each node, for the arcs to it and from it in the row in hand. */
static void mark_row(const rgm_valued_rows *rows, uint64_t u, int8_t *marks, bool set)
{
    for (uint64_t i = rows->offsets[u]; i < rows->offsets[u + 1]; i++) {
        marks[2 * (uint64_t)rows->neighbors[i] + (rows->values[i] < 0)] =
            (int8_t)(set ? rows->values[i] : 0);
    }
}

static rgm_status count_triangles(rgm_context *context, const classes *self,
                                  const rgm_graph *simple, const rgm_valued_rows *rows,
                                  double *values)
{
    RGM_POOL(pool);
    int8_t *marks = rgm_pool_zeroed(context, &pool, simple->n, 2 * sizeof *marks);
    RGM_TRY(pool.status);
    uint64_t spent = 0;
    for (uint64_t u = 0; u < simple->n; u++) {
        RGM_TRY(rgm_spend(context, &spent, 1));
        mark_row(rows, u, marks, true);
        for (uint64_t uv = rows->offsets[u]; uv < rows->offsets[u + 1]; uv++) {
            const uint64_t *row = rows->offsets + rows->neighbors[uv];
            RGM_TRY(rgm_spend(context, &spent, 1 + row[1] - row[0]));
            for (uint64_t vw = row[0]; vw < row[1]; vw++) {
                const int8_t *uw = marks + 2 * (uint64_t)rows->neighbors[vw];
                for (size_t way = 0; way < 2; way++) {
                    if (uw[way]) {
                        double sides[3] = {rows->values[uv], rows->values[vw], -uw[way]};
                        values[classify(self, simple->directed, sides)]++;
                    }
                }
            }
        }
        mark_row(rows, u, marks, false);
    }
    return RGM_OK;
}

static rgm_status measure(const rgm_term *term, rgm_survey *survey, double *values)
{
    const classes *self = term->data;
    rgm_context *context = survey->context;
    RGM_OWNED(rgm_graph) simple = NULL;
    RGM_TRY(rgm_graph_simplify(context, survey->graph, &simple));
    edge_types types = {0};
    if (rgm_attributes_find(&simple->edge_attributes, self->attribute)) {
        RGM_TRY(find_types(context, simple, self->attribute, &survey->memory, &types));
    }
    if (!has_bound_types(self, &types)) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "%s needs the values of '%.80s', which these random graphs lack; the nulls "
                        "that have them are 'types(%.80s)' and 'shuffle(%.80s)'",
                        term->type->name, self->attribute, self->attribute, self->attribute);
    }
    uint64_t *degrees = rgm_pool_array(context, &survey->memory, simple->n, sizeof *degrees);
    RGM_TRY(survey->memory.status);
    RGM_TRY(rgm_graph_degrees(context, simple, RGM_ALL, degrees));
    rgm_valued_rows rows;
    RGM_TRY(rgm_make_valued_rows(context, simple, degrees, types.of_edge, &survey->memory, &rows));
    return count_triangles(context, self, simple, &rows, values);
}

static uint32_t add_value(rgm_binding *binding, const classes *self, const char *shape, uint64_t a,
                          uint64_t b, uint64_t c)
{
    rgm_name_value(binding, "%s.%s.%s.%s.%s", shape, self->attribute, self->texts[a],
                   self->texts[b], self->texts[c]);
    return (uint32_t)binding->term->count - 1;
}

/* A ring is named by the least of its rotations and, with no direction, of their reversals. */
static void name_values(rgm_binding *binding, classes *self, bool rings)
{
    bool directed = binding->graph->directed;
    for (uint64_t i = 0; i < self->count * self->count * self->count; i++) {
        uint64_t a = i / self->count / self->count;
        uint64_t b = i / self->count % self->count;
        uint64_t c = i % self->count;
        uint64_t own = cell(a, b, c);
        uint64_t least = rgm_min(own, rgm_min(cell(b, c, a), cell(c, a, b)));
        if (!directed) {
            least = rgm_min(least, rgm_min(cell(c, b, a), rgm_min(cell(a, c, b), cell(b, a, c))));
        }
        if (!rings) {
            self->transitive[own] = add_value(binding, self, "ttriple", a, b, c);
        } else if (least == own) {
            self->cyclic[own] =
                add_value(binding, self, directed ? "ctriple" : "triangle", a, b, c);
        } else {
            self->cyclic[own] = self->cyclic[least];
        }
    }
}

/* The null of the degrees for each type, with the attribute's name quoted as in a formula. */
static const char *usual_null(rgm_binding *binding, const char *name)
{
    char *quoted = rgm_term_memory(binding, strlen(name) + 1, 2);
    for (char *next = quoted; quoted && *name; *next++ = *name++) {
        if (*name == '"' || *name == '\\') {
            *next++ = '\\';
        }
    }
    return rgm_term_text(binding, "%stypes(\"%s\")", binding->graph->directed ? "mutual," : "",
                         quoted ? quoted : "");
}

static rgm_status bind(rgm_binding *binding, rgm_term *term)
{
    const char *name = rgm_text_argument(binding, "attr", NULL);
    classes *self = rgm_term_memory(binding, 1, sizeof *self);
    RGM_TRY(binding->status);
    RGM_POOL(scratch);
    RGM_OWNED(rgm_graph) simple = NULL;
    edge_types types;
    RGM_TRY(rgm_graph_simplify(binding->context, binding->graph, &simple));
    RGM_TRY(find_types(binding->context, simple, name, &scratch, &types));
    if (types.count < 1 || types.count > MOST_TYPES) {
        return rgm_refuse(binding, "'%.80s' has %" PRIu64 " values; it must have from 1 to %d",
                          name, types.count, MOST_TYPES);
    }
    self->attribute = rgm_term_text(binding, "%s", name);
    self->count = types.count;
    for (uint64_t i = 0; i < types.count; i++) {
        char digits[RGM_REAL_TEXT_SIZE];
        self->texts[i] = rgm_term_text(
            binding, "%s", rgm_value_as_text(types.attribute, types.example[i], digits));
    }
    if (simple->directed) {
        name_values(binding, self, false);
    }
    name_values(binding, self, true);
    term->data = self;
    term->measure = measure;
    term->usual_null = usual_null(binding, name);
    return binding->status;
}

const rgm_term_type rgm_triangle_type_terms[] = {
    {"triangle-types", "attr", "the triangles by an edge attribute's values, such as their signs",
     RGM_FOR_ONE_MODE, bind, .instead = "two modes have no triangles", .nearest = "triangle"},
    {0}};
