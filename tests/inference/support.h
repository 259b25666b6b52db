/* What the tests of this folder share. */
#ifndef RGM_TESTS_INFERENCE_SUPPORT_H
#define RGM_TESTS_INFERENCE_SUPPORT_H

#include "support/law.h"
#include "support/results.h"

/* A file of the shared data, read with rgm_input_flag bits, or NULL after reporting a skip. */
rgm_graph *real_network(const char *name, uint64_t flags);

/* The two have the same JSON. */
void assert_same_and_free(rgm_result *first, rgm_result *second);

#endif
