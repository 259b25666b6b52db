/* Converts R's values to the library's arguments, and refuses those that would not survive it. */
#include "glue.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

/* Doubles hold every whole number up to this. */
static const double MOST_WHOLE = 0x1p53;

enum {
    MESSAGE_SIZE = 256,
    DIGITS_SIZE = 12
};

static void refuse(const char *name, const char *wanted)
{
    char message[MESSAGE_SIZE];
    snprintf(message, sizeof message, "%s must be %s", name, wanted);
    fail(RGM_ERROR_ARGUMENT, message);
}

SEXP element(SEXP list, const char *name)
{
    SEXP names = Rf_getAttrib(list, R_NamesSymbol);
    for (R_xlen_t i = 0; i < Rf_xlength(names); i++) {
        if (strcmp(CHAR(STRING_ELT(names, i)), name) == 0) {
            return VECTOR_ELT(list, i);
        }
    }
    return R_NilValue;
}

/* Never NULL, which would say that the argument is absent. */
static void *scratch(R_xlen_t count, size_t size)
{
    return R_alloc((size_t)count + 1, (int)size);
}

/* A factor's codes, and the bits of bit64's integers, are not the numbers that they stand for. */
static bool is_numeric(SEXP value)
{
    return (Rf_isReal(value) && !Rf_inherits(value, "integer64")) || Rf_isInteger(value);
}

static bool is_whole(double number, double least, double most)
{
    return number >= least && number <= most && number == (double)(int64_t)number;
}

static const double *reals_of(SEXP value, const char *name)
{
    if (!is_numeric(value)) {
        refuse(name, "numeric");
    }
    if (Rf_isReal(value)) {
        return REAL_RO(value);
    }
    const int *integers = INTEGER_RO(value);
    R_xlen_t length = XLENGTH(value);
    double *reals = scratch(length, sizeof *reals);
    for (R_xlen_t i = 0; i < length; i++) {
        reals[i] = integers[i] == NA_INTEGER ? (double)NAN : integers[i];
    }
    return reals;
}

double real_in(SEXP list, const char *name)
{
    SEXP value = element(list, name);
    if (value == R_NilValue) {
        return 0;
    }
    if (!is_numeric(value) || XLENGTH(value) != 1 || isnan(Rf_asReal(value))) {
        refuse(name, "one number");
    }
    return Rf_asReal(value);
}

uint64_t count_in(SEXP list, const char *name)
{
    double number = real_in(list, name);
    if (!is_whole(number, 0, MOST_WHOLE)) {
        refuse(name, "a whole number from 0 to 2^53");
    }
    return (uint64_t)number;
}

uint32_t small_count_in(SEXP list, const char *name)
{
    double number = real_in(list, name);
    if (!is_whole(number, 0, UINT32_MAX)) {
        refuse(name, "a whole number from 0 to 2^32-1");
    }
    return (uint32_t)number;
}

rgm_node node_in(SEXP list, const char *name)
{
    const rgm_node *nodes = nodes_in(list, name);
    if (nodes && XLENGTH(element(list, name)) != 1) {
        refuse(name, "one node");
    }
    return nodes ? nodes[0] : 0;
}

/* A string that is marked as bytes, as a path is, goes as it stands. */
static const char *text_of(SEXP string)
{
    if (string == NA_STRING) {
        return NULL;
    }
    return Rf_getCharCE(string) == CE_BYTES ? CHAR(string) : Rf_translateCharUTF8(string);
}

const char *text_in(SEXP list, const char *name)
{
    SEXP value = element(list, name);
    if (value == R_NilValue) {
        return NULL;
    }
    if (!Rf_isString(value) || XLENGTH(value) != 1 || STRING_ELT(value, 0) == NA_STRING) {
        refuse(name, "one string");
    }
    return text_of(STRING_ELT(value, 0));
}

static const char *digits_of(unsigned number, char *room)
{
    char *digits = room + DIGITS_SIZE - 1;
    *digits = '\0';
    do {
        *--digits = (char)('0' + number % 10);
        number /= 10;
    } while (number);
    return digits;
}

