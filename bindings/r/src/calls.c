/* tools/write_calls.py writes this file from the library's headers. */
/* clang-format off */
#include "glue.h"

static const rgm_annotations *annotations_in(call *self, SEXP list)
{
    (void)self;
    rgm_annotations *made = (void *)R_alloc(1, sizeof *made);
    *made = (rgm_annotations){.size = sizeof *made};
    made->flags = count_in(list, "flags");
    made->names = texts_in(list, "names");
    made->node_attributes = handles_in(self, list, "node_attributes", KIND_ATTRIBUTE);
    made->node_attribute_count = count_in(list, "node_attribute_count");
    made->edge_attributes = handles_in(self, list, "edge_attributes", KIND_ATTRIBUTE);
    made->edge_attribute_count = count_in(list, "edge_attribute_count");
    made->weight = text_in(list, "weight");
    made->modes = bytes_in(list, "modes");
    made->modes_by = text_in(list, "modes_by");
    return made;
}

static const rgm_fit_options *fit_options_in(call *self, SEXP list)
{
    (void)self;
    rgm_fit_options *made = (void *)R_alloc(1, sizeof *made);
    *made = (rgm_fit_options){.size = sizeof *made};
    made->flags = count_in(list, "flags");
    made->level = real_in(list, "level");
    made->samples = count_in(list, "samples");
    made->times = reals_in(list, "times");
    made->partition = counts_in(list, "partition");
    made->pooled = handles_in(self, list, "pooled", KIND_GRAPH);
    made->pooled_count = count_in(list, "pooled_count");
    made->formula = text_in(list, "formula");
    made->constraints = text_in(list, "constraints");
    made->offsets = reals_in(list, "offsets");
    made->offset_count = count_in(list, "offset_count");
    made->missing = handle_in(self, list, "missing", KIND_GRAPH);
    made->times_by = text_in(list, "times_by");
    made->partition_by = text_in(list, "partition_by");
    return made;
}

static const rgm_goodness_options *goodness_options_in(call *self, SEXP list)
{
    (void)self;
    rgm_goodness_options *made = (void *)R_alloc(1, sizeof *made);
    *made = (rgm_goodness_options){.size = sizeof *made};
    made->flags = count_in(list, "flags");
    made->statistics = text_in(list, "statistics");
    made->samples = count_in(list, "samples");
    made->missing = handle_in(self, list, "missing", KIND_GRAPH);
    return made;
}

static const rgm_input_options *input_options_in(call *self, SEXP list)
{
    (void)self;
    rgm_input_options *made = (void *)R_alloc(1, sizeof *made);
    *made = (rgm_input_options){.size = sizeof *made};
    made->flags = count_in(list, "flags");
    made->format = text_in(list, "format");
    made->name = text_in(list, "name");
    made->columns = text_in(list, "columns");
    made->min_weight = real_in(list, "min_weight");
    made->nodes = text_in(list, "nodes");
    made->nodes_bytes = bytes_in(list, "nodes_bytes");
    made->nodes_size = count_in(list, "nodes_size");
    made->two_mode_by = text_in(list, "two_mode_by");
    made->weight = text_in(list, "weight");
    return made;
}

static const rgm_output_options *output_options_in(call *self, SEXP list)
{
    (void)self;
    rgm_output_options *made = (void *)R_alloc(1, sizeof *made);
    *made = (rgm_output_options){.size = sizeof *made};
    made->flags = count_in(list, "flags");
    made->format = text_in(list, "format");
    made->name = text_in(list, "name");
    made->spec = text_in(list, "spec");
    made->seed = count_in(list, "seed");
    made->part = count_in(list, "part");
    made->parts = count_in(list, "parts");
    made->nodes_output = text_in(list, "nodes_output");
    made->sample = count_in(list, "sample");
    return made;
}

static const rgm_census_options *census_options_in(call *self, SEXP list)
{
    (void)self;
    rgm_census_options *made = (void *)R_alloc(1, sizeof *made);
    *made = (rgm_census_options){.size = sizeof *made};
    made->flags = count_in(list, "flags");
    made->node_colors = text_in(list, "node_colors");
    made->edge_colors = text_in(list, "edge_colors");
    made->signs = text_in(list, "signs");
    made->fraction = real_in(list, "fraction");
    return made;
}

