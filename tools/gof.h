/* What rgm gof and rgm plot gof share. */
#ifndef RGM_TOOLS_GOF_H
#define RGM_TOOLS_GOF_H

#include "tool.h"

/* Checks `graph` against the model of --model, under --stat and --samples. */
int run_goodness(invocation *call, const rgm_graph *graph, rgm_result **result);

#endif
