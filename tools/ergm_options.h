/* The options of an ERGM's fit, for every command that runs one. */
#ifndef RGM_TOOLS_ERGM_OPTIONS_H
#define RGM_TOOLS_ERGM_OPTIONS_H

#include "tool.h"

extern const tool_option ergm_options[];

/* What the fit's options point into. */
typedef struct {
    double *offsets;
    rgm_graph *missing;
} ergm_data;

void ergm_data_clear(ergm_data *data);
#define ERGM_DATA(name) __attribute__((cleanup(ergm_data_clear))) ergm_data name = {0}

/* Fills in `formula`, `constraints`, `offsets` and `missing`, for a fit to `graph`. */
int read_ergm_options(invocation *call, const rgm_graph *graph, ergm_data *data,
                      rgm_fit_options *options);

#endif
