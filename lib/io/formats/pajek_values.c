/* Reads the labels and the attributes of a Pajek file. */
#include "io/formats/entities.h"
#include "io/formats/listing.h"
#include "io/formats/pajek.h"

enum {
    /* More keys than this are the words of labels that lack their quotes. */
    MOST_PARAMETERS = 256
};

static bool is_escape(rgm_span text, size_t index)
{
    return text.text[index] == '\\' && index + 1 < text.length &&
           (text.text[index + 1] == '"' || text.text[index + 1] == '\\');
}

/* igraph and NetworkX write \" and \\, but Pajek itself lets a label end in a backslash. Gives the
 * length of the text up to its closing quote, or all of it if the escapes leave it open. */
static size_t escaped_length(rgm_span text)
{
    size_t length = 0;
    while (length < text.length && text.text[length] != '"') {
        length += is_escape(text, length) ? 2 : 1;
    }
    bool is_followed = length + 1 < text.length && !rgm_is_blank(text.text[length + 1]);
    return is_followed ? text.length : length;
}

static void remove_backslashes(rgm_names *texts)
{
    rgm_span text = rgm_name_at(texts, texts->count - 1);
    char *to = texts->bytes + texts->starts[texts->count - 1];
    for (size_t i = 0; i < text.length; i++) {
        i += is_escape(text, i);
        *to++ = text.text[i];
    }
    *to = '\0';
    texts->size = (size_t)(to - texts->bytes) + 1;
}

rgm_status rgm_take_pajek_text(rgm_reader *reader, rgm_span *line, rgm_names *texts)
{
    *line = rgm_span_trim(*line);
    rgm_span text;
    bool has_escapes = false;
    if (rgm_span_opens_with(*line, '"')) {
        *line = rgm_span_from(*line, 1);
        text = (rgm_span){line->text, escaped_length(*line)};
        has_escapes = text.length < line->length;
        if (has_escapes) {
            *line = rgm_span_from(*line, text.length + 1);
        } else if (memchr(line->text, '"', line->length)) {
            text = rgm_span_cut(line, '"');
        } else {
            return RGM_BROKEN(&reader->source, "a quote is never closed");
        }
    } else {
        text = rgm_span_word(line);
    }
    RGM_TRY(rgm_names_add(reader->context, texts, text.text, text.length));
    if (has_escapes && memchr(text.text, '\\', text.length)) {
        remove_backslashes(texts);
    }
    rgm_unescape_last_name(texts);
    return RGM_OK;
}

static rgm_status put(rgm_reader *reader, uint32_t of, rgm_span key, uint64_t index, rgm_span value)
{
    const rgm_cell_table *table = rgm_reader_cells(reader, of);
    rgm_cells *cells;
    rgm_node known;
    if (table->count >= MOST_PARAMETERS && !rgm_name_table_find(&table->names, key, &known)) {
        rgm_put_note(reader->report, "Only the first %d kinds of parameter are read.",
                     MOST_PARAMETERS);
        return RGM_OK;
    }
    RGM_TRY(rgm_reader_column(reader, of, key, RGM_INFERRED_TYPE, &cells));
    return rgm_put_sparse(reader, of, cells, index, value, RGM_CELL_PLAIN);
}

/* Reads a vertex's coordinates and shape, and tells whether it has either. */
static rgm_status read_place(rgm_reader *reader, uint64_t node, rgm_span *line, bool *has_place)
{
    static const char axes[] = "xyz";
    rgm_span rest = *line;
    rgm_span word = rgm_span_word(&rest);
    for (size_t axis = 0; axes[axis] && rgm_span_is_number(word); axis++) {
        RGM_TRY(put(reader, RGM_OF_NODES, (rgm_span){axes + axis, 1}, node, word));
        *has_place = true;
        *line = rest;
        word = rgm_span_word(&rest);
    }
    if (rgm_span_among(word, "ellipse box diamond triangle cross empty house man woman circle "
                             "square")) {
        RGM_TRY(put(reader, RGM_OF_NODES, rgm_span_of("shape"), node, word));
        *has_place = true;
        *line = rest;
    }
    return RGM_OK;
}

rgm_status rgm_read_pajek_parameters(rgm_reader *reader, uint32_t of, uint64_t index, rgm_span line,
                                     rgm_names *scratch)
{
    bool takes_any_key = of == RGM_OF_EDGES;
    if (rgm_reader_cells(reader, of)->is_skipped) {
        return RGM_OK;
    }
    if (of == RGM_OF_NODES) {
        RGM_TRY(read_place(reader, index, &line, &takes_any_key));
    }
    /* Times are in square brackets, and come last. */
    while ((line = rgm_span_trim(line)).length > 0 && line.text[0] != '[' && line.text[0] != '%') {
        rgm_names_reset(scratch);
        RGM_TRY(rgm_take_pajek_text(reader, &line, scratch));
        RGM_TRY(rgm_take_pajek_text(reader, &line, scratch));
        rgm_span key = rgm_name_at(scratch, 0);
        rgm_span value = rgm_name_at(scratch, 1);
        takes_any_key |= rgm_span_among(key, "s_size x_fact y_fact phi r q ic bc bw lc la lr lphi "
                                             "fos font url");
        if (!takes_any_key || key.length == 0 || rgm_span_is_number(key) ||
            (of == RGM_OF_EDGES && rgm_span_is(key, "weight"))) {
            break;
        }
        if (value.length > 0) {
            RGM_TRY(put(reader, of, key, index, value));
        }
    }
    return RGM_OK;
}

