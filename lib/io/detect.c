/* Tells a file's format: by the option, else by a signature in its first lines, else by its name,
 * else by the shape of its table. */
#include "core/advice.h"
#include "io/format.h"
#include "io/table/matrix_shape.h"
#include "system/bytes.h"

enum {
    MOST_OPENING_LINES = 8
};

static bool has_bracket(rgm_span line)
{
    return rgm_span_opens_with(rgm_span_trim(line), '[');
}

/* GML opens with a few keys such as Creator, and then "graph [". */
static bool opens_gml(rgm_source *source, rgm_span line)
{
    for (size_t lines = 0; lines < MOST_OPENING_LINES; lines++) {
        const char *graph = rgm_find_bytes(line.text, line.length, "graph", strlen("graph"));
        rgm_span rest = line;
        bool is_preamble = rgm_span_among(rgm_span_word(&rest), "creator version comment");
        for (; graph && (is_preamble || graph == line.text);
             graph = rgm_find_bytes(rest.text, rest.length, "graph", strlen("graph"))) {
            rest = rgm_span_from(line, (size_t)(graph - line.text) + strlen("graph"));
            if (has_bracket(rest)) {
                return true;
            }
            if (rest.length == 0) {
                return rgm_source_content(source, "#", &line) && has_bracket(line);
            }
        }
        if (!is_preamble || !rgm_source_content(source, "#", &line)) {
            break;
        }
    }
    return false;
}

static const rgm_file_format *format_by_signature(rgm_source *source)
{
    /* XML may be one long line, so it is told before any line is read. */
    const char *start = source->at + strspn(source->at, " \t\r\n");
    rgm_span line = {start, (size_t)(source->end - start)};
    if (rgm_span_starts(line, "<?xml") || rgm_span_starts(line, "<!") ||
        rgm_span_starts(line, "<graphml") || rgm_span_starts(line, "<html") ||
        rgm_span_starts(line, "<gexf")) {
        return rgm_is_gexf(line) ? &rgm_gexf_format : &rgm_graphml_format;
    }
    while (rgm_source_content(source, "", &line)) {
        if (rgm_span_starts(line, "%%MatrixMarket") || rgm_span_starts(line, "%MatrixMarket")) {
            return &rgm_matrix_market_format;
        }
        if (source->line == 2 && rgm_span_starts(line, "# GMT ")) {
            return &rgm_adjacency_list_format; /* NetworkX writes the time there. */
        }
        if (line.text[0] != '#' && line.text[0] != '%') {
            rgm_span rest = line;
            if (rgm_span_among(rgm_span_word(&rest), "*vertices *network *partition *vector")) {
                return &rgm_pajek_format;
            }
            /* A line of one short word can pass for graph6, or be "dl". A known extension then
             * decides instead. */
            if (rgm_is_dl(line) || rgm_is_graph6(line)) {
                const rgm_file_format *named = rgm_format_of_path(source->name);
                bool is_word = rgm_span_word(&rest).length == 0;
                return named && is_word  ? NULL
                       : rgm_is_dl(line) ? &rgm_dl_format
                                         : &rgm_graph6_format;
            }
            return opens_gml(source, line) ? &rgm_gml_format : NULL;
        }
    }
    return NULL;
}

/* Whether the first row is METIS's "n m" or "n m format", and the later rows hold just as many
 * numbers as it promises. */
static bool looks_like_metis(const rgm_sample *sample)
{
    uint64_t n;
    uint64_t m;
    uint64_t numbers = 0;
    size_t narrowest = SIZE_MAX;
    size_t widest = rgm_sample_width(sample, 1);
    if (sample->separator != ' ' || !rgm_span_digits(rgm_cell(sample, 0, 0), &n) ||
        !rgm_span_digits(rgm_cell(sample, 0, 1), &m) || sample->rows < 3 || sample->rows > n + 1 ||
        sample->row[0].width > 3) {
        return false;
    }
    for (size_t row = 1; row < sample->rows; row++) {
        numbers += sample->row[row].width;
        narrowest = rgm_min(narrowest, sample->row[row].width);
    }
    if (narrowest == widest && widest == sample->row[0].width) {
        return false;
    }
    uint64_t promised = rgm_span_among(rgm_cell(sample, 0, 2), "1 01 001") ? 4 * m : 2 * m;
    return sample->is_whole
               ? numbers == promised && sample->lines >= n
               : widest > narrowest + 2 || (narrowest == widest && n * widest == promised);
}

static bool looks_like_sif(const rgm_sample *sample)
{
    bool has_edge = false;
    for (size_t row = 0; row < sample->rows; row++) {
        size_t width = sample->row[row].width;
        has_edge |= width > 1;
        if (width == 2 || (width > 2 && !rgm_is_sif_relation(rgm_cell(sample, row, 1)))) {
            return false;
        }
    }
    return has_edge && (sample->separator == ' ' || sample->separator == '\t');
}

static rgm_status format_by_shape(rgm_reader *reader, const rgm_file_format **format)
{
    RGM_SAMPLE(sample);
    RGM_TRY(rgm_take_sample(reader, &sample));
    *format = sample.separator == ' '    ? &rgm_edges_format
              : sample.separator == '\t' ? &rgm_tsv_format
                                         : &rgm_csv_format;
    if (reader->provenance.is_edge_list || reader->options.columns) {
        return RGM_OK;
    }
    bool is_matrix = reader->provenance.is_ours;
    if (!is_matrix && looks_like_metis(&sample)) {
        *format = &rgm_metis_format;
    } else if (!is_matrix && looks_like_sif(&sample)) {
        *format = &rgm_sif_format;
    } else if (!is_matrix) {
        RGM_TRY(rgm_is_matrix(&sample, &is_matrix));
    }
    *format = is_matrix ? &rgm_matrix_format : *format;
    reader->kinds = RGM_UNSTATED;
    return RGM_OK;
}

