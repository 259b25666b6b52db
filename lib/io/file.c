/* An output file that is written under a temporary name, and renamed when it is complete. */
#include "core/memory.h"
#include "core/text.h"
#include "io/stream/span.h"
#include "io/stream/system_error.h"
#include "system/files.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <rgm/io.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    MOST_LINKS = 40,
    MOST_ATTEMPTS = 10000,
    WAIT_MILLISECONDS = 20,
    COPY_BYTES = 1 << 16,
    /* All may read and write a new file, as far as the umask allows. */
    NEW_FILE_MODE = 0666
};

struct rgm_file {
    rgm_context *context;
    int descriptor; /* -1 once closed. */
    bool replaces;
    bool overwrites; /* A rename would change the old file's owner, or part it from its links. */
    bool may_be_pipe;
    bool was_cancelled;
    int error;                     /* The first errno. */
    char name[RGM_PATH_SIZE];      /* For messages. */
    char path[RGM_PATH_SIZE];      /* Where the links lead. */
    char temporary[RGM_PATH_SIZE]; /* Empty unless there is such a file. */
};

RGM_DEFINE_OWNED(rgm_file)

/* The N of /dev/fd/N or /proc/self/fd/N, or else -1. */
static int descriptor_named(const char *path)
{
    size_t length = rgm_system_folder_length(path);
    uint64_t number;
    rgm_span folder = {path, length};
    bool is_descriptor = rgm_span_is(folder, "/dev/fd/") || rgm_span_is(folder, "/proc/self/fd/");
    return is_descriptor && rgm_parse_integer(path + length, strlen(path + length), &number) &&
                   number <= INT_MAX
               ? (int)number
               : -1;
}

/* realpath() would not do, since the last link may lead to a file that does not exist yet. These
 * steps return an errno. */
static int follow_links(char path[RGM_PATH_SIZE])
{
    for (int links = 0; links < MOST_LINKS; links++) {
        char target[RGM_PATH_SIZE];
        ssize_t length =
            descriptor_named(path) < 0 ? rgm_system_readlink(path, target, sizeof target) : 0;
        if (length <= 0) {
            return 0;
        }
        size_t kept = target[0] == '/' ? 0 : rgm_system_folder_length(path);
        if (kept + (size_t)length >= RGM_PATH_SIZE) {
            return ENAMETOOLONG;
        }
        memcpy(path + kept, target, (size_t)length);
        path[kept + (size_t)length] = '\0';
    }
    return ELOOP;
}

/* mkstemp() would not do, since it ignores the umask, which no thread can read safely. */
static int create_temporary(rgm_file *file, const rgm_file_facts *old)
{
    if (old && rgm_system_may_write(file->path) != 0) {
        return errno;
    }
    char name[RGM_PATH_SIZE] = "";
    uint32_t mode = old ? old->permissions : NEW_FILE_MODE;
    for (int attempt = 0; file->descriptor < 0; attempt++) {
        if (rgm_format(name, sizeof name, "%.*s.rgm-%ld-%d.partial",
                       (int)rgm_system_folder_length(file->path), file->path, (long)getpid(),
                       attempt) >= sizeof name) {
            return ENAMETOOLONG;
        }
        file->descriptor = rgm_system_open(name, O_WRONLY | O_CREAT | O_EXCL, mode);
        if (file->descriptor < 0 && (errno != EEXIST || attempt == MOST_ATTEMPTS)) {
            return errno;
        }
    }
    memcpy(file->temporary, name, strlen(name) + 1);
    if (old) {
        file->replaces = true;
        file->overwrites = !rgm_system_imitate(file->descriptor, old);
    }
    return 0;
}

static bool is_open_as(int descriptor, const rgm_file_facts *facts)
{
    rgm_file_facts open;
    return rgm_system_fstat(descriptor, &open) == 0 && rgm_is_same_file(&open, facts);
}

/* Writes through a copy of the host's descriptor, at its current offset, since a shell may have
 * opened the file to append. */
static int share_descriptor(rgm_file *file, int descriptor)
{
    file->may_be_pipe = true;
    file->descriptor = rgm_system_share(descriptor);
    return file->descriptor < 0 ? errno : 0;
}

/* A FIFO does not open until it has a reader. A signal in that time may be a request to cancel. */
static int open_directly(rgm_file *file, const char *path)
{
    file->may_be_pipe = true;
    while ((file->descriptor = rgm_system_open(path, O_WRONLY, 0)) < 0 && errno == EINTR) {
        file->context->next_report = 0;
        if (rgm_poll(file->context) != RGM_OK) {
            file->was_cancelled = true;
            return 0;
        }
    }
    return file->descriptor < 0 ? errno : 0;
}

static int open_descriptor(rgm_file *file, const char *path)
{
    if (strcmp(path, "-") == 0) {
        return share_descriptor(file, STDOUT_FILENO);
    }
    rgm_file_facts old;
    bool exists = rgm_system_stat(path, &old) == 0;
    int error = exists ? 0 : errno;
    int broken = follow_links(file->path);
    if (broken != 0) {
        return broken;
    }
    if (descriptor_named(file->path) >= 0) {
        return share_descriptor(file, descriptor_named(file->path));
    }
    if (exists && !old.is_regular) {
        return open_directly(file, path);
    }
    for (int standard = STDOUT_FILENO; exists && standard <= STDERR_FILENO; standard++) {
        if (is_open_as(standard, &old)) {
            return share_descriptor(file, standard);
        }
    }
    if (!exists && (error != ENOENT || path[0] == '\0')) {
        return error;
    }
    return create_temporary(file, exists ? &old : NULL);
}