static const rgm_test_options *test_options_in(call *self, SEXP list)
{
    (void)self;
    rgm_test_options *made = (void *)R_alloc(1, sizeof *made);
    *made = (rgm_test_options){.size = sizeof *made};
    made->flags = count_in(list, "flags");
    made->null_name = text_in(list, "null_name");
    made->null_model = handle_in(self, list, "null_model", KIND_MODEL);
    made->samples = count_in(list, "samples");
    made->trials_per_edge = real_in(list, "trials_per_edge");
    made->times = reals_in(list, "times");
    made->partition = counts_in(list, "partition");
    made->times_by = text_in(list, "times_by");
    made->partition_by = text_in(list, "partition_by");
    made->node_colors = text_in(list, "node_colors");
    made->edge_colors = text_in(list, "edge_colors");
    made->signs = text_in(list, "signs");
    made->fraction = real_in(list, "fraction");
    return made;
}

static const rgm_compare_options *compare_options_in(call *self, SEXP list)
{
    (void)self;
    rgm_compare_options *made = (void *)R_alloc(1, sizeof *made);
    *made = (rgm_compare_options){.size = sizeof *made};
    made->flags = count_in(list, "flags");
    made->models = text_in(list, "models");
    made->samples = count_in(list, "samples");
    made->level = real_in(list, "level");
    made->times = reals_in(list, "times");
    made->partition = counts_in(list, "partition");
    made->times_by = text_in(list, "times_by");
    made->partition_by = text_in(list, "partition_by");
    made->formula = text_in(list, "formula");
    return made;
}

static const rgm_sweep_options *sweep_options_in(call *self, SEXP list)
{
    (void)self;
    rgm_sweep_options *made = (void *)R_alloc(1, sizeof *made);
    *made = (rgm_sweep_options){.size = sizeof *made};
    made->flags = count_in(list, "flags");
    made->samples = count_in(list, "samples");
    return made;
}

static const rgm_powerlaw_options *powerlaw_options_in(call *self, SEXP list)
{
    (void)self;
    rgm_powerlaw_options *made = (void *)R_alloc(1, sizeof *made);
    *made = (rgm_powerlaw_options){.size = sizeof *made};
    made->flags = count_in(list, "flags");
    made->xmin = real_in(list, "xmin");
    made->xmax = real_in(list, "xmax");
    made->samples = count_in(list, "samples");
    return made;
}

static const rgm_project_options *project_options_in(call *self, SEXP list)
{
    (void)self;
    rgm_project_options *made = (void *)R_alloc(1, sizeof *made);
    *made = (rgm_project_options){.size = sizeof *made};
    made->flags = count_in(list, "flags");
    made->mode = count_in(list, "mode");
    made->samples = count_in(list, "samples");
    made->level = real_in(list, "level");
    return made;
}

static const rgm_spec_values *spec_values_in(call *self, SEXP list)
{
    (void)self;
    rgm_spec_values *made = (void *)R_alloc(1, sizeof *made);
    *made = (rgm_spec_values){.size = sizeof *made};
    made->flags = count_in(list, "flags");
    made->vectors = vectors_in(list, "vectors");
    made->lengths = counts_in(list, "lengths");
    made->vector_count = count_in(list, "vector_count");
    made->graphs = handles_in(self, list, "graphs", KIND_GRAPH);
    made->graph_count = count_in(list, "graph_count");
    made->fitted_to = handle_in(self, list, "fitted_to", KIND_GRAPH);
    return made;
}

static const rgm_stats_options *stats_options_in(call *self, SEXP list)
{
    (void)self;
    rgm_stats_options *made = (void *)R_alloc(1, sizeof *made);
    *made = (rgm_stats_options){.size = sizeof *made};
    made->flags = count_in(list, "flags");
    made->sources = count_in(list, "sources");
    return made;
}

