/* Lists the subgraphs of one class: to a callback, into a table, or as text. */
#include "core/pace.h"
#include "core/writer.h"
#include "motif/census.h"
#include "motif/choice.h"
#include "motif/matcher.h"

#include <math.h>

enum {
    NANOSECONDS_PER_INSTANCE = 200,
    /* A cell of text, with a short name. */
    BYTES_PER_CELL = 32
};

static const char TABLE[] = "instances";
static const char *const NODE_COLUMNS[RGM_MOTIF_MAX_SIZE] = {"node1", "node2", "node3", "node4",
                                                             "node5", "node6", "node7", "node8"};

typedef struct listing listing;

struct listing {
    rgm_context *context;
    const rgm_census_kind *kind;
    rgm_status (*take)(listing *self, const rgm_node *nodes, rgm_class class);
    rgm_instance_callback callback;
    void *user;
    rgm_writer *writer;
    rgm_result *result;

    rgm_colored_graph graph;
    rgm_class_choice choice;
    uint64_t limit;
    uint64_t listed;
    uint64_t spent;
};

/* Orders the nodes of a copy as its class does, in which the colours break the shape's symmetry. */
static rgm_class classify_copy(const listing *self, const rgm_node *ranks, uint8_t *order)
{
    rgm_shape_format format = self->kind->format;
    rgm_shape shape = rgm_shape_of(rgm_plain_format(format), (rgm_class){self->choice.id});
    for (uint32_t from = 0; from < format.size; from++) {
        shape.nodes[from] = self->graph.node_codes[ranks[from]];
        for (uint32_t to = 0; to < format.size; to++) {
            if (shape.arcs[from][to]) {
                uint32_t link = rgm_link_between(&self->graph, format, ranks[from], ranks[to]);
                shape.arcs[from][to] = (uint8_t)(link % (1U << format.arc_bits));
            }
        }
    }
    return rgm_classify(format, &shape, order);
}

static rgm_status take_match(void *shared, const rgm_node *ranks, bool *stop)
{
    listing *self = shared;
    uint8_t order[RGM_MOTIF_MAX_SIZE] = {0, 1, 2, 3, 4, 5, 6, 7};
    rgm_class class = {self->choice.id};
    RGM_TRY(rgm_spend(self->context, &self->spent, RGM_STEPS_PER_ROW));
    if (rgm_has_colors_or_modes(self->kind)) {
        class = classify_copy(self, ranks, order);
        if (!rgm_is_chosen(self->kind, &self->choice, class)) {
            return RGM_OK;
        }
    }
    if (self->listed == self->limit) {
        *stop = true;
        return RGM_OK;
    }
    rgm_node nodes[RGM_MOTIF_MAX_SIZE] = {0};
    for (uint32_t i = 0; i < self->kind->format.size; i++) {
        nodes[i] = self->graph.numbered.rows.nodes[ranks[order[i]]];
    }
    self->listed++;
    return self->take(self, nodes, class);
}

static rgm_status call_back(listing *self, const rgm_node *nodes, rgm_class class)
{
    char label[RGM_LABEL_SIZE];
    if (self->callback(self->user, nodes, self->kind->format.size,
                       rgm_has_colors_or_modes(self->kind)
                           ? rgm_class_label(self->kind, class, label)
                           : NULL)) {
        return RGM_FAIL(self->context, RGM_ERROR_CANCELLED, "cancelled by the callback");
    }
    return RGM_OK;
}

static rgm_status check_room(listing *self, double rows)
{
    return rgm_memory_require(self->context, rows * self->kind->format.size * BYTES_PER_CELL,
                              "without a lower limit or a fraction, the table of instances");
}

static rgm_status put_row(listing *self, const rgm_node *nodes, rgm_class class)
{
    if (self->listed % RGM_STEPS_PER_POLL == 0) {
        RGM_TRY(check_room(self, (double)self->listed));
    }
    for (uint32_t i = 0; i < self->kind->format.size; i++) {
        char digits[RGM_REAL_TEXT_SIZE];
        rgm_put_text(self->result, TABLE, NODE_COLUMNS[i],
                     rgm_node_id(self->kind->graph->nodes, nodes[i], digits));
    }
    if (rgm_has_colors_or_modes(self->kind)) {
        rgm_put_text(self->result, TABLE, "name", rgm_class_name(self->kind, class));
        rgm_put_class_colors(self->result, TABLE, self->kind, class);
    }
    return rgm_result_status(self->result);
}

static rgm_status write_row(listing *self, const rgm_node *nodes, rgm_class class)
{
    for (uint32_t i = 0; i < self->kind->format.size; i++) {
        char digits[RGM_REAL_TEXT_SIZE];
        rgm_write_text(self->writer, i > 0 ? "\t" : "");
        rgm_write_cell_text(self->writer, RGM_LAYOUT_TSV,
                            rgm_node_id(self->kind->graph->nodes, nodes[i], digits));
    }
    if (rgm_has_colors_or_modes(self->kind)) {
        char label[RGM_LABEL_SIZE];
        const char *name = rgm_class_name(self->kind, class);
        rgm_write_format(self->writer, "\t%s\t%s", name ? name : "NA",
                         rgm_class_label(self->kind, class, label));
    }
    rgm_write_text(self->writer, "\n");
    return self->writer->status;
}

static void start_output(const listing *self)
{
    for (uint32_t i = 0; i < self->kind->format.size; i++) {
        if (self->take == put_row) {
            rgm_put_cells(self->result, TABLE, NODE_COLUMNS[i], RGM_TYPE_TEXT, NULL, 0);
        } else if (self->writer) {
            rgm_write_format(self->writer, "%s%s", i > 0 ? "\t" : "", NODE_COLUMNS[i]);
        }
    }
    if (self->writer) {
        rgm_write_text(self->writer,
                       rgm_has_colors_or_modes(self->kind) ? "\tname\tclass\n" : "\n");
    }
}