void rgm_pajek_objects_clear(rgm_pajek_objects *self)
{
    rgm_cell_table_clear(&self->columns);
    rgm_names_clear(&self->title);
    rgm_names_clear(&self->levels);
}

rgm_status rgm_open_pajek_object(rgm_reader *reader, rgm_pajek_objects *self, rgm_span word,
                                 rgm_span title)
{
    title = rgm_span_trim(title);
    if (title.length > 1 && title.text[0] == '"' && title.text[title.length - 1] == '"') {
        title = (rgm_span){title.text + 1, title.length - 2};
    }
    rgm_span stem = {title.text, title.length > 4 ? title.length - 4 : 0};
    if (stem.length > 0 && rgm_span_among(rgm_span_from(title, stem.length), ".clu .vec")) {
        title = stem;
    }
    title = title.length > 0 ? title : rgm_span_from(word, 1);
    self->open = NULL;
    self->type = RGM_INFERRED_TYPE;
    rgm_names_reset(&self->title);
    rgm_names_reset(&self->levels);
    return rgm_names_add(reader->context, &self->title, title.text, title.length);
}

/* Our own files have "% librgm TYPE NAME", and "% level TEXT" for each level of a category. */
static rgm_status read_declaration(rgm_reader *reader, rgm_pajek_objects *self, rgm_span line)
{
    rgm_span_word(&line);
    rgm_span word = rgm_span_word(&line);
    if (rgm_span_is(word, "librgm")) {
        self->type = rgm_type_named(rgm_span_word(&line));
        if (self->type != RGM_INFERRED_TYPE && (word = rgm_span_word(&line)).length > 0) {
            return rgm_add_percent_decoded(reader->context, &self->title, word);
        }
    } else if (rgm_span_is(word, "level") && self->type == RGM_ATTRIBUTE_CATEGORY) {
        return rgm_add_percent_decoded(reader->context, &self->levels, rgm_span_word(&line));
    }
    return RGM_OK;
}

/* Adds the column of a partition or a vector. If its title is taken, a number is appended. */
static rgm_status open_column(rgm_reader *reader, rgm_pajek_objects *self)
{
    rgm_span title = rgm_name_at(&self->title, self->title.count - 1);
    char numbered[RGM_LONGEST_QUOTATION + RGM_DECIMAL_SIZE];
    rgm_node index;
    for (size_t number = self->columns.count + 1;
         rgm_name_table_find(&self->columns.names, title, &index); number++) {
        rgm_format(numbered, sizeof numbered, "%.*s_%zu", RGM_QUOTE(rgm_name_at(&self->title, 0)),
                   number);
        title = rgm_span_of(numbered);
    }
    rgm_status status =
        rgm_cell_table_column(reader->context, &self->columns, title, self->type, &self->open);
    return status == RGM_ERROR_FORMAT ? RGM_BROKEN(&reader->source, "%s", reader->context->error)
                                      : status;
}

static rgm_status put_value(rgm_reader *reader, const rgm_pajek_objects *self, rgm_span text)
{
    rgm_cells *cells = self->open;
    uint64_t level;
    double number;
    if (rgm_span_real(text, false, &number) && number == RGM_PAJEK_MISSING) {
        return rgm_reader_put(reader, cells, cells->count, RGM_NO_SPAN, RGM_CELL_PLAIN);
    }
    if (self->type != RGM_ATTRIBUTE_CATEGORY) {
        return rgm_reader_put(reader, cells, cells->count, text, RGM_CELL_PLAIN);
    }
    if (!rgm_span_digits(text, &level) || level < 1 || level > self->levels.count) {
        return RGM_BROKEN(&reader->source, "'%.*s' is not one of the partition's %zu levels",
                          RGM_QUOTE(text), self->levels.count);
    }
    return rgm_reader_put(reader, cells, cells->count, rgm_name_at(&self->levels, level - 1),
                          RGM_CELL_TEXT);
}

rgm_status rgm_read_pajek_object(rgm_reader *reader, rgm_pajek_objects *self, rgm_span line)
{
    if (line.text[0] == '%' || line.text[0] == '#') {
        return self->open ? RGM_OK : read_declaration(reader, self, line);
    }
    if (!self->open) {
        RGM_TRY(open_column(reader, self));
    }
    for (rgm_span word;
         !rgm_span_opens_with(line, '*') && (word = rgm_span_word(&line)).length > 0;) {
        RGM_TRY(put_value(reader, self, word));
    }
    return RGM_OK;
}

rgm_status rgm_finish_pajek_objects(rgm_reader *reader, const rgm_pajek_objects *self)
{
    for (size_t i = 0; i < self->columns.count && !reader->node_cells.is_skipped; i++) {
        const rgm_cells *cells = self->columns.columns[i];
        const char *name = rgm_names_text(&self->columns.names.names, i);
        if (cells->count != reader->n) {
            rgm_put_note(
                reader->report,
                "'%.60s' is left out, since its values (%zu) are not as many as the nodes (%" PRIu64
                ").",
                name, cells->count, reader->n);
            continue;
        }
        RGM_OWNED(rgm_attribute) made = NULL;
        RGM_TRY(rgm_cells_finish(reader->context, cells, name, reader->n, &made));
        RGM_TRY(rgm_attributes_put(reader->context, &reader->node_attributes, made));
    }
    return RGM_OK;
}