static bool is_table(const rgm_file_format *format)
{
    return format->read == rgm_edges_format.read || format == &rgm_matrix_format ||
           format == &rgm_adjacency_list_format;
}

/* Formats that librgm does not read, and whose lines would be misread as edges. They are recognised
 * by their extensions or by how a line opens. */
static const struct {
    const char *name;
    const char *extensions;
    const char *openings; /* With bars between them. */
} foreign_formats[] = {
    {"Graphviz's DOT", "dot gv", "digraph |graph {|strict graph |strict digraph "},
    {"JSON", "json cyjs cx", "{\"|{ \"|[{\""},
    {"GDF", "gdf", "nodedef>"},
    {"DIMACS", "dimacs", "p edge |p sp |p max |p col "},
    {"LEDA's format", "leda", "LEDA.GRAPH"},
    {"LGL", "lgl", ""},
    {"TGF", "tgf", ""},
    {"NetDraw's VNA", "vna", "*node data|*node properties|*tie data"},
    {"Tulip's TLP", "tlp", "(tlp "},
    {"the Network Workbench's NWB", "nwb", "*nodes"},
    {"YAML", "yaml yml", ""},
    {"RDF", "rdf ttl nt owl", "@prefix "},
    {"a file of R's", "rds rda rdata", "RDX2|RDX3|RDA2|RDA3"},
};

static rgm_status refuse_foreign_line(rgm_source *source, rgm_span line, rgm_span extension)
{
    for (size_t i = 0; i < RGM_COUNT_OF(foreign_formats); i++) {
        bool matches = rgm_span_among(extension, foreign_formats[i].extensions) ||
                       (rgm_span_among(line, "{ [") && !rgm_format_of_path(source->name) &&
                        rgm_span_is(rgm_span_of(foreign_formats[i].name), "JSON"));
        for (rgm_span rest = rgm_span_of(foreign_formats[i].openings); rest.length > 0;) {
            rgm_span opening = rgm_span_cut(&rest, '|');
            matches |= line.length >= opening.length &&
                       rgm_same_letters(line.text, opening.text, opening.length);
        }
        if (matches) {
            return RGM_BROKEN(
                source, "this looks like %s, which librgm does not read; if it is not, give %s",
                foreign_formats[i].name, RGM_OPTION(source->context, "format", "NAME"));
        }
    }
    return RGM_OK;
}

/* Looks as far as the first line that is no comment, in our sense or in DIMACS's. */
static rgm_status refuse_foreign(rgm_source *source)
{
    rgm_span extension = rgm_path_extension(source->name);
    for (rgm_span line; rgm_source_content(source, "%", &line);) {
        RGM_TRY(refuse_foreign_line(source, line, extension));
        if (line.text[0] != '#' &&
            (!rgm_span_is(rgm_span_word(&line), "c") || source->line > RGM_SAMPLE_ROWS)) {
            break;
        }
    }
    rgm_source_rewind(source, true);
    return source->status;
}

static rgm_status detect_text_format(rgm_reader *reader, const rgm_file_format **format)
{
    rgm_source *source = &reader->source;
    /* Our own header, and a first row of SIF under SIF's name, overrule what a node's name may look
     * like, such as "dl" or "*Vertices". */
    if (rgm_span_starts(rgm_source_unread(source), "# librgm edge list") ||
        rgm_span_starts(rgm_source_unread(source), "# librgm adjacency matrix")) {
        return format_by_shape(reader, format);
    }
    if (rgm_format_of_path(source->name) == &rgm_sif_format &&
        source->at[strcspn(source->at, "\t\r\n")] == '\t') {
        *format = &rgm_sif_format;
        return RGM_OK;
    }
    *format = format_by_signature(source);
    RGM_TRY(source->status);
    rgm_source_rewind(source, true);
    if (*format) {
        return RGM_OK;
    }
    RGM_TRY(refuse_foreign(source));
    /* CSV and TSV may hold a matrix, and a .net file that does not open as Pajek's do may hold a
     * plain list. */
    *format = rgm_format_of_path(source->name);
    bool is_open =
        !*format || *format == &rgm_csv_format || *format == &rgm_tsv_format ||
        (*format == &rgm_pajek_format &&
         !memchr(source->at, '*', rgm_source_unread(source).length) && source->at < source->end);
    return is_open ? format_by_shape(reader, format) : RGM_OK;
}

rgm_status rgm_detect_format(rgm_reader *reader, const rgm_file_format **format)
{
    RGM_TRY(rgm_format_named(reader->context, reader->options.format, format));
    if (!*format && rgm_is_binary_graph(rgm_source_unread(&reader->source))) {
        *format = &rgm_binary_format;
    }
    if (*format != &rgm_binary_format) {
        RGM_TRY(rgm_source_expect_text(&reader->source));
    }
    if (!*format) {
        RGM_TRY(detect_text_format(reader, format));
    }
    rgm_source_rewind(&reader->source, is_table(*format));
    return RGM_OK;
}
