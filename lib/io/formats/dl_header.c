/* Reads the header of a DL file. Its statements may come in any order and case, and blanks, commas,
 * equals signs and line breaks all part their words. */
#include "io/format.h"
#include "io/formats/dl.h"

typedef struct {
    rgm_reader *reader;
    rgm_dl_header *header;
    rgm_span rest; /* Of the line. */
    /* A label may hold blanks with no quotes, so each list is kept as both words and phrases. */
    rgm_names phrases[RGM_DL_AXES];
    bool has_size[RGM_DL_AXES];
} header_reader;

static void header_reader_clear(header_reader *self)
{
    for (size_t axis = 0; axis < RGM_DL_AXES; axis++) {
        rgm_names_clear(&self->phrases[axis]);
    }
}

void rgm_dl_header_clear(rgm_dl_header *header)
{
    for (size_t axis = 0; axis < RGM_DL_AXES; axis++) {
        rgm_names_clear(&header->labels[axis]);
    }
}

static bool is_gap(char byte)
{
    return rgm_is_blank(byte) || byte == ',' || byte == '\x1a'; /* Ctrl-Z, which ends a DOS file. */
}

static void skip_gaps(rgm_span *line)
{
    while (line->length > 0 && is_gap(line->text[0])) {
        *line = rgm_span_from(*line, 1);
    }
}

bool rgm_take_dl_field(rgm_span *line, rgm_span *field)
{
    skip_gaps(line);
    if (rgm_span_opens_with(*line, '"')) {
        *line = rgm_span_from(*line, 1);
        *field = rgm_span_cut(line, '"');
        return true;
    }
    size_t length = 0;
    while (length < line->length && !is_gap(line->text[length])) {
        length++;
    }
    *field = (rgm_span){line->text, length};
    *line = rgm_span_from(*line, length);
    return length > 0;
}

static bool ends_word(char byte)
{
    return is_gap(byte) || byte == '=' || byte == ':';
}

/* Takes a word of a statement, and the signs before it. It is empty at the line's end. */
static rgm_span take_word(rgm_span *line)
{
    while (line->length > 0 && ends_word(line->text[0])) {
        *line = rgm_span_from(*line, 1);
    }
    size_t length = 0;
    while (length < line->length && !ends_word(line->text[length])) {
        length++;
    }
    rgm_span word = {line->text, length};
    *line = rgm_span_from(*line, length);
    return word;
}

static bool is_before_sign(rgm_span rest)
{
    rest = rgm_span_trim(rest);
    return rgm_span_opens_with(rest, ':') || rgm_span_opens_with(rest, '=');
}

bool rgm_is_dl(rgm_span line)
{
    /* A leading comma is the empty corner of a matrix, whose first node may be called dl. */
    if (rgm_span_opens_with(line, ',') || !rgm_span_among(take_word(&line), "dl")) {
        return false;
    }
    rgm_span word = take_word(&line);
    uint64_t size;
    return word.length == 0 || (rgm_span_among(word, RGM_DL_KEYWORDS) &&
                                (is_before_sign(line) || rgm_span_digits(take_word(&line), &size)));
}

/* Whether a list of labels ends here, because a statement opens: a keyword before ':' or '=',
 * "labels embedded", or "data" alone on its line. */
static bool opens_statement(rgm_span line, bool opens_line)
{
    rgm_span word = take_word(&line);
    if (opens_line && rgm_span_among(word, "data") && rgm_span_trim(line).length == 0) {
        return true;
    }
    if (rgm_span_among(word, "row rows col cols column columns matrix level")) {
        word = take_word(&line);
    }
    return rgm_span_among(word, RGM_DL_KEYWORDS) &&
           (is_before_sign(line) || rgm_span_among(take_word(&line), "embedded"));
}

static rgm_status next_line(header_reader *self)
{
    return rgm_source_line(&self->reader->source, &self->rest)
               ? RGM_OK
               : RGM_BROKEN(&self->reader->source, "the file ends before 'data:'");
}

