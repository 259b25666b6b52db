/* The options of a census, which rgm motifs and rgm plot motifs share. */
#ifndef RGM_TOOLS_MOTIF_OPTIONS_H
#define RGM_TOOLS_MOTIF_OPTIONS_H

#include "tool.h"

extern const tool_option census_options[];

/* Fills the fields of both structs that say what is counted. */
int read_census_options(const invocation *call, rgm_census_options *counting,
                        rgm_test_options *testing);

#endif
