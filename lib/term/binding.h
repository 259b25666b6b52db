/* How a term's `bind` reads its arguments and names its values. A failure sticks, and later calls
 * then give harmless values, so one check serves several calls:
 *
 *     bool diff = rgm_flag_argument(binding, "diff", false);
 *     rgm_factor factor = rgm_factor_argument(binding, "attr", "levels", RGM_KEEP_ALL_LEVELS);
 *     RGM_TRY(binding->status);
 *
 * The formula puts the term and its place before any message. */
#ifndef RGM_TERM_BINDING_H
#define RGM_TERM_BINDING_H

#include "term/formula.h"
#include "term/parse.h"

enum {
    RGM_MOST_ARGUMENTS = 10,
    RGM_MOST_VALUES = 1000 * 1000
};

struct rgm_binding {
    rgm_context *context;
    const rgm_graph *graph; /* For its nodes and direction. */
    /* Of an undirected two-mode graph, and otherwise NULL. They last as long as the formula. */
    const uint8_t *modes;
    uint32_t flags;   /* Of rgm_formula_bind(). */
    rgm_pool *memory; /* It lasts as long as the formula. */
    rgm_status status;

    rgm_term *term;
    const rgm_call_argument *arguments[RGM_MOST_ARGUMENTS]; /* In the order of the type's list. */
    rgm_names names;                                        /* Of the term's values. */
};

/* Fails the binding with ::RGM_ERROR_ARGUMENT, unless it has failed already. Returns its status. */
RGM_PRINTF(2) rgm_status rgm_refuse(rgm_binding *binding, const char *format, ...);

/* Zeroed memory that lasts as long as the formula, or NULL on failure. */
void *rgm_term_memory(rgm_binding *binding, uint64_t count, size_t size);

/* Text in such memory, or "" on failure. */
RGM_PRINTF(2) const char *rgm_term_text(rgm_binding *binding, const char *format, ...);

/* Adds a value with this name to the term. */
RGM_PRINTF(2) void rgm_name_value(rgm_binding *binding, const char *format, ...);

/* Finishes a term that has one value, named as the term is. `change` may be NULL. */
rgm_status rgm_bind_one_value(rgm_binding *binding, rgm_term_measure *measure,
                              rgm_term_change *change);

/* A number as R writes it in a name. The text lasts until the enclosing block ends. */
const char *rgm_number_in_name(char digits[RGM_REAL_TEXT_SIZE], double number);
#define RGM_NUMBER_TEXT(number) rgm_number_in_name((char[RGM_REAL_TEXT_SIZE]){0}, number)

/* The argument as it was written. NULL if it is absent, or if the term has none of that name. */
const rgm_call_argument *rgm_written(const rgm_binding *binding, const char *name);

/* The same, but an argument whose value is NULL counts as absent. */
const rgm_call_argument *rgm_given(const rgm_binding *binding, const char *name);

/* The same, but an absent argument fails the binding. */
const rgm_call_argument *rgm_required(rgm_binding *binding, const char *name);

/* The place of an argument in the type's list, or -1. */
int rgm_argument_place(const rgm_term_type *type, const char *name);

bool rgm_flag_argument(rgm_binding *binding, const char *name, bool fallback);

/* A finite number. A `fallback` of NaN requires the argument. */
double rgm_number_argument(rgm_binding *binding, const char *name, double fallback);

/* A `fallback` of NULL requires the argument. The text lasts only while the term is being bound. */
const char *rgm_text_argument(rgm_binding *binding, const char *name, const char *fallback);

/* The place of the argument's text among `choices`, which end with NULL. The default is 0. */
uint32_t rgm_choice_argument(rgm_binding *binding, const char *name, const char *const *choices);

/* Whole numbers, in the formula's memory. Inf is UINT64_MAX. */
typedef struct {
    const uint64_t *items;
    size_t count;
} rgm_counts;

/* A required list of one or more, each from `least` to `most`. */
rgm_counts rgm_counts_argument(rgm_binding *binding, const char *name, uint64_t least,
                               uint64_t most);

