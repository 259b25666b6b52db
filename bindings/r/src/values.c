/* Copies the library's results, and the parts of its graphs and models, into R's vectors. */
#include "glue.h"

#include <limits.h>
#include <math.h>
#include <string.h>

static bool is_utf8(const unsigned char *text)
{
    while (*text) {
        unsigned lead = *text++;
        if (lead >= 0x80 && (lead < 0xC2 || lead > 0xF4)) {
            return false;
        }
        for (int rest = (lead >= 0x80) + (lead >= 0xE0) + (lead >= 0xF0); rest > 0; rest--) {
            if ((*text++ & 0xC0) != 0x80) {
                return false;
            }
        }
    }
    return true;
}

/* Names are their file's own bytes. Those that are not UTF-8 are taken for Latin-1, since R cannot
 * print or match a string that is invalid. */
SEXP text_value(const char *text)
{
    if (!text) {
        return NA_STRING;
    }
    return Rf_mkCharCE(text, is_utf8((const unsigned char *)text) ? CE_UTF8 : CE_LATIN1);
}

static SEXP reals_value(const double *reals, R_xlen_t count)
{
    SEXP vector = Rf_allocVector(REALSXP, count);
    double *values = REAL(vector);
    for (R_xlen_t i = 0; i < count; i++) {
        values[i] = isnan(reals[i]) ? NA_REAL : reals[i];
    }
    return vector;
}

/* Nodes beyond R's integers make it a matrix of doubles. */
SEXP edges_value(const rgm_node *ends, uint64_t edges)
{
    if (edges > INT_MAX) {
        fail(RGM_ERROR_MEMORY, "R's matrices have at most 2^31-1 rows; use rgm_stream()");
    }
    SEXP matrix = Rf_allocMatrix(INTSXP, (int)edges, 2);
    unsigned *narrow = (unsigned *)INTEGER(matrix);
    unsigned bits = 0;
    for (uint64_t edge = 0; edge < edges; edge++) {
        bits |= narrow[edge] = ends[2 * edge] + 1;
        bits |= narrow[edges + edge] = ends[2 * edge + 1] + 1;
    }
    if (bits > INT_MAX) {
        matrix = Rf_allocMatrix(REALSXP, (int)edges, 2);
        double *wide = REAL(matrix);
        for (uint64_t edge = 0; edge < edges; edge++) {
            wide[edge] = ends[2 * edge] + 1.0;
            wide[edges + edge] = ends[2 * edge + 1] + 1.0;
        }
    }
    return matrix;
}

/* Counts are always doubles, so that their type does not depend on their size. */
static SEXP column_value(const rgm_result *result, const char *table, const char *column)
{
    R_xlen_t rows = (R_xlen_t)rgm_result_row_count(result, table);
    const void *data = rgm_result_column_data(result, table, column);
    uint32_t type = rgm_result_column_type(result, table, column);
    if (type == RGM_TYPE_REAL) {
        return reals_value(data, rows);
    }
    const uint64_t *counts = data;
    if (type == RGM_TYPE_INTEGER) {
        SEXP vector = Rf_allocVector(REALSXP, rows);
        double *values = REAL(vector);
        for (R_xlen_t row = 0; row < rows; row++) {
            values[row] = (double)counts[row];
        }
        return vector;
    }
    SEXP vector = PROTECT(Rf_allocVector(type == RGM_TYPE_TEXT ? STRSXP : LGLSXP, rows));
    for (R_xlen_t row = 0; row < rows; row++) {
        if (type == RGM_TYPE_TEXT) {
            SET_STRING_ELT(vector, row, text_value(((const char *const *)data)[row]));
        } else {
            SET_LOGICAL_ELT(vector, row, counts[row] != 0);
        }
    }
    UNPROTECT(1);
    return vector;
}

static bool holds_nodes(const char *column)
{
    bool is_node = strncmp(column, "node", 4) == 0 && !column[4 + strspn(column + 4, "0123456789")];
    return is_node || strcmp(column, "source") == 0 || strcmp(column, "target") == 0;
}

/* A column of ids as integers, with no string made for each, or as it is if one is not a number. */
static SEXP nodes_value(const rgm_result *result, const char *table, const char *column)
{
    R_xlen_t rows = (R_xlen_t)rgm_result_row_count(result, table);
    const char *const *ids = rgm_result_column_data(result, table, column);
    SEXP vector = Rf_allocVector(INTSXP, rows);
    int *nodes = INTEGER(vector);
    for (R_xlen_t row = 0; row < rows; row++) {
        uint64_t id;
        if (!ids[row] || !rgm_integer_from_text(ids[row], strlen(ids[row]), &id) || id > INT_MAX) {
            return column_value(result, table, column);
        }
        nodes[row] = (int)id;
    }
    return vector;
}

