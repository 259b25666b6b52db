/* Two names mean an edge's ends if they are the same but for two opposite words. */
#include "io/table/end_names.h"

enum {
    MOST_COLUMNS = 64, /* No edge table has its ends further right. */
    ENOUGH_ROWS = 64   /* This many rows tell a column of ids from one of flags. */
};

/* In order of trust, as rgm_simplify_name() spells them. A * stands for the rest of the name. */
static const struct {
    const char *sources;
    const char *targets;
    rgm_end_naming naming;
} opposites[] = {
    {"mode1", "mode2", RGM_ENDS_NAMED},
    {"source src origin orig", "target dst dest destination tgt trg sink", RGM_ENDS_NAMED},
    {"from sender ego citing startid startnode", "to receiver recipient alter cited endid endnode",
     RGM_ENDS_NAMED},
    {"subject bait baits", "object prey preys", RGM_ENDS_NAMED},
    {"source* src* origin* orig* from* sender* send* ego* citing*",
     "target* dst* dest* destination* tgt* to* receiver* receive* recipient* alter* cited*",
     RGM_ENDS_NAMED},
    {"*source *src *origin *from *sender *ego",
     "*target *dst *dest *destination *to *receiver *alter", RGM_ENDS_NAMED},
    {"*1", "*2", RGM_ENDS_PAIRED},
    {"*a", "*b", RGM_ENDS_PAIRED},
    {"u i parent follower regulator tf predator winner",
     "v j child followee followed following target prey loser", RGM_ENDS_PAIRED},
};

rgm_span rgm_without_number(rgm_span name)
{
    while (name.length > 0 && rgm_is_digit(name.text[name.length - 1])) {
        name.length--;
    }
    return name;
}

/* Whether the name fits one of the patterns. If rest->text is NULL, a * matches anything, and *rest
 * is set to what it matched. Otherwise the * must match *rest. */
static bool fits(rgm_span name, const char *patterns, rgm_span *rest)
{
    rgm_span words = rgm_span_of(patterns);
    for (rgm_span word; (word = rgm_span_word(&words)).length > 0;) {
        bool is_suffix = word.text[0] == '*';
        bool has_rest = is_suffix || word.text[word.length - 1] == '*';
        size_t length = word.length - has_rest;
        rgm_span own = {name.text + (is_suffix ? 0 : rgm_min(length, name.length)),
                        name.length - length};
        if ((has_rest ? name.length > length : name.length == length) &&
            memcmp(name.text + (is_suffix ? own.length : 0), word.text + is_suffix, length) == 0 &&
            (!rest->text || rgm_span_equal(own, *rest))) {
            *rest = own;
            return true;
        }
    }
    return false;
}

static size_t find_fitting(const rgm_span *names, size_t count, const char *patterns, rgm_span rest)
{
    size_t column = 0;
    while (column < count && !fits(names[column], patterns, &rest)) {
        column++;
    }
    return column;
}

/* How many ids the last rows of a column hold. Types and flags have few, and measurements none. */
static size_t count_ids(const rgm_header *header, size_t column)
{
    const rgm_sample *sample = header->sample;
    size_t rows = rgm_min(sample->rows - header->first_row, ENOUGH_ROWS);
    rgm_column_facts facts = rgm_facts_of(sample, sample->rows - rows, column);
    return facts.fractions > facts.texts
               ? 0
               : rows - rgm_count_repeats(sample, sample->rows - rows, column);
}

/* Of several pairs of columns the first is taken, unless a later one has many more ids. Some pairs
 * are not ends: date_from and date_to are a span of time, and friend1, friend2 and friend3 are a
 * list. */
rgm_end_naming rgm_find_named_ends(const rgm_header *header, size_t ends[2])
{
    char bytes[MOST_COLUMNS][RGM_LONGEST_COLUMN_NAME];
    rgm_span names[MOST_COLUMNS];
    size_t count = rgm_min(header->count, MOST_COLUMNS);
    for (size_t column = 0; column < count; column++) {
        names[column] = rgm_simplify_name(rgm_header_name(header, column), bytes[column]);
    }
    rgm_end_naming naming = RGM_ENDS_UNNAMED;
    size_t most_ids = 0;
    for (size_t rule = 0; rule < RGM_COUNT_OF(opposites) && !naming; rule++) {
        bool is_paired = opposites[rule].naming == RGM_ENDS_PAIRED;
        for (size_t source = 0; source < count; source++) {
            rgm_span rest = {0};
            if (!fits(names[source], opposites[rule].sources, &rest) ||
                fits(rest, "date time year valid date* time* *date *time", &(rgm_span){0}) ||
                (is_paired && (rgm_without_number(rest).length < rest.length ||
                               find_fitting(names, count, "*3 *c", rest) < count))) {
                continue;
            }
            size_t target = find_fitting(names, count, opposites[rule].targets, rest);
            size_t ids = target < count ? count_ids(header, source) + count_ids(header, target) : 0;
            bool are_flags = rest.length > 0 && ids <= 4 && header->sample->rows > RGM_MANY_ROWS;
            if (target < count && !are_flags && (!naming || ids > 2 * most_ids)) {
                most_ids = ids;
                naming = opposites[rule].naming;
                ends[0] = source;
                ends[1] = target;
            }
        }
    }
    return naming;
}
