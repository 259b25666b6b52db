/* rgm orbits: the part that each node or edge plays in small subgraphs. */
#include "files.h"

enum {
    DEFAULT_SIZE = 4
};

static const tool_option orbit_options[] = {
    {"size", OPTION_INTEGER, "K", "nodes in the largest graphlets: 3 to 5 (default: 4)", 0},
    {"edges", OPTION_FLAG, NULL, "count for each edge, to size 4", 0},
    {"triad-roles", OPTION_FLAG, NULL, "count each node's roles in directed triads", 0},
    {0},
};

static int print_distances(invocation *call)
{
    size_t count = (size_t)call->operand_count;
    rgm_graph **graphs = calloc(count, sizeof *graphs);
    if (!graphs) {
        return fail(call, "out of memory");
    }
    int status = 0;
    for (size_t i = 0; i < count && status == 0; i++) {
        status = read_graph(call, call->operands[i], &graphs[i]);
    }
    OWNED(rgm_result) result = NULL;
    if (status == 0) {
        status = exit_status_of(
            call, rgm_graphlet_distances(call->context, count, (const rgm_graph *const *)graphs,
                                         (const char *const *)call->operands, &result));
    }
    for (size_t i = 0; i < count; i++) {
        rgm_graph_free(graphs[i]);
    }
    free((void *)graphs);
    return status ? status : print_result(call, result);
}

static int run(invocation *call)
{
    bool roles = option_given(call, "triad-roles");
    bool edges = option_given(call, "edges");
    bool sized = option_given(call, "size");
    if (call->operand_count > 1) {
        return roles || edges || sized
                   ? fail_usage(call, "the distance between graphs is always of the nodes' orbits "
                                      "to size 4, so it takes no --size, --edges or --triad-roles")
                   : print_distances(call);
    }
    uint64_t size = option_integer(call, "size", DEFAULT_SIZE);
    if (roles && (edges || (sized && size != 3))) {
        return fail_usage(call, "--triad-roles counts for nodes, at size 3");
    }
    if (size > UINT32_MAX) {
        return fail_usage(call, "--size is %s; it must be from 3 to 5", option_text(call, "size"));
    }
    OWNED(rgm_graph) graph = NULL;
    TRY(read_graph(call, call->operands[0], &graph));
    OWNED(rgm_result) result = NULL;
    if (roles) {
        TRY_LIBRARY(call, rgm_triad_roles(call->context, graph, &result));
    } else if (edges) {
        TRY_LIBRARY(call, rgm_edge_orbits(call->context, graph, (uint32_t)size, &result));
    } else {
        TRY_LIBRARY(call, rgm_node_orbits(call->context, graph, (uint32_t)size, &result));
    }
    return print_result(call, result);
}

const command orbits_command = {
    .name = "orbits",
    .operands = "FILE...",
    .summary = "Count each node's roles in small subgraphs, or compare graphs by them",
    .help = "Gives each node's graphlet degree vector: how often it is in each orbit of the\n"
            "connected graphs on up to K nodes. Orbits are numbered as in ORCA: o0 is the degree,\n"
            "o3 the triangles, and o14 the cliques of four. They ignore direction.\n"
            "With several files it gives the graphlet correlation distance (GCD-11) of each two.\n"
            "\n"
            "Examples:\n"
            "  rgm orbits karate.gml --size 5 --tsv\n"
            "  rgm orbits regulation.txt --directed --triad-roles\n"
            "  rgm orbits karate.gml dolphins.gml football.gml\n",
    .fewest_operands = 1,
    .most_operands = ANY_NUMBER,
    .options = {orbit_options, input_options, result_options},
    .run = run,
};