/* A list whose names are still to be set. */
static SEXP new_list(size_t length)
{
    SEXP list = PROTECT(Rf_allocVector(VECSXP, (R_xlen_t)length));
    SEXP names = PROTECT(Rf_allocVector(STRSXP, (R_xlen_t)length));
    Rf_setAttrib(list, R_NamesSymbol, names);
    UNPROTECT(2);
    return list;
}

static void put(SEXP list, size_t place, const char *name, SEXP value)
{
    SET_VECTOR_ELT(list, (R_xlen_t)place, value);
    SEXP text = PROTECT(text_value(name));
    SET_STRING_ELT(Rf_getAttrib(list, R_NamesSymbol), (R_xlen_t)place, text);
    UNPROTECT(1);
}

static SEXP table_value(const rgm_result *result, const char *table, bool is_numbered)
{
    size_t count = 0;
    while (rgm_result_column_name(result, table, count)) {
        count++;
    }
    SEXP columns = PROTECT(new_list(count));
    for (size_t i = 0; i < count; i++) {
        const char *name = rgm_result_column_name(result, table, i);
        bool has_ids = is_numbered && holds_nodes(name) &&
                       rgm_result_column_type(result, table, name) == RGM_TYPE_TEXT;
        put(columns, i, name, (has_ids ? nodes_value : column_value)(result, table, name));
    }
    UNPROTECT(1);
    return columns;
}

static SEXP notes_value(const rgm_result *result)
{
    size_t count = 0;
    while (rgm_result_note(result, count)) {
        count++;
    }
    SEXP notes = PROTECT(Rf_allocVector(STRSXP, (R_xlen_t)count));
    for (size_t i = 0; i < count; i++) {
        SET_STRING_ELT(notes, (R_xlen_t)i, text_value(rgm_result_note(result, i)));
    }
    UNPROTECT(1);
    return notes;
}

SEXP result_value(const rgm_result *result, bool is_numbered)
{
    if (!result) {
        return R_NilValue;
    }
    size_t count = 0;
    while (rgm_result_table_name(result, count)) {
        count++;
    }
    SEXP parts = PROTECT(new_list(3));
    put(parts, 0, "values", table_value(result, NULL, false));
    put(parts, 1, "tables", new_list(count));
    put(parts, 2, "notes", notes_value(result));
    for (size_t i = 0; i < count; i++) {
        const char *name = rgm_result_table_name(result, i);
        put(VECTOR_ELT(parts, 1), i, name, table_value(result, name, is_numbered));
    }
    UNPROTECT(1);
    return parts;
}

/* The entries below start with this, and end by unprotecting the call's `kept`. */
static const void *open_handle(call *self, SEXP handle, kind of)
{
    *self = (call){.kept = PROTECT(Rf_cons(R_NilValue, R_NilValue))};
    return object_of(self, handle, of);
}

SEXP r_graph_outline(SEXP handle)
{
    call self;
    const rgm_graph *graph = open_handle(&self, handle, KIND_GRAPH);
    const rgm_attribute *weight = rgm_graph_weight(graph);
    SEXP outline = keep(&self, new_list(7));
    put(outline, 0, "n", Rf_ScalarReal((double)rgm_graph_node_count(graph)));
    put(outline, 1, "m", Rf_ScalarReal((double)rgm_graph_edge_count(graph)));
    put(outline, 2, "directed", Rf_ScalarLogical(rgm_graph_flags(graph) == RGM_DIRECTED));
    put(outline, 3, "named", Rf_ScalarLogical(rgm_graph_node_names(graph, NULL) != NULL));
    put(outline, 4, "two_mode", Rf_ScalarLogical(rgm_graph_modes(graph) != NULL));
    put(outline, 5, "from_one",
        Rf_ScalarLogical((rgm_graph_numbering(graph) & RGM_NUMBERED_FROM_ONE) != 0));
    put(outline, 6, "weight",
        weight ? Rf_ScalarString(text_value(rgm_attribute_name(weight))) : R_NilValue);
    UNPROTECT(1);
    return outline;
}

SEXP r_graph_edges(SEXP handle)
{
    call self;
    const rgm_graph *graph = open_handle(&self, handle, KIND_GRAPH);
    SEXP edges = edges_value(rgm_graph_edges(graph), rgm_graph_edge_count(graph));
    UNPROTECT(1);
    return edges;
}

