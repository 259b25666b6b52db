#include "io/table/end_names.h"

enum {
    /* Names are compared in pairs, and no edge table has its ends further right. */
    MOST_PAIRED_COLUMNS = 64
};

/* In order of trust, as rgm_simplify_name() spells them. */
static const char *const known_names[][2] = {
    {"source sourceid sourcenode sourcenodeid sourcename",
     "target targetid targetnode targetnodeid targetname"},
    {"from fromid fromnode fromnodeid nodefrom idfrom", "to toid tonode tonodeid nodeto idto"},
    {"source src srcid origin", "target dst dstid dest destination tgt trg sink"},
    {"node1 nodea nodeid1 id1 vertex1 numericid1 user1 gene1 genea protein1 proteina "
     "interactora actor1 person1 name1 item1",
     "node2 nodeb nodeid2 id2 vertex2 numericid2 user2 gene2 geneb protein2 proteinb interactorb "
     "actor2 person2 name2 item2"},
    {"sender", "receiver recipient"},
    {"ego", "alter"},
    {"citing", "cited"},
    {"startid startnode", "endid endnode"},
    {"v1", "v2"},
};

static const char *const likely_names[][2] = {
    {"x1 var1 col1 column1 character1 charactera hero1 author1 country1 city1 species1 word1",
     "x2 var2 col2 column2 character2 characterb hero2 author2 country2 city2 species2 word2"},
    {"u", "v"},
    {"parent", "child"},
    {"follower", "followee followed following"},
    {"regulator tf", "target"},
    {"predator", "prey"},
};

/* What sets two otherwise equal names apart, as in source_airport and target_airport. */
static const char *const affixes[][2] = {
    {"source", "target"}, {"from", "to"}, {"src", "dst"}, {"origin", "destination"}};

static bool find_listed(const rgm_sample *sample, size_t row, const char *const names[][2],
                        size_t count, size_t *source, size_t *target)
{
    for (size_t i = 0; i < count; i++) {
        size_t first = rgm_find_known_column(sample, row, names[i][0]);
        size_t second = rgm_find_known_column(sample, row, names[i][1]);
        if (first != RGM_NO_COLUMN && second != RGM_NO_COLUMN) {
            *source = first;
            *target = second;
            return true;
        }
    }
    return false;
}

/* Empty unless the name starts or ends with the affix. */
static rgm_span without_affix(rgm_span name, const char *affix)
{
    size_t length = strlen(affix);
    if (rgm_span_starts(name, affix)) {
        return rgm_span_from(name, length);
    }
    return name.length > length && rgm_span_is(rgm_span_from(name, name.length - length), affix)
               ? (rgm_span){name.text, name.length - length}
               : RGM_NO_SPAN;
}

static bool differ_by_affix(rgm_span first, rgm_span second)
{
    char simple[2][RGM_LONGEST_COLUMN_NAME];
    first = rgm_simplify_name(first, simple[0]);
    second = rgm_simplify_name(second, simple[1]);
    for (size_t i = 0; i < RGM_COUNT_OF(affixes); i++) {
        rgm_span stem = without_affix(first, affixes[i][0]);
        if (stem.length > 0 && rgm_span_equal(stem, without_affix(second, affixes[i][1]))) {
            return true;
        }
    }
    return false;
}

static bool find_by_affix(const rgm_sample *sample, size_t row, size_t *source, size_t *target)
{
    size_t width = rgm_min(sample->row[row].width, MOST_PAIRED_COLUMNS);
    for (size_t first = 0; first < width; first++) {
        for (size_t second = 0; second < width; second++) {
            if (differ_by_affix(rgm_cell(sample, row, first), rgm_cell(sample, row, second))) {
                *source = first + rgm_header_shift(sample, row);
                *target = second + rgm_header_shift(sample, row);
                return true;
            }
        }
    }
    return false;
}

rgm_end_naming rgm_find_named_ends(const rgm_sample *sample, size_t row, size_t *source,
                                   size_t *target)
{
    bool is_text = rgm_row_is_text(sample, row);
    if (find_listed(sample, row, known_names, RGM_COUNT_OF(known_names), source, target) ||
        (is_text && find_by_affix(sample, row, source, target))) {
        return RGM_ENDS_KNOWN;
    }
    return is_text && find_listed(sample, row, likely_names, RGM_COUNT_OF(likely_names), source,
                                  target)
               ? RGM_ENDS_LIKELY
               : RGM_ENDS_UNNAMED;
}

bool rgm_heads_edges_only(const rgm_sample *sample, size_t row)
{
    size_t source;
    size_t target;
    if (rgm_find_named_ends(sample, row, &source, &target) != RGM_ENDS_KNOWN) {
        return false;
    }
    size_t shift = rgm_header_shift(sample, row);
    rgm_span second = rgm_cell(sample, row, target - shift);
    rgm_span third = rgm_cell(sample, row, target - shift + 1);
    return third.length != second.length || memcmp(third.text, second.text, second.length - 1) != 0;
}

/* The column of the comment that has one of the names, if the comment is as wide as the rows. */
static size_t find_in_comment(const rgm_reader *reader, const rgm_sample *sample, const char *words)
{
    rgm_span rest = rgm_span_of(reader->provenance.last_comment);
    size_t found = RGM_NO_COLUMN;
    size_t column = 0;
    for (; rest.length > 0; column++) {
        char simple[RGM_LONGEST_COLUMN_NAME];
        rgm_span name = sample->separator == ' ' ? rgm_span_word(&rest)
                                                 : rgm_span_cut(&rest, sample->separator);
        if (found == RGM_NO_COLUMN && rgm_span_among(rgm_simplify_name(name, simple), words)) {
            found = column;
        }
    }
    return column == sample->row[0].count ? found : RGM_NO_COLUMN;
}

bool rgm_find_ends_in_comment(const rgm_reader *reader, const rgm_sample *sample,
                              rgm_edge_columns *columns)
{
    for (size_t i = 0; i < RGM_COUNT_OF(known_names); i++) {
        size_t source = find_in_comment(reader, sample, known_names[i][0]);
        size_t target = find_in_comment(reader, sample, known_names[i][1]);
        /* Between blanks, prose such as "from Oslo to Rome" has the words too, but apart. */
        if (source != RGM_NO_COLUMN && target != RGM_NO_COLUMN &&
            (sample->separator != ' ' || source + 1 == target || target + 1 == source)) {
            columns->source = source;
            columns->target = target;
            columns->weight = find_in_comment(reader, sample, "weight weights");
            return true;
        }
    }
    return false;
}