rgm_status rgm_file_open(rgm_context *context, const char *path, rgm_file **file)
{
    RGM_OUTPUT(context, file);
    RGM_REQUIRE(context, path);
    RGM_OWNED(rgm_file) opened = rgm_allocate_zeroed(context, 1, sizeof *opened);
    if (!opened) {
        return RGM_ERROR_MEMORY;
    }
    opened->context = context;
    opened->descriptor = -1;
    rgm_format(opened->name, RGM_PATH_SIZE, "%s",
               strcmp(path, "-") == 0 ? "standard output" : path);
    bool fits = rgm_format(opened->path, RGM_PATH_SIZE, "%s", path) < RGM_PATH_SIZE;
    int error = fits ? open_descriptor(opened, path) : ENAMETOOLONG;
    if (error != 0) {
        return rgm_system_error(context, "write", path, error);
    }
    if (opened->was_cancelled) {
        return RGM_FAIL(context, RGM_ERROR_CANCELLED, "cancelled");
    }
    *file = RGM_TAKE(opened);
    return RGM_OK;
}

int rgm_file_write(void *file, const char *bytes, size_t size)
{
    rgm_file *self = file;
    if (!self) {
        return 1;
    }
    while (size > 0 && self->error == 0 && !self->was_cancelled) {
        ssize_t written = rgm_system_write(self->descriptor, bytes, size, self->may_be_pipe);
        if (written >= 0) {
            bytes += written;
            size -= (size_t)written;
        } else if (errno == EAGAIN) {
            rgm_system_wait(self->descriptor, true, WAIT_MILLISECONDS);
        } else if (errno != EINTR) {
            self->error = errno;
        }
        self->was_cancelled = size > 0 && rgm_poll(self->context) != RGM_OK;
    }
    return self->error != 0 || self->was_cancelled;
}

static void close_descriptor(rgm_file *file)
{
    if (file->descriptor >= 0 && close(file->descriptor) != 0 && file->error == 0) {
        file->error = errno;
    }
    file->descriptor = -1;
}

rgm_status rgm_file_close(rgm_context *context, rgm_file *file)
{
    RGM_REQUIRE(context, file);
    /* After a crash, a rename may be on the disk without the data, and both files would be lost. */
    bool must_sync = file->replaces && file->descriptor >= 0 && !file->was_cancelled;
    if (must_sync && file->error == 0 && rgm_system_sync(file->descriptor) != 0) {
        file->error = errno;
    }
    close_descriptor(file);
    if (file->error != 0) {
        return rgm_system_error(context, "write", file->name, file->error);
    }
    return file->was_cancelled ? RGM_FAIL(context, RGM_ERROR_CANCELLED, "cancelled") : RGM_OK;
}

static int copy_bytes(int from, int to, uint64_t count)
{
    char bytes[COPY_BYTES];
    for (size_t held = 0, sent = 0; count > 0;) {
        bool must_read = sent == held;
        ssize_t size = must_read ? rgm_system_read(from, bytes, sizeof bytes)
                                 : rgm_system_write(to, bytes + sent, held - sent, false);
        if (size == 0 || (size < 0 && errno != EINTR)) {
            return size == 0 ? EIO : errno;
        }
        if (size > 0 && must_read) {
            held = rgm_min((size_t)size, count);
            sent = 0;
        } else if (size > 0) {
            sent += (size_t)size;
            count -= (size_t)size;
        }
    }
    return 0;
}

/* Copies the temporary file into the old one. The room is taken first, so that a full disk leaves
 * the old contents, and nothing may cancel it half-way. */
static int overwrite(rgm_file *file, int temporary)
{
    rgm_file_facts new;
    rgm_file_facts old;
    file->descriptor = rgm_system_open(file->path, O_WRONLY, 0);
    if (file->descriptor < 0 || rgm_system_fstat(temporary, &new) != 0 ||
        rgm_system_fstat(file->descriptor, &old) != 0) {
        return errno;
    }
    if (new.size > old.size && rgm_system_reserve(file->descriptor, old.size, new.size) != 0) {
        int error = errno;
        return rgm_system_truncate(file->descriptor, old.size) == 0 ? error : errno;
    }
    int error = copy_bytes(temporary, file->descriptor, new.size);
    if (error != 0) {
        return error;
    }
    return rgm_system_truncate(file->descriptor, new.size) == 0 ? 0 : errno;
}

static void remove_temporary(rgm_file *file)
{
    if (file->temporary[0] != '\0') {
        rgm_system_unlink(file->temporary);
    }
    file->temporary[0] = '\0';
}

static int put_in_place(rgm_file *file)
{
    if (!file->overwrites) {
        return rgm_system_rename(file->temporary, file->path) == 0 ? 0 : errno;
    }
    int temporary = rgm_system_open(file->temporary, O_RDONLY, 0);
    if (temporary < 0) {
        return errno;
    }
    int error = overwrite(file, temporary);
    close(temporary);
    if (error == 0 && rgm_system_sync(file->descriptor) != 0) {
        error = errno;
    }
    close_descriptor(file);
    remove_temporary(file);
    return error != 0 ? error : file->error;
}

rgm_status rgm_file_commit(rgm_context *context, rgm_file *file)
{
    RGM_REQUIRE(context, file);
    RGM_TRY(rgm_file_close(context, file));
    file->error = file->temporary[0] != '\0' ? put_in_place(file) : 0;
    if (file->error != 0) {
        return rgm_system_error(context, "replace", file->name, file->error);
    }
    file->temporary[0] = '\0';
    return RGM_OK;
}

void rgm_file_free(rgm_file *file)
{
    if (file) {
        close_descriptor(file);
        remove_temporary(file);
    }
    free(file);
}