static const rgm_theory_options *theory_options_in(call *self, SEXP list)
{
    (void)self;
    rgm_theory_options *made = (void *)R_alloc(1, sizeof *made);
    *made = (rgm_theory_options){.size = sizeof *made};
    made->flags = count_in(list, "flags");
    made->source = node_in(list, "source");
    made->target = node_in(list, "target");
    made->edges = count_in(list, "edges");
    made->graph = handle_in(self, list, "graph", KIND_GRAPH);
    made->rows = count_in(list, "rows");
    return made;
}

static rgm_status call_attribute_from_reals(call *self)
{
    return rgm_attribute_from_reals(
        self->context,
        text_in(self->arguments, "name"),
        reals_in(self->arguments, "values"),
        count_in(self->arguments, "count"),
        attribute_out(self, "attribute"));
}

static rgm_status call_attribute_from_integers(call *self)
{
    return rgm_attribute_from_integers(
        self->context,
        text_in(self->arguments, "name"),
        integers_in(self->arguments, "values"),
        count_in(self->arguments, "count"),
        attribute_out(self, "attribute"));
}

static rgm_status call_attribute_from_booleans(call *self)
{
    return rgm_attribute_from_booleans(
        self->context,
        text_in(self->arguments, "name"),
        integers_in(self->arguments, "values"),
        count_in(self->arguments, "count"),
        attribute_out(self, "attribute"));
}

static rgm_status call_attribute_from_text(call *self)
{
    return rgm_attribute_from_text(
        self->context,
        text_in(self->arguments, "name"),
        texts_in(self->arguments, "texts"),
        count_in(self->arguments, "count"),
        attribute_out(self, "attribute"));
}

static rgm_status call_graph_annotate(call *self)
{
    return rgm_graph_annotate(
        self->context,
        handle_in(self, self->arguments, "graph", KIND_GRAPH),
        annotations_in(self, element(self->arguments, "annotations")),
        graph_out(self, "annotated"));
}

static rgm_status call_frame_write(call *self)
{
    return rgm_frame_write(
        self->context,
        count_in(self->arguments, "count"),
        handles_in(self, self->arguments, "columns", KIND_ATTRIBUTE),
        texts_in(self->arguments, "names"),
        on_bytes,
        self);
}

static rgm_status call_fit(call *self)
{
    return rgm_fit(
        self->context,
        text_in(self->arguments, "name"),
        handle_in(self, self->arguments, "graph", KIND_GRAPH),
        fit_options_in(self, element(self->arguments, "options")),
        result_out(self, "result"),
        model_out(self, "fitted"));
}

static rgm_status call_goodness(call *self)
{
    return rgm_goodness(
        self->context,
        handle_in(self, self->arguments, "graph", KIND_GRAPH),
        handle_in(self, self->arguments, "model", KIND_MODEL),
        goodness_options_in(self, element(self->arguments, "options")),
        result_out(self, "result"));
}

static rgm_status call_graph_new(call *self)
{
    return rgm_graph_new(
        self->context,
        count_in(self->arguments, "n"),
        nodes_in(self->arguments, "ends"),
        count_in(self->arguments, "edges"),
        small_count_in(self->arguments, "flags"),
        graph_out(self, "graph"));
}

static rgm_status call_graph_subgraph(call *self)
{
    return rgm_graph_subgraph(
        self->context,
        handle_in(self, self->arguments, "graph", KIND_GRAPH),
        nodes_in(self->arguments, "nodes"),
        count_in(self->arguments, "count"),
        graph_out(self, "subgraph"));
}

static rgm_status call_graph_edge_subgraph(call *self)
{
    return rgm_graph_edge_subgraph(
        self->context,
        handle_in(self, self->arguments, "graph", KIND_GRAPH),
        counts_in(self->arguments, "edges"),
        count_in(self->arguments, "count"),
        graph_out(self, "subgraph"));
}

static rgm_status call_graph_simplify(call *self)
{
    return rgm_graph_simplify(
        self->context,
        handle_in(self, self->arguments, "graph", KIND_GRAPH),
        graph_out(self, "simple"));
}

static rgm_status call_graph_degrees(call *self)
{
    return rgm_graph_degrees(
        self->context,
        handle_in(self, self->arguments, "graph", KIND_GRAPH),
        small_count_in(self->arguments, "direction"),
        numbers_out(self, "degrees", KIND_COUNTS));
}

