#include "term/registry.h"

#include "core/text.h"

#include <string.h>

#define FAMILIES(FAMILY)                                                                           \
    FAMILY(rgm_structure_terms)                                                                    \
    FAMILY(rgm_distance_terms)                                                                     \
    FAMILY(rgm_dyad_terms)                                                                         \
    FAMILY(rgm_end_terms)                                                                          \
    FAMILY(rgm_mixing_terms)                                                                       \
    FAMILY(rgm_edgecov_terms)                                                                      \
    FAMILY(rgm_degree_terms)                                                                       \
    FAMILY(rgm_path_terms)                                                                         \
    FAMILY(rgm_triangle_terms)                                                                     \
    FAMILY(rgm_cohesion_terms)                                                                     \
    FAMILY(rgm_rich_club_terms)                                                                    \
    FAMILY(rgm_nestedness_terms)                                                                   \
    FAMILY(rgm_correlation_terms)                                                                  \
    FAMILY(rgm_node_set_terms)                                                                     \
    FAMILY(rgm_shared_partner_terms)

#define DECLARE(family) extern const rgm_term_type family[];
#define LIST(family) family,

FAMILIES(DECLARE)
const rgm_term_type *const rgm_term_families[] = {FAMILIES(LIST) NULL};

#define FOR_EACH_TYPE(type)                                                                        \
    for (const rgm_term_type *const *family = rgm_term_families; *family; family++)                \
        for (const rgm_term_type *(type) = *family; (type)->name; (type)++)

enum {
    LONGEST_NAME = 40
};

uint32_t rgm_kind_of_graph(const rgm_graph *graph)
{
    if (graph->directed) {
        return RGM_FOR_DIRECTED;
    }
    return graph->nodes->modes ? RGM_FOR_TWO_MODES : RGM_FOR_UNDIRECTED;
}

/* Levenshtein's distance, from a name that is shorter than LONGEST_NAME. */
static size_t edit_distance(const char *name, const char *known)
{
    size_t length = strlen(name);
    size_t row[LONGEST_NAME];
    for (size_t i = 0; i <= length; i++) {
        row[i] = i;
    }
    for (; *known; known++) {
        size_t diagonal = row[0]++;
        for (size_t i = 1; i <= length; i++) {
            size_t replaced = diagonal + ((name[i - 1] | ' ') != (*known | ' '));
            diagonal = row[i];
            row[i] = rgm_min(replaced, rgm_min(row[i], row[i - 1]) + 1);
        }
    }
    return row[length];
}

static void list_suitable(uint32_t kind, char known[static RGM_MESSAGE_SIZE])
{
    FOR_EACH_TYPE(type)
    {
        if (type->summary && type->suits & kind) {
            rgm_append_to_list(known, RGM_MESSAGE_SIZE, type->name);
        }
    }
}

static rgm_status refuse_unknown(rgm_context *context, const char *name, uint32_t kind)
{
    char known[RGM_MESSAGE_SIZE] = "";
    list_suitable(kind, known);
    char guess[2 * LONGEST_NAME] = "";
    size_t nearest = 1 + rgm_min(strlen(name) / 3, 3);
    FOR_EACH_TYPE(type)
    {
        size_t distance = edit_distance(name, type->name);
        if (distance < nearest) {
            nearest = distance;
            rgm_format(guess, sizeof guess, " (%s?)", type->name);
        }
    }
    return RGM_FAIL(context, RGM_ERROR_ARGUMENT, "unknown term%s; this graph's are %s", guess,
                    known);
}

/* By the bits of RGM_FOR_ALL. */
static const char *const kind_words[] = {"",
                                         "directed",
                                         "undirected one-mode",
                                         "one-mode",
                                         "undirected two-mode",
                                         "directed or two-mode",
                                         "undirected",
                                         "all"};

static rgm_status refuse_unsuitable(rgm_context *context, const rgm_term_type *type, uint32_t kind)
{
    const char *actual = kind == RGM_FOR_DIRECTED ? "is directed" : "is undirected";
    if (kind != RGM_FOR_DIRECTED && type->suits & RGM_FOR_NO_DIRECTION) {
        actual = kind == RGM_FOR_TWO_MODES ? "has two modes" : "has one mode";
    }
    char known[RGM_MESSAGE_SIZE] = "";
    list_suitable(kind, known);
    return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                    "%s is a statistic of %s graphs, and this one %s; %s%s", type->name,
                    kind_words[type->suits], actual, type->instead ? "" : "its terms are ",
                    type->instead ? type->instead : known);
}

const rgm_term_type *rgm_known_term(const char *name)
{
    char spelled[LONGEST_NAME];
    rgm_format(spelled, sizeof spelled, "%s", name);
    rgm_respell(spelled, '_', '-');
    FOR_EACH_TYPE(type)
    {
        if (strcmp(spelled, type->name) == 0) {
            return type->arguments ? type : type - 1;
        }
    }
    return NULL;
}

rgm_status rgm_find_term(rgm_context *context, const char *name, uint32_t kind,
                         const rgm_term_type **type)
{
    *type = rgm_known_term(name);
    if (!*type) {
        char shortened[LONGEST_NAME];
        rgm_format(shortened, sizeof shortened, "%s", name);
        return refuse_unknown(context, shortened, kind);
    }
    return (*type)->suits & kind ? RGM_OK : refuse_unsuitable(context, *type, kind);
}

/* A binding that translates formulas needs the arguments under every name, listed or not. */
static void list_signatures(rgm_result *result)
{
    FOR_EACH_TYPE(type)
    {
        rgm_put_text(result, "signatures", "name", type->name);
        rgm_put_text(result, "signatures", "arguments", rgm_known_term(type->name)->arguments);
    }
}

void rgm_list_terms(rgm_result *result)
{
    FOR_EACH_TYPE(type)
    {
        if (type->is_default) {
            rgm_put_text(result, "statistics", "name", type->name);
            rgm_put_text(result, "statistics", "summary", type->summary);
        }
    }
    FOR_EACH_TYPE(type)
    {
        if (type->summary) {
            rgm_put_text(result, "terms", "name", type->name);
            rgm_put_text(result, "terms", "arguments", type->arguments);
            rgm_put_text(result, "terms", "graphs", kind_words[type->suits]);
            rgm_put_text(result, "terms", "summary", type->summary);
        }
    }
    list_signatures(result);
}