static rgm_status next_word(header_reader *self, rgm_span *word)
{
    while ((*word = take_word(&self->rest)).length == 0) {
        RGM_TRY(next_line(self));
    }
    return RGM_OK;
}

static void skip_colon(header_reader *self)
{
    self->rest = rgm_span_trim(self->rest);
    self->rest = rgm_span_from(self->rest, is_before_sign(self->rest));
}

static rgm_status read_label(header_reader *self, size_t axis, const char **phrase)
{
    rgm_context *context = self->reader->context;
    bool is_quoted = rgm_span_opens_with(self->rest, '"');
    rgm_span word;
    rgm_take_dl_field(&self->rest, &word);
    RGM_TRY(rgm_names_add(context, &self->header->labels[axis], word.text, word.length));
    rgm_span next = rgm_span_trim(self->rest);
    *phrase = *phrase ? *phrase : word.text;
    if (is_quoted || next.length == 0 || next.text[0] == ',' || next.text[0] == '"') {
        size_t length = (size_t)(word.text - *phrase) + word.length;
        return rgm_names_add(context, &self->phrases[axis], RGM_TAKE(*phrase), length);
    }
    return RGM_OK;
}

/* Reads what follows the word "labels". With RGM_DL_AXES they are of both rows and columns. */
static rgm_status read_labels(header_reader *self, size_t axis)
{
    rgm_dl_header *header = self->header;
    rgm_span after = self->rest;
    if (rgm_span_among(take_word(&after), "embedded")) {
        self->rest = after;
        header->is_embedded[axis % RGM_DL_AXES] = true;
        header->is_embedded[RGM_DL_COLUMNS] |= axis == RGM_DL_AXES;
        return RGM_OK;
    }
    axis %= RGM_DL_AXES;
    skip_colon(self);
    const char *phrase = NULL;
    for (bool opens_line = false;; opens_line = false) {
        for (skip_gaps(&self->rest); self->rest.length == 0; skip_gaps(&self->rest)) {
            RGM_TRY(next_line(self));
            opens_line = true;
            phrase = NULL;
        }
        if (self->rest.text[0] != '"' && opens_statement(self->rest, opens_line)) {
            return RGM_OK;
        }
        RGM_TRY(read_label(self, axis, &phrase));
    }
}

static rgm_status read_layout(header_reader *self)
{
    static const struct {
        const char *words;
        rgm_dl_layout layout;
        unsigned modes;
    } layouts[] = {{"fullmatrix fm full", RGM_DL_FULL_MATRIX, 0},
                   {"upperhalf uh", RGM_DL_UPPER_HALF, 1},
                   {"lowerhalf lh", RGM_DL_LOWER_HALF, 1},
                   {"edgelist1 el1", RGM_DL_EDGE_LIST, 1},
                   {"edgelist2 el2", RGM_DL_EDGE_LIST, 2},
                   {"edgelist", RGM_DL_EDGE_LIST, 0},
                   {"nodelist1 nl1", RGM_DL_NODE_LIST, 1},
                   {"nodelist2 nl2", RGM_DL_NODE_LIST, 2},
                   {"nodelist", RGM_DL_NODE_LIST, 0},
                   {"nodelist1b nl1b", RGM_DL_COUNTED_LIST, 1}};
    rgm_span word;
    RGM_TRY(next_word(self, &word));
    for (size_t i = 0; i < RGM_COUNT_OF(layouts); i++) {
        if (rgm_span_among(word, layouts[i].words)) {
            self->header->layout = layouts[i].layout;
            self->header->modes = layouts[i].modes ? layouts[i].modes : self->header->modes;
            return RGM_OK;
        }
    }
    return RGM_BROKEN(
        &self->reader->source,
        "DL's format '%.*s' is not read; fullmatrix, upperhalf, lowerhalf, edgelist1, "
        "edgelist2, nodelist1, nodelist1b and nodelist2 are",
        RGM_QUOTE(word));
}

