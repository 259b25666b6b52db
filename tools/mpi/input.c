/* mpirun gives standard input to the first rank alone, and a path may name different files on
 * different machines. Samples of different graphs must never be merged. */
#include "job.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    CHUNK_BYTES = 1 << 16
};

static void close_file(FILE *file)
{
    if (file) {
        fclose(file);
    }
}
DEFINE_OWNED(FILE, close_file)

/* FNV-1a. */
static void digest_bytes(uint64_t *digest, const char *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        *digest = (*digest ^ (unsigned char)bytes[i]) * UINT64_C(0x100000001b3);
    }
}

/* False if `path` is a file that cannot be read. Its command will say so in its own words. */
static bool digest_file(uint64_t *digest, const char *path)
{
    struct stat about;
    if (stat(path, &about) != 0) {
        return false;
    }
    OWNED(FILE) file = S_ISREG(about.st_mode) ? fopen(path, "rb") : NULL;
    char chunk[CHUNK_BYTES];
    for (size_t size; file && (size = fread(chunk, 1, sizeof chunk, file)) > 0;) {
        digest_bytes(digest, chunk, size);
    }
    return file || !S_ISREG(about.st_mode);
}

/* Leaves every rank with a copy of the first one's standard input as its own. */
static int share_standard_input(const invocation *call)
{
    OWNED(FILE) copy = tmpfile();
    int error = copy ? 0 : errno;
    char chunk[CHUNK_BYTES];
    for (ssize_t size = 1; size > 0;) {
        if (job_rank() == 0 && (size = error ? 0 : read(STDIN_FILENO, chunk, sizeof chunk)) < 0) {
            error = errno;
        }
        broadcast(&size, sizeof size, 0);
        if (size > 0) {
            broadcast(chunk, (size_t)size, 0);
            if (copy && !error && fwrite(chunk, 1, (size_t)size, copy) != (size_t)size) {
                error = errno;
            }
        }
    }
    if (copy && !error &&
        (fflush(copy) != 0 || dup2(fileno(copy), STDIN_FILENO) < 0 ||
         lseek(STDIN_FILENO, 0, SEEK_SET) != 0)) {
        error = errno;
    }
    return error ? fail(call, "cannot share standard input: %s", strerror(error)) : 0;
}

typedef struct {
    uint64_t digest;
    bool has_standard_input;
} inputs;

static bool add_input(inputs *seen, const char *path)
{
    bool standard = strcmp(path, "-") == 0 || strcmp(path, "/dev/stdin") == 0;
    seen->has_standard_input |= standard;
    return standard || digest_file(&seen->digest, path);
}

/* A spec names a file as key=@FILE or key=graph:FILE. The name runs to the end of the shell's word
 * or, if that word is a whole spec, to the next blank. */
static void add_inputs_of_spec(inputs *seen, const char *word)
{
    for (const char *value = word; (value = strchr(value, '=')); value++) {
        const char *path = value[1] == '@'                     ? value + 2
                           : strncmp(value, "=graph:", 7) == 0 ? value + 7
                                                               : NULL;
        if (path && !add_input(seen, path)) {
            char first[PATH_MAX];
            snprintf(first, sizeof first, "%.*s", (int)strcspn(path, " "), path);
            add_input(seen, first);
        }
    }
}

int share_input(const invocation *call, bool operands_are_a_spec)
{
    inputs seen = {.digest = UINT64_C(0xcbf29ce484222325)};
    for (int i = 0; i < call->operand_count; i++) {
        if (operands_are_a_spec) {
            add_inputs_of_spec(&seen, call->operands[i]);
        } else if (!add_input(&seen, call->operands[i])) {
            return 0;
        }
    }
    if (option_given(call, "null")) {
        add_inputs_of_spec(&seen, option_text(call, "null"));
    }
    if (!all_succeeded(true, seen.digest)) {
        return EXIT_FAILURE;
    }
    return seen.has_standard_input ? share_standard_input(call) : 0;
}
