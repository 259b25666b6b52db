/* Two names mean an edge's ends if they are the same but for two opposite words. */
#include "io/table/end_names.h"

enum {
    /* Names are compared in pairs, and no edge table has its ends further right. */
    MOST_PAIRED_COLUMNS = 64
};

/* In order of trust, as rgm_simplify_name() spells them. A third word rules a pair out, since
 * friend1, friend2 and friend3 are a list. */
static const struct {
    const char *sources;
    const char *targets;
    rgm_end_naming naming;
    const char *thirds;
} opposites[] = {
    {"source src origin orig", "target dst dest destination tgt trg sink", RGM_ENDS_NAMED, ""},
    {"from", "to", RGM_ENDS_NAMED, ""},
    {"sender send ego citing", "receiver receive recipient alter cited", RGM_ENDS_NAMED, ""},
    {"startid startnode", "endid endnode", RGM_ENDS_NAMED, ""},
    {"1", "2", RGM_ENDS_PAIRED, "3"},
    {"a", "b", RGM_ENDS_PAIRED, "c"},
    {"u i parent follower regulator tf predator",
     "v j child followee followed following target prey", RGM_ENDS_PAIRED, ""},
};

rgm_span rgm_without_number(rgm_span name)
{
    while (name.length > 0 && rgm_is_digit(name.text[name.length - 1])) {
        name.length--;
    }
    return name;
}

typedef struct {
    char bytes[MOST_PAIRED_COLUMNS][RGM_LONGEST_COLUMN_NAME];
    rgm_span names[MOST_PAIRED_COLUMNS];
    size_t count;
} simple_names;

/* The column whose name is `before`, one of `words`, and `after`. */
static size_t find_sibling(const simple_names *all, rgm_span before, const char *words,
                           rgm_span after)
{
    for (size_t column = 0; column < all->count; column++) {
        rgm_span name = all->names[column];
        size_t shared = before.length + after.length;
        if (name.length > shared && memcmp(name.text, before.text, before.length) == 0 &&
            rgm_span_equal(rgm_span_from(name, name.length - after.length), after) &&
            rgm_span_among((rgm_span){name.text + before.length, name.length - shared}, words)) {
            return column;
        }
    }
    return RGM_NO_COLUMN;
}

/* A word such as `from` opens or closes a name, a 1 or an A closes it, and any other is the name.
 */
static size_t find_opposite(const simple_names *all, rgm_span name, size_t rule, bool is_whole)
{
    rgm_span words = rgm_span_of(opposites[rule].sources);
    bool is_suffix = opposites[rule].thirds[0] != '\0';
    bool is_named = opposites[rule].naming == RGM_ENDS_NAMED;
    for (rgm_span word; (word = rgm_span_word(&words)).length > 0;) {
        size_t extra = name.length - word.length;
        if (name.length < word.length || (is_whole ? extra > 0 || is_suffix : extra == 0)) {
            continue;
        }
        rgm_span before = {name.text, extra};
        size_t found = RGM_NO_COLUMN;
        if ((is_whole || is_named) && memcmp(name.text, word.text, word.length) == 0) {
            found = find_sibling(all, RGM_NO_SPAN, opposites[rule].targets,
                                 rgm_span_from(name, word.length));
        }
        if (found == RGM_NO_COLUMN && (is_named || is_suffix) &&
            rgm_span_equal(rgm_span_from(name, extra), word) &&
            !(is_suffix && rgm_is_digit(name.text[extra - 1])) &&
            find_sibling(all, before, opposites[rule].thirds, RGM_NO_SPAN) == RGM_NO_COLUMN) {
            found = find_sibling(all, before, opposites[rule].targets, RGM_NO_SPAN);
        }
        if (found != RGM_NO_COLUMN) {
            return found;
        }
    }
    return RGM_NO_COLUMN;
}

/* Whether the name is of a span of time, as date_from and valid_from are. */
static bool is_of_time(rgm_span name)
{
    rgm_span words = rgm_span_of("date time year valid");
    for (rgm_span word; (word = rgm_span_word(&words)).length > 0;) {
        if (memmem(name.text, name.length, word.text, word.length)) {
            return true;
        }
    }
    return false;
}

rgm_end_naming rgm_find_named_ends(const rgm_header *header, size_t ends[2])
{
    simple_names all = {.count = rgm_min(header->names.count, MOST_PAIRED_COLUMNS)};
    for (size_t column = 0; column < all.count; column++) {
        all.names[column] = rgm_simplify_name(rgm_header_name(header, column), all.bytes[column]);
    }
    /* Bare words come before compounds, and sure words before the others. */
    for (int pass = 0; pass < 3; pass++) {
        for (size_t rule = 0; rule < RGM_COUNT_OF(opposites); rule++) {
            bool is_named = opposites[rule].naming == RGM_ENDS_NAMED;
            bool is_whole = pass == 0 || (pass == 2 && !opposites[rule].thirds[0]);
            for (ends[0] = 0; is_named == (pass < 2) && ends[0] < all.count; ends[0]++) {
                ends[1] = find_opposite(&all, all.names[ends[0]], rule, is_whole);
                if (ends[1] != RGM_NO_COLUMN && !is_of_time(all.names[ends[0]])) {
                    return opposites[rule].naming;
                }
            }
        }
    }
    return RGM_ENDS_UNNAMED;
}