static rgm_status foretell(listing *self, rgm_matcher *matcher, rgm_plan *plan, char *advice)
{
    double copies;
    double seconds;
    RGM_TRY(rgm_match_cost(matcher, &copies, &seconds));
    bool takes_all = !self->choice.has_colors && !self->choice.signed_name;
    double share = takes_all && copies > (double)self->limit ? (double)self->limit / copies : 1;
    if (self->take == put_row && takes_all) {
        /* The estimate is rough, so only one that is far too large is refused. */
        RGM_TRY(check_room(self, share * copies / 10));
    }
    char value[RGM_REAL_TEXT_SIZE];
    rgm_format(value, sizeof value, "%g",
               fmax(self->kind->fraction * pow(10, -ceil(log10(fmax(copies / 1e6, 1e3)))),
                    RGM_LEAST_FRACTION));
    rgm_format(advice, RGM_ADVICE_SIZE,
               "Sampling is the way out: %s lists that share of them. %s stops early.",
               RGM_OPTION(self->context, "fraction", value),
               RGM_OPTION(self->context, "limit", "1000"));
    return rgm_plan_foretell(plan, share * (seconds + 1e-9 * NANOSECONDS_PER_INSTANCE * copies),
                             advice);
}

static void put_summary(const listing *self, bool complete)
{
    const rgm_census_kind *kind = self->kind;
    rgm_put_integer(self->result, NULL, "nodes", kind->graph->n);
    rgm_put_boolean(self->result, NULL, "directed", kind->graph->directed);
    rgm_put_integer(self->result, NULL, "size", kind->format.size);
    rgm_put_boolean(self->result, NULL, "induced", !(kind->flags & RGM_CENSUS_NON_INDUCED));
    rgm_put_shape(self->result, NULL, kind, (rgm_class){self->choice.id});
    if (kind->shows_errors) {
        rgm_put_real(self->result, NULL, "fraction", kind->fraction);
    }
    rgm_put_integer(self->result, NULL, "listed", self->listed);
    rgm_put_boolean(self->result, NULL, "complete", complete && kind->fraction == 1);
    rgm_put_palette(self->context, self->result, kind);
    if (!complete) {
        rgm_put_note(self->result,
                     "There are more instances than these %" PRIu64 ", which come from the first "
                     "nodes. %s lists all, and %s a fair sample.",
                     self->listed, RGM_OPTION(self->context, "limit", "0"),
                     RGM_OPTION(self->context, "fraction", "0.001"));
    }
}

static rgm_status list(listing self, const rgm_graph *graph, uint32_t size, const char *motif,
                       const rgm_census_options *options, uint64_t limit, rgm_result **result)
{
    rgm_context *context = self.context;
    RGM_REQUIRE(context, graph);
    RGM_REQUIRE(context, motif);
    RGM_CENSUS_KIND(kind);
    size = size ? size : rgm_size_of_choice(graph->directed, motif);
    RGM_TRY(rgm_read_kind(context, graph, size, options, &kind));
    if (kind.flags & RGM_CENSUS_ALL_TRIADS) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT, "only connected triads can be listed");
    }
    RGM_TRY(rgm_read_choice(context, &kind, motif, &self.choice));
    RGM_POOL(pool);
    RGM_TRY(rgm_color_graph(context, &kind.palette, kind.format, kind.graph, &pool, &self.graph));
    RGM_OWNED(rgm_result) built = rgm_result_new(context);
    RGM_TRY(rgm_result_status(built));
    self.kind = &kind;
    self.result = built;
    self.limit = limit ? limit : UINT64_MAX;
    rgm_matcher matcher = rgm_plan_match(context, &kind, &self.graph, self.choice.id);
    char advice[RGM_ADVICE_SIZE];
    RGM_PLAN(context, plan, "listing the instances", 1);
    RGM_TRY(foretell(&self, &matcher, &plan, advice));
    start_output(&self);
    RGM_TRY(rgm_match_all(&matcher, take_match, &self));
    if (self.writer) {
        RGM_TRY(rgm_writer_finish(self.writer));
    }
    put_summary(&self, !matcher.stopped);
    return rgm_result_finish(&built, result);
}

rgm_status rgm_motif_instances(rgm_context *context, const rgm_graph *graph, uint32_t size,
                               const char *motif, const rgm_census_options *options, uint64_t limit,
                               rgm_result **result)
{
    RGM_OUTPUT(context, result);
    return list((listing){context, .take = put_row}, graph, size, motif, options, limit, result);
}

rgm_status rgm_motif_visit(rgm_context *context, const rgm_graph *graph, uint32_t size,
                           const char *motif, const rgm_census_options *options, uint64_t limit,
                           rgm_instance_callback callback, void *user, rgm_result **result)
{
    RGM_OUTPUT(context, result);
    RGM_REQUIRE(context, callback);
    return list((listing){context, .take = call_back, .callback = callback, .user = user}, graph,
                size, motif, options, limit, result);
}

rgm_status rgm_motif_write_instances(rgm_context *context, const rgm_graph *graph, uint32_t size,
                                     const char *motif, const rgm_census_options *options,
                                     uint64_t limit, rgm_byte_sink sink, void *user,
                                     rgm_result **result)
{
    RGM_OUTPUT(context, result);
    RGM_REQUIRE(context, sink);
    rgm_writer writer;
    rgm_writer_open(&writer, context, sink, user);
    return list((listing){context, .take = write_row, .writer = &writer}, graph, size, motif,
                options, limit, result);
}
