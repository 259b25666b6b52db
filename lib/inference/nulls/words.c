#include "inference/nulls/words.h"

#include "core/advice.h"
#include "core/text.h"
#include "term/parse.h"

#include <string.h>

extern const rgm_null_word rgm_degrees_word, rgm_mutual_word, rgm_triads_word, rgm_connected_word,
    rgm_loops_word, rgm_edges_word, rgm_mixing_word, rgm_joint_degrees_word, rgm_order_word,
    rgm_types_word, rgm_shuffle_word, rgm_dyads_word, rgm_permute_word, rgm_strengths_word,
    rgm_counts_word, rgm_weights_word;

/* A null's name lists its words in this order. */
static const rgm_null_word *const WORDS[] = {
    &rgm_degrees_word, &rgm_mutual_word,    &rgm_triads_word,  &rgm_connected_word,
    &rgm_loops_word,   &rgm_edges_word,     &rgm_mixing_word,  &rgm_joint_degrees_word,
    &rgm_order_word,   &rgm_types_word,     &rgm_shuffle_word, &rgm_dyads_word,
    &rgm_permute_word, &rgm_strengths_word, &rgm_counts_word,  &rgm_weights_word,
};

enum {
    WORD_COUNT = RGM_COUNT_OF(WORDS)
};

/* The place in WORDS of the one with these `length` letters, or WORD_COUNT. */
static size_t find_word(const char *name, size_t length)
{
    char spelled[RGM_NULL_NAME_SIZE];
    rgm_format(spelled, sizeof spelled, "%.*s", (int)rgm_min(length, sizeof spelled), name);
    rgm_respell(spelled, '_', '-'); /* As in the names of terms and models. */
    for (size_t i = 0; i < WORD_COUNT; i++) {
        if (strcmp(spelled, WORDS[i]->name) == 0) {
            return i;
        }
    }
    return WORD_COUNT;
}

bool rgm_is_null_words(const char *text)
{
    text += strspn(text, " ");
    bool is_list = strchr(text, ',') && !strchr(text, '=');
    return is_list || find_word(text, strcspn(text, " ,+(")) < WORD_COUNT;
}

static uint32_t unmet_needs(const rgm_null_word *word, const rgm_null *null)
{
    const rgm_graph *graph = null->graph;
    uint32_t met = (graph->directed ? RGM_NEEDS_DIRECTION : RGM_NEEDS_NO_DIRECTION) |
                   (null->nodes->modes ? RGM_NEEDS_TWO_MODES : RGM_NEEDS_ONE_MODE) |
                   (graph->weight ? RGM_NEEDS_WEIGHTS : 0U) |
                   (null->nodes->attributes.count ? RGM_NEEDS_NODE_ATTRIBUTE : 0U) |
                   (graph->edge_attributes.count ? RGM_NEEDS_EDGE_ATTRIBUTE : 0U);
    return word->needs & ~met;
}

void rgm_list_null_words(const rgm_null *null, char *list, size_t size)
{
    for (size_t i = 0; i < WORD_COUNT; i++) {
        /* An undirected graph may ask for `mutual`, but gains nothing by it. */
        bool idle = WORDS[i] == &rgm_mutual_word && !null->graph->directed;
        if (idle || unmet_needs(WORDS[i], null)) {
            continue;
        }
        char word[RGM_NULL_NAME_SIZE];
        rgm_format(word, sizeof word, "%s%s", WORDS[i]->name,
                   WORDS[i]->take_attribute ? "(ATTRIBUTE)" : "");
        rgm_append_to_list(list, size, word);
    }
}

static rgm_status check_needs(rgm_context *context, const rgm_null_word *word, const rgm_null *null)
{
    static const char *const needs[] = {
        "a directed graph", "an undirected graph", "a one-mode graph", "a two-mode graph",
        "weights",          "a node attribute",    "an edge attribute"};
    uint32_t unmet = unmet_needs(word, null);
    if (!unmet) {
        return RGM_OK;
    }
    bool arcs = unmet & RGM_NEEDS_DIRECTION;
    char suited[RGM_MESSAGE_SIZE] = "";
    rgm_list_null_words(null, suited, sizeof suited);
    return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                    "the null %s needs %s%s%s; those that suit this graph are %s", word->name,
                    needs[__builtin_ctz(unmet)], arcs ? ", as read with " : "",
                    arcs ? RGM_SWITCH(context, "directed") : "", suited);
}