static rgm_status call_graph_read(call *self)
{
    return rgm_graph_read(
        self->context,
        text_in(self->arguments, "path"),
        input_options_in(self, element(self->arguments, "options")),
        graph_out(self, "graph"),
        result_out(self, "report"));
}

static rgm_status call_graph_read_memory(call *self)
{
    return rgm_graph_read_memory(
        self->context,
        bytes_in(self->arguments, "bytes"),
        (size_t)count_in(self->arguments, "size"),
        input_options_in(self, element(self->arguments, "options")),
        graph_out(self, "graph"),
        result_out(self, "report"));
}

static rgm_status call_column_read(call *self)
{
    return rgm_column_read(
        self->context,
        text_in(self->arguments, "path"),
        input_options_in(self, element(self->arguments, "options")),
        result_out(self, "result"));
}

static rgm_status call_column_read_for_nodes(call *self)
{
    return rgm_column_read_for_nodes(
        self->context,
        text_in(self->arguments, "path"),
        handle_in(self, self->arguments, "graph", KIND_GRAPH),
        input_options_in(self, element(self->arguments, "options")),
        result_out(self, "result"));
}

static rgm_status call_graph_write(call *self)
{
    return rgm_graph_write(
        self->context,
        handle_in(self, self->arguments, "graph", KIND_GRAPH),
        text_in(self->arguments, "path"),
        output_options_in(self, element(self->arguments, "options")),
        result_out(self, "report"));
}

static rgm_status call_graph_write_sink(call *self)
{
    return rgm_graph_write_sink(
        self->context,
        handle_in(self, self->arguments, "graph", KIND_GRAPH),
        output_options_in(self, element(self->arguments, "options")),
        on_bytes,
        self,
        result_out(self, "report"));
}

static rgm_status call_model_write(call *self)
{
    return rgm_model_write(
        self->context,
        handle_in(self, self->arguments, "model", KIND_MODEL),
        text_in(self->arguments, "path"),
        output_options_in(self, element(self->arguments, "options")),
        result_out(self, "report"));
}

static rgm_status call_model_write_spec(call *self)
{
    return rgm_model_write_spec(
        self->context,
        handle_in(self, self->arguments, "model", KIND_MODEL),
        on_bytes,
        self);
}

static rgm_status call_model_stream(call *self)
{
    return rgm_model_stream(
        self->context,
        handle_in(self, self->arguments, "model", KIND_MODEL),
        count_in(self->arguments, "part"),
        count_in(self->arguments, "parts"),
        on_edges,
        self);
}

static rgm_status call_motif_census(call *self)
{
    return rgm_motif_census(
        self->context,
        handle_in(self, self->arguments, "graph", KIND_GRAPH),
        small_count_in(self->arguments, "size"),
        census_options_in(self, element(self->arguments, "options")),
        result_out(self, "result"));
}

static rgm_status call_motif_instances(call *self)
{
    return rgm_motif_instances(
        self->context,
        handle_in(self, self->arguments, "graph", KIND_GRAPH),
        small_count_in(self->arguments, "size"),
        text_in(self->arguments, "motif"),
        census_options_in(self, element(self->arguments, "options")),
        count_in(self->arguments, "limit"),
        result_out(self, "result"));
}

static rgm_status call_coreness(call *self)
{
    return rgm_coreness(
        self->context,
        handle_in(self, self->arguments, "graph", KIND_GRAPH),
        numbers_out(self, "coreness", KIND_COUNTS));
}

static rgm_status call_strengths(call *self)
{
    return rgm_strengths(
        self->context,
        handle_in(self, self->arguments, "graph", KIND_GRAPH),
        small_count_in(self->arguments, "direction"),
        numbers_out(self, "strengths", KIND_REALS));
}

static rgm_status call_weighted_clustering(call *self)
{
    return rgm_weighted_clustering(
        self->context,
        handle_in(self, self->arguments, "graph", KIND_GRAPH),
        small_count_in(self->arguments, "kind"),
        numbers_out(self, "clustering", KIND_REALS));
}

