/* mpirun gives standard input to the first rank alone, and a path may name different files on
 * different machines. Samples of different graphs must never be merged. */
#include "../inputs.h"
#include "job.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    CHUNK_BYTES = 1 << 16
};

/* FNV-1a. */
static void digest_bytes(uint64_t *digest, const char *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        *digest = (*digest ^ (unsigned char)bytes[i]) * UINT64_C(0x100000001b3);
    }
}

static void digest_file(uint64_t *digest, const char *path)
{
    OWNED(FILE) file = fopen(path, "rb");
    char chunk[CHUNK_BYTES];
    for (size_t size; file && (size = fread(chunk, 1, sizeof chunk, file)) > 0;) {
        digest_bytes(digest, chunk, size);
    }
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
    const invocation *call;
    uint64_t digest;
    bool has_standard_input;
    bool lacks_file; /* A named file is missing. The command will report that itself. */
} inputs;

static int add_input(void *user, const char *path, bool is_certain)
{
    inputs *seen = user;
    struct stat about;
    if (is_standard_input(path)) {
        seen->has_standard_input = true;
    } else if (stat(path, &about) != 0) {
        seen->lacks_file |= is_certain;
    } else if (S_ISREG(about.st_mode)) {
        digest_file(&seen->digest, path);
    } else if (!S_ISDIR(about.st_mode) && job_size() > 1 && strcmp(path, "/dev/null") != 0) {
        return fail(seen->call,
                    "'%s' is a pipe or a device, of which each rank would read a different piece; "
                    "give a file, or standard input as -",
                    path);
    }
    return 0;
}

int share_input(const invocation *call)
{
    inputs seen = {call, UINT64_C(0xcbf29ce484222325)};
    TRY(visit_inputs(call, add_input, &seen));
    if (seen.lacks_file) {
        return 0;
    }
    if (!all_succeeded(true, seen.digest)) {
        return EXIT_FAILURE;
    }
    return seen.has_standard_input ? share_standard_input(call) : 0;
}
