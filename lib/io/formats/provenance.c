#include "io/formats/provenance.h"

#include "core/text.h"

enum {
    HEADER_FORMAT = 2
};

static rgm_status disagree(const rgm_reader *reader, const char *what)
{
    return RGM_BROKEN(&reader->source,
                      "this header has another %s than the one before it, so the two are not parts "
                      "of one graph",
                      what);
}

rgm_status rgm_declare_nodes(rgm_reader *reader, uint64_t nodes)
{
    rgm_provenance *known = &reader->provenance;
    if (nodes > UINT32_MAX) {
        return RGM_BROKEN(&reader->source,
                          "the header declares %" PRIu64 " nodes; the limit is %" PRIu32, nodes,
                          UINT32_MAX);
    }
    if (known->has_nodes ? known->nodes != nodes : reader->records > 0) {
        return disagree(reader, "node count");
    }
    known->has_nodes = true;
    known->nodes = nodes;
    return RGM_OK;
}

rgm_status rgm_declare_direction(rgm_reader *reader, rgm_edge_kind kind)
{
    if (reader->kinds != RGM_UNSTATED && reader->kinds != kind) {
        return disagree(reader, "direction");
    }
    reader->kinds = kind;
    return RGM_OK;
}

rgm_status rgm_declare_seed(rgm_reader *reader, uint64_t seed)
{
    rgm_provenance *known = &reader->provenance;
    if (known->has_seed && known->seed != seed) {
        return disagree(reader, "seed");
    }
    known->has_seed = true;
    known->seed = seed;
    return RGM_OK;
}

rgm_status rgm_declare_spec(rgm_reader *reader, rgm_span spec)
{
    rgm_provenance *known = &reader->provenance;
    uint64_t hash = 1;
    for (size_t i = 0; i < spec.length; i++) {
        hash = rgm_mix_bits(hash + (unsigned char)spec.text[i]);
    }
    if (known->spec_hash != 0 && known->spec_hash != hash) {
        return disagree(reader, "spec");
    }
    known->spec_hash = hash;
    return RGM_OK;
}

rgm_status rgm_declare_part(rgm_reader *reader, uint64_t part, uint64_t parts)
{
    rgm_provenance *known = &reader->provenance;
    if (part >= parts) {
        return RGM_BROKEN(&reader->source, "there is no part %" PRIu64 " of %" PRIu64, part, parts);
    }
    if (known->parts != 0 && known->parts != parts) {
        return disagree(reader, "number of parts");
    }
    known->parts = parts;
    char digits[RGM_DECIMAL_SIZE];
    size_t seen = known->parts_seen.names.count;
    rgm_node index;
    RGM_TRY(rgm_name_table_add(reader->context, &known->parts_seen,
                               rgm_span_of_number(digits, part), &index));
    if (index < seen && parts > 1) {
        return RGM_BROKEN(&reader->source, "part %" PRIu64 " is here twice", part);
    }
    return RGM_OK;
}

/* Keeps the first header's lines, with which those of later headers must agree. */
static rgm_status declare_line(rgm_reader *reader, rgm_names *lines, size_t index, rgm_span text,
                               const char *what)
{
    if (index < lines->count ? !rgm_span_equal(rgm_name_at(lines, index), text)
                             : reader->records > 0) {
        return disagree(reader, what);
    }
    return index < lines->count ? RGM_OK
                                : rgm_names_add(reader->context, lines, text.text, text.length);
}

static bool parse_count(rgm_span text, uint64_t *value)
{
    return rgm_parse_integer(text.text, text.length, value);
}

static rgm_status read_our_field(rgm_reader *reader, rgm_span text)
{
    rgm_span key = rgm_span_word(&text);
    reader->source.has_dropped_text |=
        !rgm_span_among(key, "librgm format: version: nodes: direction: column: modes:");
    if (rgm_span_is(key, "spec:")) {
        return rgm_declare_spec(reader, rgm_span_trim(text));
    }
    rgm_provenance *known = &reader->provenance;
    if (rgm_span_is(key, "column:")) {
        return declare_line(reader, &known->columns, known->columns_seen++, rgm_span_trim(text),
                            "column");
    }
    if (rgm_span_is(key, "modes:")) {
        return declare_line(reader, &known->modes, 0, rgm_span_trim(text), "list of modes");
    }
    rgm_span value = rgm_span_word(&text);
    uint64_t number;
    uint64_t parts;
    if (rgm_span_is(key, "nodes:") && parse_count(value, &number)) {
        return rgm_declare_nodes(reader, number);
    }
    if (rgm_span_is(key, "seed:") && parse_count(value, &number)) {
        return rgm_declare_seed(reader, number);
    }
    if (rgm_span_is(key, "direction:") && rgm_span_among(value, "directed undirected")) {
        return rgm_declare_direction(reader,
                                     rgm_span_among(value, "directed") ? RGM_ARCS : RGM_EDGES);
    }
    rgm_span parts_text = value;
    if (rgm_span_is(key, "part:") && parse_count(rgm_span_cut(&parts_text, '/'), &number) &&
        parse_count(parts_text, &parts)) {
        return rgm_declare_part(reader, number, parts);
    }
    if (rgm_span_is(key, "format:") && parse_count(value, &number) && number <= HEADER_FORMAT) {
        return RGM_OK;
    }
    if (rgm_span_among(key, "nodes: seed: direction: part: format:")) {
        return RGM_BROKEN(&reader->source, "librgm %s cannot read the header's '%.*s %.*s'",
                          rgm_version(), RGM_QUOTE(key), RGM_QUOTE(value));
    }
    return RGM_OK;
}