static rgm_status call_node_table(call *self)
{
    return rgm_node_table(
        self->context,
        handle_in(self, self->arguments, "graph", KIND_GRAPH),
        result_out(self, "result"));
}

static rgm_status call_model_of_null(call *self)
{
    return rgm_model_of_null(
        self->context,
        handle_in(self, self->arguments, "graph", KIND_GRAPH),
        test_options_in(self, element(self->arguments, "options")),
        model_out(self, "model"));
}

static rgm_status call_test_motifs(call *self)
{
    return rgm_test_motifs(
        self->context,
        handle_in(self, self->arguments, "graph", KIND_GRAPH),
        small_count_in(self->arguments, "size"),
        test_options_in(self, element(self->arguments, "options")),
        result_out(self, "result"));
}

static rgm_status call_test_statistics(call *self)
{
    return rgm_test_statistics(
        self->context,
        handle_in(self, self->arguments, "graph", KIND_GRAPH),
        text_in(self->arguments, "statistics"),
        test_options_in(self, element(self->arguments, "options")),
        result_out(self, "result"));
}

static rgm_status call_test_callback(call *self)
{
    return rgm_test_callback(
        self->context,
        handle_in(self, self->arguments, "graph", KIND_GRAPH),
        count_in(self->arguments, "count"),
        texts_in(self->arguments, "names"),
        on_statistic,
        self,
        test_options_in(self, element(self->arguments, "options")),
        result_out(self, "result"));
}

static rgm_status call_test_small_world(call *self)
{
    return rgm_test_small_world(
        self->context,
        handle_in(self, self->arguments, "graph", KIND_GRAPH),
        test_options_in(self, element(self->arguments, "options")),
        result_out(self, "result"));
}

static rgm_status call_compare(call *self)
{
    return rgm_compare(
        self->context,
        handle_in(self, self->arguments, "graph", KIND_GRAPH),
        compare_options_in(self, element(self->arguments, "options")),
        result_out(self, "result"));
}

static rgm_status call_sweep(call *self)
{
    return rgm_sweep(
        self->context,
        text_in(self->arguments, "spec"),
        text_in(self->arguments, "parameter"),
        reals_in(self->arguments, "values"),
        count_in(self->arguments, "count"),
        text_in(self->arguments, "statistics"),
        sweep_options_in(self, element(self->arguments, "options")),
        result_out(self, "result"));
}

static rgm_status call_node_orbits(call *self)
{
    return rgm_node_orbits(
        self->context,
        handle_in(self, self->arguments, "graph", KIND_GRAPH),
        small_count_in(self->arguments, "size"),
        result_out(self, "result"));
}

static rgm_status call_edge_orbits(call *self)
{
    return rgm_edge_orbits(
        self->context,
        handle_in(self, self->arguments, "graph", KIND_GRAPH),
        small_count_in(self->arguments, "size"),
        result_out(self, "result"));
}

static rgm_status call_triad_roles(call *self)
{
    return rgm_triad_roles(
        self->context,
        handle_in(self, self->arguments, "graph", KIND_GRAPH),
        result_out(self, "result"));
}

static rgm_status call_graphlet_distances(call *self)
{
    return rgm_graphlet_distances(
        self->context,
        (size_t)count_in(self->arguments, "count"),
        handles_in(self, self->arguments, "graphs", KIND_GRAPH),
        texts_in(self->arguments, "names"),
        result_out(self, "result"));
}

static rgm_status call_powerlaw_fit(call *self)
{
    return rgm_powerlaw_fit(
        self->context,
        reals_in(self->arguments, "values"),
        count_in(self->arguments, "count"),
        powerlaw_options_in(self, element(self->arguments, "options")),
        result_out(self, "result"));
}

static rgm_status call_powerlaw_fit_degrees(call *self)
{
    return rgm_powerlaw_fit_degrees(
        self->context,
        handle_in(self, self->arguments, "graph", KIND_GRAPH),
        small_count_in(self->arguments, "direction"),
        powerlaw_options_in(self, element(self->arguments, "options")),
        result_out(self, "result"));
}

