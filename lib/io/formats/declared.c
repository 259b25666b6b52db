#include "io/formats/declared.h"

#include "core/pace.h"
#include "io/formats/entities.h"
#include "io/formats/listing.h"

enum {
    END_COLUMNS = 2
};

rgm_status rgm_add_declared_names(const rgm_reader *reader, rgm_names *names)
{
    const rgm_names *columns = &reader->provenance.columns;
    /* With no names of their own, the ends leave "source" and "target" free for attributes. */
    for (size_t end = 0; end < END_COLUMNS && columns->count > 0; end++) {
        RGM_TRY(rgm_names_add(reader->context, names, "", 0));
    }
    for (size_t i = 0; i < columns->count; i++) {
        rgm_span rest = rgm_name_at(columns, i);
        rgm_span_word(&rest);
        RGM_TRY(rgm_add_percent_decoded(reader->context, names, rgm_span_word(&rest)));
    }
    return RGM_OK;
}

static rgm_span type_word(const rgm_reader *reader, size_t column)
{
    const rgm_names *columns = &reader->provenance.columns;
    if (column < END_COLUMNS || column - END_COLUMNS >= columns->count) {
        return RGM_NO_SPAN;
    }
    rgm_span line = rgm_name_at(columns, column - END_COLUMNS);
    return rgm_span_word(&line);
}

uint32_t rgm_declared_type(const rgm_reader *reader, size_t column)
{
    rgm_span word = type_word(reader, column);
    return rgm_span_is(word, "weight") ? RGM_ATTRIBUTE_REAL : rgm_type_named(word);
}

size_t rgm_declared_weight(const rgm_reader *reader)
{
    return rgm_span_is(type_word(reader, END_COLUMNS), "weight") ? END_COLUMNS : SIZE_MAX;
}

rgm_status rgm_apply_declared_modes(rgm_reader *reader)
{
    if (!rgm_declares_modes(reader)) {
        return RGM_OK;
    }
    rgm_span runs = rgm_name_at(&reader->provenance.modes, 0);
    if (rgm_span_is(runs, "sources")) {
        reader->names_modes = true;
        return RGM_OK;
    }
    RGM_TRY(rgm_reader_set_modes(reader, 0));
    uint64_t start = 0;
    uint64_t length;
    rgm_span word = rgm_span_word(&runs);
    for (uint8_t mode = 0; rgm_span_digits(word, &length) && length <= reader->n - start;
         mode = !mode) {
        RGM_FOR_POLLED (reader->context, i, length) {
            reader->modes[start + i] = mode;
        }
        start += length;
        word = rgm_span_word(&runs);
    }
    return word.length == 0 && start == reader->n
               ? RGM_OK
               : RGM_REFUSE(reader, ": the header's modes do not add up to the %" PRIu64 " nodes",
                            reader->n);
}

rgm_status rgm_make_rows_a_mode(rgm_reader *reader, uint64_t rows)
{
    if (!rgm_declares_modes(reader)) {
        reader->kinds = RGM_EDGES;
        return rgm_reader_set_modes(reader, rows);
    }
    rgm_span runs = rgm_name_at(&reader->provenance.modes, 0);
    uint64_t declared;
    if (!rgm_span_digits(rgm_span_word(&runs), &declared) || declared != rows) {
        return RGM_REFUSE(reader, " has %" PRIu64 " rows, which is not what its header says", rows);
    }
    return rgm_apply_declared_modes(reader);
}
