/* Uses that read and write files. */
#include "uses.h"

#include <string.h>

/* A data frame on its way to the reader. */
rgm_status frame(performance *self)
{
    rgm_context *on = self->context;
    RGM_OWNED(rgm_attribute) texts = NULL;
    RGM_OWNED(rgm_attribute) reals = NULL;
    RGM_TRY(rgm_attribute_from_text(on, "a", (const char *[]){"x\"", NULL}, 2, &texts));
    RGM_TRY(rgm_attribute_from_reals(on, "b", (const double[]){-1, 0.5}, 2, &reals));
    return rgm_frame_write(on, 2, (const rgm_attribute *[]){texts, reals},
                           (const char *[]){"", "b"}, digest_bytes, &self->digest);
}

rgm_status round_trip(performance *self)
{
    rgm_context *on = self->context;
    RGM_OWNED(rgm_graph) graph = NULL;
    RGM_OWNED(rgm_graph) again = NULL;
    rgm_result *report;
    rgm_output_options output = {sizeof output, .format = self->scenario->word,
                                 .flags = self->scenario->number};
    rgm_input_options input = {sizeof input, .format = self->scenario->word, .name = "the file"};
    RGM_TRY(given_graph(self, &graph));
    RGM_TRY(rgm_graph_write_sink(on, graph, &output, digest_bytes, &self->digest, NULL));
    RGM_TRY(absorb(self, rgm_graph_write(on, graph, self->path, &output, &report), &report));
    RGM_TRY(absorb(self, rgm_graph_read(on, self->path, &input, &again, &report), &report));
    digest_graph(&self->digest, again);
    return RGM_OK;
}

rgm_status write_sample(performance *self)
{
    rgm_context *on = self->context;
    RGM_OWNED(rgm_model) model = NULL;
    rgm_graph *graph;
    rgm_output_options output = {sizeof output, self->scenario->number, self->scenario->word};
    rgm_input_options input = {sizeof input, .name = "the file"};
    RGM_TRY(rgm_model_from_spec(on, self->scenario->spec, &model));
    RGM_OWNED(rgm_result) losses = NULL;
    RGM_TRY(rgm_model_write(on, model, self->path, &output, &losses));
    RGM_TRY(rgm_result_add_note(on, losses, "A note of the caller's."));
    RGM_TRY(rgm_result_write(on, losses, RGM_LAYOUT_JSON, digest_bytes, &self->digest));
    RGM_TRY(absorb_graph(self, rgm_graph_read(on, self->path, &input, &graph, NULL), &graph));
    output.nodes_output = self->path;
    return rgm_model_write_sink(on, model, &output, digest_bytes, &self->digest, NULL);
}

RGM_DEFINE_OWNED(rgm_file)
RGM_DEFINE_OWNED(rgm_edge_writer)

rgm_status stream_to_sink(performance *self)
{
    rgm_context *on = self->context;
    RGM_OWNED(rgm_edge_writer) writer = NULL;
    rgm_output_options output = {sizeof output, .format = self->scenario->word};
    rgm_result *report;
    RGM_TRY(rgm_edge_writer_new(on, 4, 0, &output, digest_bytes, &self->digest, &writer));
    rgm_edge_writer_add(writer, (rgm_node[]){0, 1, 1, 2}, 2);
    return absorb(self, rgm_edge_writer_finish(on, writer, &report), &report);
}

static rgm_status read_tables(performance *self)
{
    static const char nodes[] = "id,k\nb,x\nA,y\nc,NA\nd,y\n";
    static const char *const tables[] = {"p,q,w,k\na,b,0,x\nA,c,1,y\nb,c,2,007\n",
                                         ",a,b\na,0,0.3\nb,0.30000001,0\n", "a b {'weight': 2}\n"};
    rgm_input_options options = {sizeof options, RGM_INPUT_FOLD_CASE, .nodes_bytes = nodes,
                                 .nodes_size = strlen(nodes)};
    for (size_t i = 0; i < RGM_COUNT_OF(tables); i++) {
        RGM_OWNED(rgm_graph) graph = NULL;
        rgm_result *report;
        RGM_TRY(absorb(self,
                       rgm_graph_read_memory(self->context, tables[i], strlen(tables[i]), &options,
                                             &graph, &report),
                       &report));
        digest_graph(&self->digest, graph);
    }
    return RGM_OK;
}

rgm_status read_text(performance *self)
{
    static const char edges[] = "from,to,weight\nb,a,0.5\na,c,2.5\nc,b,1.5\n";
    static const char values[] = "node,value\nc,1.5\nb,3\na,6.25\n";
    rgm_context *on = self->context;
    RGM_OWNED(rgm_graph) graph = NULL;
    RGM_OWNED(rgm_file) file = NULL;
    rgm_result *result;
    rgm_input_options heavy = {sizeof heavy, .min_weight = 1.25};
    rgm_input_options named = {sizeof named, .name = "the file"};
    RGM_TRY(rgm_graph_read_memory(on, edges, strlen(edges), &heavy, &graph, NULL));
    digest_graph(&self->digest, graph);
    RGM_TRY(read_tables(self));
    RGM_TRY(
        absorb(self, rgm_column_read_memory(on, values, strlen(values), NULL, &result), &result));
    RGM_TRY(rgm_file_open(on, self->path, &file));
    rgm_file_write(file, values, strlen(values));
    RGM_TRY(rgm_file_close(on, file));
    RGM_TRY(rgm_file_commit(on, file));
    RGM_OWNED(rgm_graph) people = NULL;
    RGM_TRY(rgm_graph_read_nodes(on, self->path, &named, &people, NULL));
    digest_graph(&self->digest, people);
    RGM_TRY(absorb(self, rgm_column_read(on, self->path, &named, &result), &result));
    return absorb(self, rgm_column_read_for_nodes(on, self->path, graph, &named, &result), &result);
}