static rgm_status call_powerlaw_sample(call *self)
{
    return rgm_powerlaw_sample(
        self->context,
        real_in(self->arguments, "alpha"),
        real_in(self->arguments, "xmin"),
        real_in(self->arguments, "xmax"),
        small_count_in(self->arguments, "flags"),
        count_in(self->arguments, "count"),
        numbers_out(self, "values", KIND_REALS));
}

static rgm_status call_project(call *self)
{
    return rgm_project(
        self->context,
        handle_in(self, self->arguments, "graph", KIND_GRAPH),
        project_options_in(self, element(self->arguments, "options")),
        result_out(self, "result"),
        graph_out(self, "backbone"));
}

static rgm_status call_model_from_values(call *self)
{
    return rgm_model_from_values(
        self->context,
        text_in(self->arguments, "spec"),
        spec_values_in(self, element(self->arguments, "values")),
        model_out(self, "model"));
}

static rgm_status call_registry(call *self)
{
    return rgm_registry(
        self->context,
        result_out(self, "result"));
}

static rgm_status call_check_graphical(call *self)
{
    return rgm_check_graphical(
        self->context,
        count_in(self->arguments, "n"),
        counts_in(self->arguments, "degrees"),
        counts_in(self->arguments, "in_degrees"),
        small_count_in(self->arguments, "flags"));
}

static rgm_status call_graph_from_degrees(call *self)
{
    return rgm_graph_from_degrees(
        self->context,
        count_in(self->arguments, "n"),
        counts_in(self->arguments, "degrees"),
        counts_in(self->arguments, "in_degrees"),
        small_count_in(self->arguments, "flags"),
        graph_out(self, "graph"));
}

static rgm_status call_model_with_trials(call *self)
{
    return rgm_model_with_trials(
        self->context,
        handle_in(self, self->arguments, "model", KIND_MODEL),
        count_in(self->arguments, "trials"),
        model_out(self, "copy"));
}

static rgm_status call_model_sample_report(call *self)
{
    return rgm_model_sample_report(
        self->context,
        handle_in(self, self->arguments, "model", KIND_MODEL),
        graph_out(self, "graph"),
        result_out(self, "report"));
}

static rgm_status call_components(call *self)
{
    return rgm_components(
        self->context,
        handle_in(self, self->arguments, "graph", KIND_GRAPH),
        numbers_out(self, "count", KIND_COUNTS),
        numbers_out(self, "largest", KIND_COUNTS),
        numbers_out(self, "labels", KIND_NODES));
}

static rgm_status call_graph_largest_component(call *self)
{
    return rgm_graph_largest_component(
        self->context,
        handle_in(self, self->arguments, "graph", KIND_GRAPH),
        graph_out(self, "component"));
}

static rgm_status call_local_clustering(call *self)
{
    return rgm_local_clustering(
        self->context,
        handle_in(self, self->arguments, "graph", KIND_GRAPH),
        numbers_out(self, "clustering", KIND_REALS));
}

static rgm_status call_degree_table(call *self)
{
    return rgm_degree_table(
        self->context,
        handle_in(self, self->arguments, "graph", KIND_GRAPH),
        result_out(self, "result"));
}

static rgm_status call_distances(call *self)
{
    return rgm_distances(
        self->context,
        handle_in(self, self->arguments, "graph", KIND_GRAPH),
        stats_options_in(self, element(self->arguments, "options")),
        result_out(self, "result"));
}

static rgm_status call_stats(call *self)
{
    return rgm_stats(
        self->context,
        handle_in(self, self->arguments, "graph", KIND_GRAPH),
        stats_options_in(self, element(self->arguments, "options")),
        result_out(self, "result"));
}

static rgm_status call_stats_formula(call *self)
{
    return rgm_stats_formula(
        self->context,
        handle_in(self, self->arguments, "graph", KIND_GRAPH),
        text_in(self->arguments, "formula"),
        result_out(self, "result"));
}

static rgm_status call_define_graph(call *self)
{
    return rgm_define_graph(
        self->context,
        text_in(self->arguments, "name"),
        handle_in(self, self->arguments, "graph", KIND_GRAPH));
}

