/* Runs gnuplot and Graphviz. No shell is involved, and they are given no file's name. */
#ifndef RGM_TOOLS_PLOT_PROGRAM_H
#define RGM_TOOLS_PLOT_PROGRAM_H

#include "text.h"

typedef enum {
    GNUPLOT,
    GRAPHVIZ
} program;

/* Fails, and says what to install, unless the program runs. */
int require_program(const invocation *call, program which);

/* Gives `input` to the program, with up to two options that may be NULL, and adds what it prints to
 * `output`. Ctrl-C ends the program. */
int run_program(const invocation *call, program which, const char *first, const char *second,
                const text *input, text *output);

#endif