/* Checks one call, and stores it in `chosen` at the place that its word has in WORDS. */
static rgm_status choose(rgm_context *context, const rgm_call *call, const rgm_null *null,
                         const rgm_call **chosen)
{
    size_t i = find_word(call->name, strlen(call->name));
    if (i == WORD_COUNT || call->times || call->offset) {
        char known[RGM_MESSAGE_SIZE] = "";
        rgm_list_null_words(null, known, sizeof known);
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "'%.80s' cannot be joined to another null; those that can are %s",
                        call->name, known);
    }
    if (!WORDS[i]->take_attribute && call->argument_count > 0) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT, "the null %s takes no argument", call->name);
    }
    if (WORDS[i]->take_attribute && (call->argument_count != 1 || call->arguments->count != 1 ||
                                     !call->arguments->items->text || chosen[i])) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "the null %s takes the name of one attribute, as in %s(sex)", call->name,
                        call->name);
    }
    chosen[i] = call;
    return check_needs(context, WORDS[i], null);
}

static void add_word(const rgm_null_word *word, const char *attribute, rgm_null *null)
{
    /* Every other word of the swap chain implies `degrees`, so the name leaves that out. */
    bool implied = word->sampler == &rgm_swap_sampler && null->chain_flags == 0;
    size_t length = implied ? 0 : strlen(null->words);
    rgm_format(null->words + length, sizeof null->words - length, "%s%s%s%s%s", length ? "," : "",
               word->name, attribute ? "(" : "", attribute ? attribute : "", attribute ? ")" : "");
    if (!null->sampler || !word->deals_weights) {
        bool is_refined = word->refined && null->sampler == word->refines;
        null->sampler = is_refined ? word->refined : word->sampler;
    }
    null->deals_weights |= word->deals_weights;
    null->chain_flags |= word->chain_flags;
}

static bool can_join(const rgm_null_word *word, const rgm_null *null)
{
    if (word->deals_weights) { /* The simple graph has no weights for self-loops. */
        return !null->sampler->sets_weights && !(null->chain_flags & RGM_LOOPS);
    }
    return null->sampler == word->sampler || null->sampler == word->refines;
}

/* A test refuses times or a partition that nothing uses. A word that names the same attribute
 * counts as using it, so this clears the option. */
static void mark_as_used(const char *attribute, const char **unused)
{
    if (attribute && *unused && strcmp(attribute, *unused) == 0) {
        *unused = NULL;
    }
}

static rgm_status join(rgm_context *context, const rgm_null_word *word, const rgm_call *call,
                       rgm_null *null)
{
    /* The degrees fix the number of edges. But `connected,edges` or `loops,edges` would mean to
     * leave the degrees free, which the swap chain cannot do. */
    if (word == &rgm_edges_word && null->sampler == &rgm_swap_sampler && null->chain_flags == 0) {
        return RGM_OK;
    }
    if (null->sampler && !can_join(word, null)) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT, "the nulls %s and %s cannot be joined",
                        null->words, word->name);
    }
    const char *attribute = word->take_attribute ? call->arguments->items->text : NULL;
    add_word(word, attribute, null);
    mark_as_used(attribute, &null->fitting.times_by);
    mark_as_used(attribute, &null->fitting.partition_by);
    if (word->take) {
        RGM_TRY(word->take(context, null));
    }
    return attribute ? word->take_attribute(context, attribute, null) : RGM_OK;
}

void rgm_name_swap_null(rgm_null *null)
{
    uint32_t flags = null->chain_flags;
    null->chain_flags = 0;
    for (size_t i = 0; i < WORD_COUNT; i++) {
        if (WORDS[i]->sampler == &rgm_swap_sampler && !(WORDS[i]->chain_flags & ~flags)) {
            add_word(WORDS[i], NULL, null);
        }
    }
}

rgm_status rgm_take_null_words(rgm_context *context, const char *text, rgm_null *null)
{
    RGM_POOL(pool);
    rgm_call *calls;
    RGM_TRY(rgm_parse_formula(context, text, &pool, &calls));
    const rgm_call *chosen[WORD_COUNT] = {0};
    for (const rgm_call *call = calls; call; call = call->next) {
        RGM_TRY(choose(context, call, null, chosen));
    }
    for (size_t i = 0; i < WORD_COUNT; i++) {
        if (chosen[i]) {
            RGM_TRY(join(context, WORDS[i], chosen[i], null));
        }
    }
    return RGM_OK;
}