static rgm_status call_model_theory(call *self)
{
    return rgm_model_theory(
        self->context,
        handle_in(self, self->arguments, "model", KIND_MODEL),
        theory_options_in(self, element(self->arguments, "options")),
        result_out(self, "result"));
}

const named_function FUNCTIONS[] = {
    {"rgm_attribute_from_reals", call_attribute_from_reals},
    {"rgm_attribute_from_integers", call_attribute_from_integers},
    {"rgm_attribute_from_booleans", call_attribute_from_booleans},
    {"rgm_attribute_from_text", call_attribute_from_text},
    {"rgm_graph_annotate", call_graph_annotate},
    {"rgm_frame_write", call_frame_write},
    {"rgm_fit", call_fit},
    {"rgm_goodness", call_goodness},
    {"rgm_graph_new", call_graph_new},
    {"rgm_graph_subgraph", call_graph_subgraph},
    {"rgm_graph_edge_subgraph", call_graph_edge_subgraph},
    {"rgm_graph_simplify", call_graph_simplify},
    {"rgm_graph_degrees", call_graph_degrees},
    {"rgm_graph_read", call_graph_read},
    {"rgm_graph_read_memory", call_graph_read_memory},
    {"rgm_column_read", call_column_read},
    {"rgm_column_read_for_nodes", call_column_read_for_nodes},
    {"rgm_graph_write", call_graph_write},
    {"rgm_graph_write_sink", call_graph_write_sink},
    {"rgm_model_write", call_model_write},
    {"rgm_model_write_spec", call_model_write_spec},
    {"rgm_model_stream", call_model_stream},
    {"rgm_motif_census", call_motif_census},
    {"rgm_motif_instances", call_motif_instances},
    {"rgm_coreness", call_coreness},
    {"rgm_strengths", call_strengths},
    {"rgm_weighted_clustering", call_weighted_clustering},
    {"rgm_node_table", call_node_table},
    {"rgm_model_of_null", call_model_of_null},
    {"rgm_test_motifs", call_test_motifs},
    {"rgm_test_statistics", call_test_statistics},
    {"rgm_test_callback", call_test_callback},
    {"rgm_test_small_world", call_test_small_world},
    {"rgm_compare", call_compare},
    {"rgm_sweep", call_sweep},
    {"rgm_node_orbits", call_node_orbits},
    {"rgm_edge_orbits", call_edge_orbits},
    {"rgm_triad_roles", call_triad_roles},
    {"rgm_graphlet_distances", call_graphlet_distances},
    {"rgm_powerlaw_fit", call_powerlaw_fit},
    {"rgm_powerlaw_fit_degrees", call_powerlaw_fit_degrees},
    {"rgm_powerlaw_sample", call_powerlaw_sample},
    {"rgm_project", call_project},
    {"rgm_model_from_values", call_model_from_values},
    {"rgm_registry", call_registry},
    {"rgm_check_graphical", call_check_graphical},
    {"rgm_graph_from_degrees", call_graph_from_degrees},
    {"rgm_model_with_trials", call_model_with_trials},
    {"rgm_model_sample_report", call_model_sample_report},
    {"rgm_components", call_components},
    {"rgm_graph_largest_component", call_graph_largest_component},
    {"rgm_local_clustering", call_local_clustering},
    {"rgm_degree_table", call_degree_table},
    {"rgm_distances", call_distances},
    {"rgm_stats", call_stats},
    {"rgm_stats_formula", call_stats_formula},
    {"rgm_define_graph", call_define_graph},
    {"rgm_model_theory", call_model_theory},
    {NULL, NULL}};

