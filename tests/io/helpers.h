/* What the tests of files share. */
#ifndef RGM_TESTS_IO_HELPERS_H
#define RGM_TESTS_IO_HELPERS_H

#include "support/results.h"
#include "support/suite.h"

#include <string.h>

/* Bytes that an ::rgm_byte_sink collects, followed by a zero byte. */
typedef struct {
    char *bytes;
    size_t size;
} buffer;

#define BUFFER(name) __attribute__((cleanup(buffer_clear))) buffer name = {0}

void buffer_clear(buffer *self);
int buffer_append(void *self, const char *bytes, size_t size);
void buffer_repeat(buffer *self, const char *text, size_t times);

/* As "3: a-b b-c" or, if directed, "3: a>b b>c". Valid until the next call. */
const char *describe(const rgm_graph *graph);

/* A file, and either the graph in it or words of the message that refuses it. */
typedef struct {
    const char *text;
    const char *expected;
    rgm_input_options options;
    const char *note;
} read_case;

/* Messages spell options as the tool does, and `nodes_bytes` is text. */
rgm_status read_case_text(const read_case *given, rgm_graph **graph, rgm_result **report);

void expect_graph(const read_case *given);
void expect_refusal(const read_case *given);

void put_file(const char *path, const char *text);

/* The caller clears `contents`. */
void get_file(const char *path, buffer *contents);

#endif
