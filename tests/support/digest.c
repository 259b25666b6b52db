#include "support/digest.h"

#include <string.h>

int digest_bytes(void *digest, const char *bytes, size_t size)
{
    uint64_t hash = *(uint64_t *)digest;
    for (size_t i = 0; i < size; i++) {
        hash = (hash ^ (unsigned char)bytes[i]) * UINT64_C(0x100000001b3);
    }
    *(uint64_t *)digest = hash;
    return 0;
}

int digest_edges(void *digest, const rgm_node *ends, size_t edges)
{
    for (size_t i = 0; i < 2 * edges; i++) {
        rgm_node node = ends[i];
        digest_bytes(
            digest, (char[]){(char)node, (char)(node >> 8), (char)(node >> 16), (char)(node >> 24)},
            4);
    }
    return 0;
}

void digest_graph(uint64_t *digest, const rgm_graph *graph)
{
    digest_edges(digest, graph->ends, graph->edges);
    for (rgm_node node = 0; node < graph->nodes->names.count; node++) {
        const char *name = rgm_graph_node_name(graph, node);
        digest_bytes(digest, name, strlen(name) + 1);
    }
}
