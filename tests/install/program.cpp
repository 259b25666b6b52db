// Uses the installed headers and library from C++. A complete graph on 5 nodes has 10 triangles.
#include <iostream>
#include <memory>
#include <rgm/rgm.h>

int main()
{
    std::unique_ptr<rgm_context, decltype(&rgm_context_free)> context(rgm_context_new(1),
                                                                      rgm_context_free);
    rgm_model *model = nullptr;
    rgm_graph *graph = nullptr;
    uint64_t triangles = 0;
    bool failed = rgm_model_gnp(context.get(), 5, 1.0, 0, &model) ||
                  rgm_model_sample(context.get(), model, &graph) ||
                  rgm_count_triangles(context.get(), graph, &triangles);
    std::cout << triangles << " triangles" << rgm_context_error(context.get()) << '\n';
    rgm_graph_free(graph);
    rgm_model_free(model);
    return failed;
}
