/* What the commands of rgm share. Of librgm, the tool uses the public API alone. */
#ifndef RGM_TOOLS_TOOL_H
#define RGM_TOOLS_TOOL_H

#include "system/system.h"

#include <rgm/rgm.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    EXIT_USAGE = 2,
    MOST_OPTION_GROUPS = 8,
    MOST_OPTIONS = 96,
    INPUT_NOTES_SIZE = 16384,
    LONGEST_COLUMN_NAME = 256,
    ANY_NUMBER = 1 << 30
};

typedef enum {
    OPTION_FLAG,
    OPTION_INTEGER,
    OPTION_REAL,
    OPTION_TEXT
} option_kind;

/* An array of these, ended by a zeroed one, is a group that commands can share. */
typedef struct {
    const char *name; /* Without the dashes. */
    option_kind kind;
    const char *value; /* What the help calls its value, such as "FILE". */
    const char *help;
    char letter;
} tool_option;

typedef struct invocation invocation;

typedef struct {
    const char *name;
    const char *operands; /* As in "MODEL FILE". */
    const char *summary;  /* One line. */
    const char *help;     /* Paragraphs, then examples. */
    int fewest_operands;
    int most_operands;
    const tool_option *options[MOST_OPTION_GROUPS];
    const char *listing;          /* A table of rgm_registry() for the help to list, or NULL. */
    int (*run)(invocation *call); /* Returns the exit status. */
} command;

struct invocation {
    const command *command;
    rgm_context *context;
    uint64_t seed;
    bool seed_announced;
    bool silent; /* Prints no result, note or progress: for all MPI ranks but the first. */
    /* If the first graph that was read is a table, the columns of its ends and its weight. */
    char table_columns[3][LONGEST_COLUMN_NAME];
    /* The notes on its inputs, each ended by a zero byte, for --json to repeat. */
    char input_notes[INPUT_NOTES_SIZE];
    size_t input_notes_size;
    char **operands;
    int operand_count;
    struct given_option {
        const tool_option *option;
        const char *text; /* NULL unless it was given. */
        uint64_t integer;
        double real;
    } options[MOST_OPTIONS];
    size_t option_count;
};

/* options.c. The values were checked when the command line was parsed. */
extern const tool_option common_options[]; /* --seed, --threads, --quiet, --help: always there. */
int parse_command_line(invocation *call, int argc, char **argv);
bool option_given(const invocation *call, const char *name);
const char *option_text(const invocation *call, const char *name); /* NULL if not given. */
uint64_t option_integer(const invocation *call, const char *name, uint64_t otherwise);
int text_as_integer(const invocation *call, const char *name, const char *text, uint64_t *value);
double option_real(const invocation *call, const char *name, double otherwise);
bool parse_integer_pair(const char *text, char between, uint64_t *first, uint64_t *second);

/* messages.c. The failures print to standard error, and return the exit status. */
#define TOOL_PRINTF __attribute__((format(RGM_FORMATS, 2, 3)))
TOOL_PRINTF int fail(const invocation *call, const char *format, ...);
TOOL_PRINTF int fail_usage(const invocation *call, const char *format, ...);
TOOL_PRINTF void note(const invocation *call, const char *format, ...);
int exit_status_of(const invocation *call, rgm_status status); /* Prints the library's message. */
/* Before the first random call: notes the seed, unless the user gave it. */
void announce_seed(invocation *call);
void print_notes(const invocation *call, const rgm_result *result);
int write_to_standard_output(void *user, const char *bytes, size_t size); /* An rgm_byte_sink. */
int flush_standard_output(const invocation *call);
extern const tool_option result_options[]; /* --json and --tsv. */
/* Prints a reader's notes, and keeps them for print_result(). */
void print_input_notes(invocation *call, const rgm_result *reading);
void keep_table_columns(invocation *call, const rgm_result *reading);
/* Prints the result and its notes. It first adds the input's notes and table columns that were
 * kept, so that JSON has them. */
int print_result(const invocation *call, rgm_result *result);

/* spec.c. Makes the model that operands `first` and on spell, with --directed, --loops and --multi.
 * *spec, for free(), is its text. */
extern const tool_option spec_options[];
int read_spec(const invocation *call, int first, char **spec);
int make_model(const invocation *call, int first, rgm_model **model);

/* progress.c. Shows a bar on a terminal, and turns Ctrl-C into a cancelled call. */
void watch_progress(invocation *call);
int report_progress(void *user, const char *stage,
                    double fraction); /* The callback that it sets. */
double seconds_now(void);             /* By a clock that never goes back. */
void clear_progress(void);
bool was_interrupted(void);
void die_if_interrupted(void);

/* help.c */
void print_overview(void);
int print_help(const invocation *call);

/* commands.c: ended by NULL. */
extern const command *const commands[];

/* run.c. `run` stands between the parsed call and its command: NULL just runs the command. */
int run_tool(int argc, char **argv, int (*run)(invocation *call));
int run_command(invocation *call);                 /* Checks its outputs first. */
int seed_context(invocation *call, uint64_t seed); /* Replaces the context. */

/* Returns from a command if `step`, which gives an exit status, fails. */
#define TRY(step)                                                                                  \
    do {                                                                                           \
        int tried = (step);                                                                        \
        if (tried != 0) {                                                                          \
            return tried;                                                                          \
        }                                                                                          \
    } while (0)

/* The same for a call of the library, whose message it prints. */
#define TRY_LIBRARY(call, step) TRY(exit_status_of(call, step))

/* A pointer that is freed when its scope ends: OWNED(rgm_graph) graph = NULL; */
/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define OWNED(type) __attribute__((cleanup(release_##type))) type *
#define DEFINE_OWNED(type, release)                                                                \
    static inline void release_##type(type **pointer)                                              \
    {                                                                                              \
        release(*pointer);                                                                         \
    }
/* NOLINTEND(bugprone-macro-parentheses) */
static inline void close_file(FILE *file)
{
    if (file) {
        fclose(file);
    }
}

DEFINE_OWNED(FILE, close_file)
DEFINE_OWNED(rgm_attribute, rgm_attribute_free)
DEFINE_OWNED(rgm_context, rgm_context_free)
DEFINE_OWNED(rgm_graph, rgm_graph_free)
DEFINE_OWNED(rgm_model, rgm_model_free)
DEFINE_OWNED(rgm_result, rgm_result_free)
DEFINE_OWNED(char, free)

#endif