/* KONECT writes "% sym unweighted", and then may write "% edges rows columns". */
static void read_konect_comment(rgm_reader *reader, rgm_span text)
{
    rgm_provenance *known = &reader->provenance;
    rgm_span first = rgm_span_word(&text);
    uint64_t edges;
    if (known->follows_konect_line && rgm_span_digits(first, &edges)) {
        known->promised_edges = edges;
    }
    known->follows_konect_line = rgm_span_among(first, "sym asym bip");
    if (known->follows_konect_line) {
        known->is_edge_list = true;
        known->is_dynamic = rgm_span_among(rgm_span_word(&text), "dynamic");
        known->is_two_mode = rgm_span_among(first, "bip");
        reader->kinds = rgm_span_among(first, "asym") ? RGM_ARCS : RGM_EDGES;
    }
}

/* Takes the next run of ASCII letters and digits off `rest`. */
static rgm_span take_letters(rgm_span *rest)
{
    size_t start = 0;
    size_t end = 0;
    for (; end < rest->length; end++) {
        char byte = rgm_lower_case(rest->text[end]);
        if (!rgm_is_digit(byte) && (byte < 'a' || byte > 'z')) {
            if (end > start) {
                break;
            }
            start++;
        }
    }
    rgm_span word = {rest->text + start, end - start};
    *rest = rgm_span_from(*rest, end);
    return word;
}

/* As in "Directed graph", "directed, weighted", "an undirected network" or "directed: false". */
static rgm_edge_kind kind_in_comment(rgm_span text)
{
    unsigned kinds = RGM_UNSTATED;
    rgm_span before = RGM_NO_SPAN;
    for (rgm_span word = take_letters(&text); word.length > 0;) {
        rgm_span next = take_letters(&text);
        bool is_denied = rgm_span_among(before, "not non") || rgm_span_among(next, "false no");
        if (rgm_span_among(word, "directed undirected") &&
            !rgm_span_among(next, "by at to towards")) {
            kinds |= rgm_span_among(word, "directed") != is_denied ? RGM_ARCS : RGM_EDGES;
            if (before.length == 0) {
                break;
            }
        } else if (rgm_span_among(word, "directed undirected") && kinds == RGM_UNSTATED) {
            break;
        }
        before = word;
        word = next;
    }
    return kinds == (RGM_EDGES | RGM_ARCS) ? RGM_UNSTATED : (rgm_edge_kind)kinds;
}

/* SNAP writes "# Directed graph ...", and later "# Nodes: 5 Edges: 4". */
static void read_snap_comment(rgm_reader *reader, rgm_span text)
{
    if (reader->kinds == RGM_UNSTATED) {
        reader->kinds = kind_in_comment(text);
    }
    rgm_span first = rgm_span_word(&text);
    rgm_span_word(&text);
    uint64_t edges;
    if (rgm_span_among(first, "nodes:") && rgm_span_among(rgm_span_word(&text), "edges:") &&
        rgm_span_digits(rgm_span_word(&text), &edges)) {
        reader->provenance.is_edge_list = true;
        reader->provenance.promised_edges = edges;
    }
}

rgm_status rgm_read_comment(rgm_reader *reader, rgm_span line)
{
    rgm_span text = rgm_span_trim(rgm_span_from(line, 1));
    /* A spreadsheet pads every line to the same number of fields. */
    while (text.length > 0 && strchr(",;", text.text[text.length - 1])) {
        text.length--;
    }
    if (rgm_span_is(text, "librgm edge list") || rgm_span_is(text, "librgm adjacency matrix")) {
        reader->provenance.columns_seen = 0;
        reader->provenance.is_ours = true;
        reader->provenance.is_edge_list = rgm_span_is(text, "librgm edge list");
        return RGM_OK;
    }
    if (reader->provenance.is_ours) {
        return read_our_field(reader, text);
    }
    reader->source.has_dropped_text = true;
    if (reader->records == 0) {
        if (line.text[0] == '%') {
            read_konect_comment(reader, text);
        }
        read_snap_comment(reader, text);
    }
    return RGM_OK;
}

rgm_status rgm_check_last_line(const rgm_reader *reader)
{
    return reader->provenance.is_ours && reader->source.line_break.length == 0
               ? RGM_BROKEN(&reader->source, "the file is cut: librgm wrote it, and ends every "
                                             "line with a line feed")
               : RGM_OK;
}

void rgm_note_shortfall(rgm_reader *reader)
{
    const rgm_provenance *known = &reader->provenance;
    if (known->parts_seen.names.count < known->parts) {
        rgm_put_note(reader->report, "The file holds only %zu of the graph's %" PRIu64 " parts.",
                     known->parts_seen.names.count, known->parts);
    }
}
