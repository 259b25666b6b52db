/* A 64-bit FNV-1a hash of whatever a call produced. */
#ifndef RGM_TESTS_DIGEST_H
#define RGM_TESTS_DIGEST_H

#include "support/suite.h"

#define EMPTY_DIGEST UINT64_C(0xcbf29ce484222325)

/* Sinks whose `digest` is a uint64_t. Nodes are hashed as little-endian on any machine. */
int digest_bytes(void *digest, const char *bytes, size_t size);
int digest_edges(void *digest, const rgm_node *ends, size_t edges);

void digest_graph(uint64_t *digest, const rgm_graph *graph);

#endif