/* Integers, none of them negative, stand for their digits. That spares R a string for each. */
const char *const *texts_in(SEXP list, const char *name)
{
    SEXP value = element(list, name);
    if (value == R_NilValue) {
        return NULL;
    }
    if (!Rf_isString(value) && !Rf_isInteger(value)) {
        refuse(name, "a character vector");
    }
    R_xlen_t length = XLENGTH(value);
    const char **texts = scratch(length, sizeof *texts);
    char *room = Rf_isString(value) ? NULL : scratch(length, DIGITS_SIZE);
    for (R_xlen_t i = 0; i < length; i++) {
        texts[i] = room ? digits_of((unsigned)INTEGER_ELT(value, i), room + i * DIGITS_SIZE)
                        : text_of(STRING_ELT(value, i));
    }
    return texts;
}

const void *bytes_in(SEXP list, const char *name)
{
    SEXP value = element(list, name);
    if (value != R_NilValue && TYPEOF(value) != RAWSXP) {
        refuse(name, "a raw vector");
    }
    return value == R_NilValue ? NULL : RAW(value);
}

const double *reals_in(SEXP list, const char *name)
{
    SEXP value = element(list, name);
    return value == R_NilValue ? NULL : reals_of(value, name);
}

const double *const *vectors_in(SEXP list, const char *name)
{
    SEXP value = element(list, name);
    const double **vectors = scratch(Rf_xlength(value), sizeof *vectors);
    for (R_xlen_t i = 0; i < Rf_xlength(value); i++) {
        vectors[i] = reals_of(VECTOR_ELT(value, i), name);
    }
    return vectors;
}

const uint64_t *counts_in(SEXP list, const char *name)
{
    const double *reals = reals_in(list, name);
    if (!reals) {
        return NULL;
    }
    R_xlen_t length = XLENGTH(element(list, name));
    uint64_t *counts = scratch(length, sizeof *counts);
    for (R_xlen_t i = 0; i < length; i++) {
        if (!is_whole(reals[i], 0, MOST_WHOLE)) {
            refuse(name, "whole numbers from 0 to 2^53, with no NA");
        }
        counts[i] = (uint64_t)reals[i];
    }
    return counts;
}

const int64_t *integers_in(SEXP list, const char *name)
{
    SEXP value = element(list, name);
    if (TYPEOF(value) != INTSXP && TYPEOF(value) != LGLSXP) {
        refuse(name, "integer or logical");
    }
    const int *given = INTEGER_RO(value);
    R_xlen_t length = XLENGTH(value);
    int64_t *integers = scratch(length, sizeof *integers);
    for (R_xlen_t i = 0; i < length; i++) {
        integers[i] = given[i] == NA_INTEGER ? RGM_MISSING : given[i];
    }
    return integers;
}

const rgm_node *nodes_in(SEXP list, const char *name)
{
    const double *reals = reals_in(list, name);
    if (!reals) {
        return NULL;
    }
    SEXP value = element(list, name);
    R_xlen_t columns = Rf_isMatrix(value) ? Rf_ncols(value) : 1;
    R_xlen_t rows = Rf_isMatrix(value) ? Rf_nrows(value) : XLENGTH(value);
    rgm_node *nodes = scratch(rows * columns, sizeof *nodes);
    for (R_xlen_t row = 0; row < rows; row++) {
        for (R_xlen_t column = 0; column < columns; column++) {
            double number = reals[column * rows + row];
            if (!is_whole(number, 1, UINT32_MAX)) {
                refuse(name, "numbers of nodes, which count from 1");
            }
            nodes[row * columns + column] = (rgm_node)number - 1;
        }
    }
    return nodes;
}

const void *handle_in(call *self, SEXP list, const char *name, kind of)
{
    SEXP value = element(list, name);
    return value == R_NilValue ? NULL : argument_of(self, value, of);
}

const void *handles_in(call *self, SEXP list, const char *name, kind of)
{
    SEXP value = element(list, name);
    if (Rf_xlength(value) == 0) {
        return NULL;
    }
    const void **objects = scratch(XLENGTH(value), sizeof *objects);
    for (R_xlen_t i = 0; i < XLENGTH(value); i++) {
        objects[i] = argument_of(self, VECTOR_ELT(value, i), of);
    }
    return objects;
}
