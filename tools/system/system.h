/* What the tool needs of the system. It shares the library's layer over files, so that both read a
 * path in the same way. */
#ifndef RGM_TOOLS_SYSTEM_H
#define RGM_TOOLS_SYSTEM_H

#include "../../lib/system/bytes.h"
#include "../../lib/system/files.h"
#include "../../lib/system/stateless.h"

#include <stdio.h>

/* Makes the arguments and the console UTF-8, and lets the standard streams pass bytes unchanged. */
void prepare_process(int *count, char ***words);

/* 0, or -1 and errno. */
int draw_entropy(uint64_t *bits);

/* Calls `handler` once for each request to stop, such as Ctrl-C. A second one ends the process. */
void catch_stop_signals(void (*handler)(int number));

/* Ends the process as a closed pipe would, if nobody reads its standard output. */
void die_if_output_is_unread(void);

/* Whether standard error is a terminal that takes ANSI escapes. */
bool can_draw_on_terminal(void);

/* A nameless file for reading and writing, or NULL and errno. */
FILE *open_scratch_file(void);

typedef struct {
    intptr_t process;
    int output; /* The reading end of a pipe from its standard output. */
} child;

/* Starts words[0], which is looked for on the path. Returns an errno. */
int start_child(const char *const *words, int input, int complaints, child *started);

/* Closes the pipe and waits, after killing the child if `must_kill`. Returns its exit status, or
 * else -1 and the name of the signal that ended it. */
int finish_child(const child *started, bool must_kill, const char **signal_name);

#endif