/* Reads `decay` and `fixed` into term->decay, and returns whether the term is curved. It refuses a
 * decay that comes without fixed=TRUE or fixed=FALSE, which statnet would ignore. */
bool rgm_decay_arguments(rgm_binding *binding);

/* How many values a curved term has: `most`, or the argument `cutoff` (30) if that is less. */
uint64_t rgm_cutoff_argument(rgm_binding *binding, uint64_t most);

/* The levels of the node attributes that an argument names, in the formula's memory. */
typedef struct {
    const char *label; /* The attribute's name. Several have full stops between them. */
    uint64_t count;    /* Of the levels that were chosen. */
    /* Each chosen level as text. NULL if no argument can choose among them. */
    const char *const *texts;
    /* The place of each node's level among the chosen ones, or `count` if it was not chosen. */
    const uint32_t *of_node;
} rgm_factor;

/* What rgm_factor_argument() and rgm_choose() do by default, and which nodes have levels. */
enum {
    RGM_KEEP_ALL_LEVELS = 0,
    RGM_DROP_FIRST_LEVEL = 1,
    RGM_OF_FIRST_MODE = 2, /* The other mode's nodes have no level, and may have no value. */
    RGM_OF_SECOND_MODE = 4
};

/* Whether `node` is in the mode that `rules` ask for, if they ask for one. */
static inline bool rgm_follows_rules(const rgm_binding *binding, uint32_t rules, uint64_t node)
{
    return !binding->modes ||
           !(rules & (binding->modes[node] ? RGM_OF_FIRST_MODE : RGM_OF_SECOND_MODE));
}

/* `name` is required. The argument `levels_name`, which may be NULL, chooses among the levels. */
rgm_factor rgm_factor_argument(rgm_binding *binding, const char *name, const char *levels_name,
                               uint32_t rules);

/* The numbers of the node attribute that an argument names, with a level for each distinct one. */
typedef struct {
    rgm_factor factor;
    const double *of_level; /* With a last 0, for the nodes that have no level. */
} rgm_covariate;

rgm_covariate rgm_covariate_argument(rgm_binding *binding, const char *name, uint32_t rules);

/* Declares that the term's change depends only on the levels of the two ends. */
void rgm_depend_on_levels(rgm_term *term, const rgm_factor *factor);

/* How a term counts only the things whose nodes all have one level: in one value, or with `diff` in
 * a value for each level. Without an attribute, `factor.of_node` is NULL and everything counts. */
typedef struct {
    rgm_factor factor;
    bool diff;
} rgm_match;

/* Reads the attribute in the argument `name`, and `diff` and `levels`. NULL on failure. */
rgm_match *rgm_optional_match(rgm_binding *binding, const char *name, uint32_t rules);

/* Names the values `stem`, or `stem`.Sex, or `stem`.Sex.F and so on. */
void rgm_name_matches(rgm_binding *binding, const rgm_match *match, const char *stem);

/* Adds `amount` to the value, if any, that counts the things at the level of `node`. */
static inline void rgm_add_at_level(const rgm_match *match, rgm_node node, double amount,
                                    double *values)
{
    if (!match->factor.of_node) {
        values[0] += amount;
    } else if (match->factor.of_node[node] < match->factor.count) {
        values[match->diff ? match->factor.of_node[node] : 0] += amount;
    }
}

/* Adds a note that statnet's value may differ, if `levels` is given. It is for the terms in which
 * statnet counts the nodes that `levels` leaves out as one more level. */
void rgm_note_levels_left_out(rgm_binding *binding);

/* The number of nodes in the first mode (0) or the second (1), and of possible edges. */
uint64_t rgm_mode_size(const rgm_binding *binding, uint8_t mode);
uint64_t rgm_dyad_count(const rgm_binding *binding);

/* Reads an argument such as `levels`, which chooses among `count` things with these `texts` (or
 * NULL if they have none): positions from 1, negative ones to drop, texts, I(values) or booleans.
 * Gives their places from 0, in the order asked for. */
rgm_counts rgm_choose(rgm_binding *binding, const char *name, const char *const *texts,
                      uint64_t count, uint32_t rules);

#endif