SEXP r_graph_names(SEXP handle)
{
    call self;
    const rgm_graph *graph = open_handle(&self, handle, KIND_GRAPH);
    const char *name = rgm_graph_node_names(graph, NULL);
    R_xlen_t n = (R_xlen_t)rgm_graph_node_count(graph);
    SEXP names = name ? keep(&self, Rf_allocVector(STRSXP, n)) : R_NilValue;
    for (R_xlen_t node = 0; name && node < n; node++) {
        SET_STRING_ELT(names, node, text_value(name));
        name += strlen(name) + 1;
    }
    UNPROTECT(1);
    return names;
}

/* Each node's mode, 1 or 2. */
SEXP r_graph_modes(SEXP handle)
{
    call self;
    const rgm_graph *graph = open_handle(&self, handle, KIND_GRAPH);
    const uint8_t *modes = rgm_graph_modes(graph);
    R_xlen_t n = (R_xlen_t)rgm_graph_node_count(graph);
    SEXP values = modes ? Rf_allocVector(INTSXP, n) : R_NilValue;
    for (R_xlen_t node = 0; modes && node < n; node++) {
        SET_INTEGER_ELT(values, node, modes[node] + 1);
    }
    UNPROTECT(1);
    return values;
}

static SEXP category_value(const rgm_attribute *attribute, const int64_t *codes, R_xlen_t count)
{
    R_xlen_t level_count = (R_xlen_t)rgm_attribute_level_count(attribute);
    SEXP levels = PROTECT(Rf_allocVector(STRSXP, level_count));
    for (R_xlen_t code = 0; code < level_count; code++) {
        SET_STRING_ELT(levels, code, text_value(rgm_attribute_level(attribute, code)));
    }
    SEXP texts = Rf_allocVector(STRSXP, count);
    for (R_xlen_t i = 0; i < count; i++) {
        SET_STRING_ELT(texts, i,
                       codes[i] == RGM_MISSING ? NA_STRING : STRING_ELT(levels, codes[i]));
    }
    UNPROTECT(1);
    return texts;
}

/* Integers that R's cannot hold become doubles. */
static SEXP attribute_value(const rgm_attribute *attribute)
{
    R_xlen_t count = (R_xlen_t)rgm_attribute_length(attribute);
    uint32_t type = rgm_attribute_value_type(attribute);
    const int64_t *integers = rgm_attribute_integers(attribute);
    if (type == RGM_ATTRIBUTE_REAL) {
        return reals_value(rgm_attribute_reals(attribute), count);
    }
    if (type == RGM_ATTRIBUTE_CATEGORY) {
        return category_value(attribute, integers, count);
    }
    SEXP vector = PROTECT(Rf_allocVector(REALSXP, count));
    double *values = REAL(vector);
    bool is_wide = false;
    for (R_xlen_t i = 0; i < count; i++) {
        values[i] = integers[i] == RGM_MISSING ? NA_REAL : (double)integers[i];
        is_wide |= fabs(values[i]) > INT_MAX;
    }
    if (!is_wide) {
        vector = Rf_coerceVector(vector, type == RGM_ATTRIBUTE_BOOLEAN ? LGLSXP : INTSXP);
    }
    UNPROTECT(1);
    return vector;
}

SEXP r_graph_attributes(SEXP handle, SEXP of_edges)
{
    call self;
    const rgm_graph *graph = open_handle(&self, handle, KIND_GRAPH);
    rgm_context *context = rgm_context_new(0);
    keep(&self, new_handle(context, KIND_CONTEXT));
    const rgm_attribute *const *attributes;
    uint64_t count;
    uint32_t of = Rf_asLogical(of_edges) ? RGM_OF_EDGES : RGM_OF_NODES;
    rgm_status status = rgm_graph_attributes(context, graph, of, &attributes, &count);
    if (status != RGM_OK) {
        fail(status, rgm_context_error(context));
    }
    SEXP columns = keep(&self, new_list(count));
    for (size_t i = 0; i < count; i++) {
        put(columns, i, rgm_attribute_name(attributes[i]), attribute_value(attributes[i]));
    }
    UNPROTECT(1);
    return columns;
}

SEXP r_model_outline(SEXP handle)
{
    call self;
    const rgm_model *model = open_handle(&self, handle, KIND_MODEL);
    SEXP outline = keep(&self, new_list(3));
    put(outline, 0, "n", Rf_ScalarReal((double)rgm_model_node_count(model)));
    put(outline, 1, "directed", Rf_ScalarLogical((rgm_model_flags(model) & RGM_DIRECTED) != 0));
    put(outline, 2, "expected_edges", Rf_ScalarReal(rgm_model_expected_edges(model)));
    UNPROTECT(1);
    return outline;
}