const named_constant CONSTANTS[] = {
    {"RGM_DROP_NODE_ATTRIBUTES", RGM_DROP_NODE_ATTRIBUTES},
    {"RGM_DROP_EDGE_ATTRIBUTES", RGM_DROP_EDGE_ATTRIBUTES},
    {"RGM_DROP_WEIGHT", RGM_DROP_WEIGHT},
    {"RGM_DROP_MODES", RGM_DROP_MODES},
    {"RGM_ERROR_ARGUMENT", RGM_ERROR_ARGUMENT},
    {"RGM_ERROR_MEMORY", RGM_ERROR_MEMORY},
    {"RGM_ERROR_IO", RGM_ERROR_IO},
    {"RGM_ERROR_FORMAT", RGM_ERROR_FORMAT},
    {"RGM_ERROR_OVERFLOW", RGM_ERROR_OVERFLOW},
    {"RGM_ERROR_DATA", RGM_ERROR_DATA},
    {"RGM_DIRECTED", RGM_DIRECTED},
    {"RGM_FIT_ORDERED", RGM_FIT_ORDERED},
    {"RGM_FIT_QUICK", RGM_FIT_QUICK},
    {"RGM_FIT_PSEUDO", RGM_FIT_PSEUDO},
    {"RGM_FIT_PROBABILITIES", RGM_FIT_PROBABILITIES},
    {"RGM_FIT_TRACE", RGM_FIT_TRACE},
    {"RGM_FIT_FLAT", RGM_FIT_FLAT},
    {"RGM_FIT_NESTED", RGM_FIT_NESTED},
    {"RGM_FIT_CERTAINTY", RGM_FIT_CERTAINTY},
    {"RGM_OUT", RGM_OUT},
    {"RGM_IN", RGM_IN},
    {"RGM_ALL", RGM_ALL},
    {"RGM_INPUT_DIRECTED", RGM_INPUT_DIRECTED},
    {"RGM_INPUT_UNDIRECTED", RGM_INPUT_UNDIRECTED},
    {"RGM_INPUT_REVERSE", RGM_INPUT_REVERSE},
    {"RGM_INPUT_ORDERED", RGM_INPUT_ORDERED},
    {"RGM_INPUT_MIN_WEIGHT", RGM_INPUT_MIN_WEIGHT},
    {"RGM_INPUT_HEADER", RGM_INPUT_HEADER},
    {"RGM_INPUT_NO_HEADER", RGM_INPUT_NO_HEADER},
    {"RGM_INPUT_CATEGORIES", RGM_INPUT_CATEGORIES},
    {"RGM_INPUT_TWO_MODE", RGM_INPUT_TWO_MODE},
    {"RGM_INPUT_ONE_MODE", RGM_INPUT_ONE_MODE},
    {"RGM_INPUT_FOLD_CASE", RGM_INPUT_FOLD_CASE},
    {"RGM_INPUT_NO_ATTRIBUTES", RGM_INPUT_NO_ATTRIBUTES},
    {"RGM_OUTPUT_NO_HEADER", RGM_OUTPUT_NO_HEADER},
    {"RGM_OUTPUT_SEED", RGM_OUTPUT_SEED},
    {"RGM_OUTPUT_LOSSLESS", RGM_OUTPUT_LOSSLESS},
    {"RGM_CENSUS_ALL_TRIADS", RGM_CENSUS_ALL_TRIADS},
    {"RGM_CENSUS_NON_INDUCED", RGM_CENSUS_NON_INDUCED},
    {"RGM_BARRAT", RGM_BARRAT},
    {"RGM_ONNELA", RGM_ONNELA},
    {"RGM_TEST_ALL_TRIADS", RGM_TEST_ALL_TRIADS},
    {"RGM_TEST_NON_INDUCED", RGM_TEST_NON_INDUCED},
    {"RGM_TEST_DISTRIBUTION", RGM_TEST_DISTRIBUTION},
    {"RGM_POWERLAW_CONTINUOUS", RGM_POWERLAW_CONTINUOUS},
    {"RGM_POWERLAW_NO_BOOTSTRAP", RGM_POWERLAW_NO_BOOTSTRAP},
    {"RGM_POWERLAW_NO_RIVALS", RGM_POWERLAW_NO_RIVALS},
    {"RGM_POWERLAW_CURVE", RGM_POWERLAW_CURVE},
    {"RGM_PROJECT_SIMULATE", RGM_PROJECT_SIMULATE},
    {"RGM_STATS_EXACT", RGM_STATS_EXACT},
    {"RGM_STATS_ALONG_ARCS", RGM_STATS_ALONG_ARCS},
    {"RGM_THEORY_PAIR", RGM_THEORY_PAIR},
    {"RGM_THEORY_EDGES", RGM_THEORY_EDGES},
    {NULL, 0}};
