/* The files that a command line names as its input. */
#ifndef RGM_TOOLS_INPUTS_H
#define RGM_TOOLS_INPUTS_H

#include "tool.h"

/* `is_certain` is false for a word in a spec or a formula that need not be a file's name, such as
 * the X of nodematch(X). A status other than 0 ends the visit. */
typedef int (*input_visitor)(void *user, const char *path, bool is_certain);

/* Visits the operands and the options that are files, and the files within specs and formulas, as
 * in key=@FILE, key=graph:FILE and edgecov(FILE). */
int visit_inputs(const invocation *call, input_visitor visit, void *user);

/* Whether the path is `-`, or another name for standard input. */
bool is_standard_input(const char *path);

#endif
