/* mpirun gives standard input to the first rank alone, and a path may name different files on
 * different machines. Samples of different graphs must never be merged. */
#include "job.h"

#include <errno.h>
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

static bool is_standard_input(const char *path)
{
    return strcmp(path, "-") == 0 || strcmp(path, "/dev/stdin") == 0;
}

/* The file that an operand names: the whole of it, or FILE in a spec's key=@FILE. */
static const char *path_in(const char *operand, bool in_spec)
{
    const char *marker = strstr(operand, "=@");
    return !in_spec ? operand : marker ? marker + 2 : NULL;
}

int share_input(const invocation *call, bool operands_are_a_spec)
{
    uint64_t digest = UINT64_C(0xcbf29ce484222325);
    bool reads_standard_input = false;
    for (int i = 0; i < call->operand_count; i++) {
        const char *path = path_in(call->operands[i], operands_are_a_spec);
        if (path && is_standard_input(path)) {
            reads_standard_input = true;
        } else if (path && !digest_file(&digest, path) && !operands_are_a_spec) {
            return 0;
        }
    }
    if (!all_succeeded(true, digest)) {
        return EXIT_FAILURE;
    }
    return reads_standard_input ? share_standard_input(call) : 0;
}
