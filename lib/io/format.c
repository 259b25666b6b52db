#include "io/format.h"

#include "core/text.h"
#include "system/bytes.h"

static const rgm_file_format *const formats[] = {
    &rgm_edges_format,  &rgm_csv_format,           &rgm_tsv_format,
    &rgm_matrix_format, &rgm_matrix_market_format, &rgm_pajek_format,
    &rgm_gml_format,    &rgm_graphml_format,       &rgm_gexf_format,
    &rgm_dl_format,     &rgm_graph6_format,        &rgm_metis_format,
    &rgm_sif_format,    &rgm_binary_format,        &rgm_adjacency_list_format,
};

rgm_status rgm_format_named(rgm_context *context, const char *name, const rgm_file_format **format)
{
    char known[RGM_MESSAGE_SIZE / 4] = "";
    *format = NULL;
    if (!name) {
        return RGM_OK;
    }
    rgm_span word = rgm_span_of(name);
    for (size_t i = 0; i < RGM_COUNT_OF(formats); i++) {
        if (rgm_span_among(word, formats[i]->name) || rgm_span_among(word, formats[i]->aliases) ||
            rgm_span_among(word, formats[i]->extensions)) {
            *format = formats[i];
            return RGM_OK;
        }
        rgm_append_to_list(known, sizeof known, formats[i]->name);
    }
    return RGM_FAIL(context, RGM_ERROR_ARGUMENT, "format is '%.*s'; it must be one of %s",
                    RGM_QUOTE(word), known);
}

/* Takes the last extension off `path`. */
static rgm_span take_extension(rgm_span *path)
{
    const char *dot = rgm_find_last_byte(path->text, '.', path->length);
    if (!dot) {
        return RGM_NO_SPAN;
    }
    rgm_span extension = rgm_span_from(*path, (size_t)(dot - path->text) + 1);
    path->length -= extension.length + 1;
    return extension;
}

rgm_span rgm_path_extension(const char *path)
{
    rgm_span rest = rgm_span_of(path ? path : "");
    rgm_span extension = take_extension(&rest);
    return rgm_span_among(extension, "gz") ? take_extension(&rest) : extension;
}

bool rgm_path_is_gzipped(const char *path)
{
    rgm_span rest = rgm_span_of(path ? path : "");
    return rgm_span_among(take_extension(&rest), "gz");
}

const rgm_file_format *rgm_format_of_path(const char *path)
{
    for (size_t i = 0; i < RGM_COUNT_OF(formats); i++) {
        if (rgm_span_among(rgm_path_extension(path), formats[i]->extensions)) {
            return formats[i];
        }
    }
    return NULL;
}