/* Reads the size of an `axis`. RGM_DL_AXES stands for both the rows and the columns. */
static rgm_status read_size(header_reader *self, size_t axis)
{
    rgm_span word;
    uint64_t size;
    RGM_TRY(next_word(self, &word));
    if (!rgm_span_digits(word, &size) || size > UINT32_MAX / 2) {
        return RGM_BROKEN(&self->reader->source, "a size is '%.*s'; it must be from 0 to %" PRIu32,
                          RGM_QUOTE(word), UINT32_MAX / 2);
    }
    if (axis == RGM_DL_AXES) {
        self->header->modes += self->header->modes == 0;
        self->header->sizes[RGM_DL_COLUMNS] = size;
        self->has_size[RGM_DL_COLUMNS] = true;
    }
    self->header->sizes[axis % RGM_DL_AXES] = size;
    self->has_size[axis % RGM_DL_AXES] = true;
    return RGM_OK;
}

static rgm_status read_statement(header_reader *self, rgm_span word)
{
    static const char *const sizes[] = {"nr", "nc", "nm", "n"};
    static const char *const axes[] = {"row rows", "col cols column columns", "matrix level"};
    for (size_t axis = 0; axis <= RGM_DL_AXES; axis++) {
        if (rgm_span_among(word, sizes[axis])) {
            return read_size(self, axis);
        }
    }
    if (rgm_span_among(word, "format")) {
        return read_layout(self);
    }
    if (rgm_span_among(word, "diagonal")) {
        RGM_TRY(next_word(self, &word));
        self->header->lacks_diagonal = rgm_span_among(word, "absent");
        if (rgm_span_among(word, "absent present")) {
            return RGM_OK;
        }
    }
    size_t axis = 0;
    while (axis < RGM_DL_AXES && !rgm_span_among(word, axes[axis])) {
        axis++;
    }
    if (axis < RGM_DL_AXES) {
        RGM_TRY(next_word(self, &word));
    }
    return rgm_span_among(word, "labels label")
               ? read_labels(self, axis)
               : RGM_BROKEN(&self->reader->source, "'%.*s' is not a word of a DL header",
                            RGM_QUOTE(word));
}

static rgm_status settle_labels(header_reader *self, size_t axis)
{
    static const char *const things[] = {"rows", "columns", "matrices"};
    rgm_names *labels = &self->header->labels[axis];
    uint64_t size = self->header->sizes[axis];
    if (labels->count > size && self->phrases[axis].count == size) {
        rgm_names words = *labels;
        *labels = self->phrases[axis];
        self->phrases[axis] = words;
    }
    if (labels->count > size ||
        (labels->count < size && labels->count > 0 && !self->header->is_embedded[axis])) {
        return RGM_BROKEN(&self->reader->source, "the header has %zu labels for %" PRIu64 " %s",
                          labels->count, size, things[axis]);
    }
    return RGM_OK;
}

rgm_status rgm_read_dl_header(rgm_reader *reader, rgm_dl_header *header, rgm_span *rest)
{
    __attribute__((cleanup(header_reader_clear)))
    header_reader self = {reader, header, RGM_NO_SPAN};
    rgm_span word;
    header->sizes[RGM_DL_MATRICES] = 1;
    RGM_TRY(next_word(&self, &word));
    if (!rgm_span_among(word, "dl")) {
        return RGM_BROKEN(&reader->source, "a DL file opens with 'dl', and not '%.*s'",
                          RGM_QUOTE(word));
    }
    for (;;) {
        RGM_TRY(next_word(&self, &word));
        if (rgm_span_among(word, "data")) {
            break;
        }
        RGM_TRY(read_statement(&self, word));
    }
    skip_colon(&self);
    *rest = self.rest;
    if (!self.has_size[RGM_DL_ROWS] || !self.has_size[RGM_DL_COLUMNS]) {
        return RGM_BROKEN(&reader->source, "the header has neither n, nor both nr and nc");
    }
    if (header->modes == 1 && header->sizes[RGM_DL_ROWS] != header->sizes[RGM_DL_COLUMNS]) {
        return RGM_BROKEN(&reader->source, "this format has one mode, but nr and nc differ");
    }
    for (size_t axis = 0; axis < RGM_DL_AXES; axis++) {
        RGM_TRY(settle_labels(&self, axis));
    }
    return RGM_OK;
}
