/* An output file that is written under a temporary name, and renamed when it is complete. */
#include "core/memory.h"
#include "core/text.h"
#include "io/stream/span.h"
#include "io/stream/system_error.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <pthread.h>
#include <rgm/io.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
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
    int error;                /* The first errno. */
    char name[PATH_MAX];      /* For messages. */
    char path[PATH_MAX];      /* Where the links lead. */
    char temporary[PATH_MAX]; /* Empty unless there is such a file. */
};

RGM_DEFINE_OWNED(rgm_file)

static size_t folder_length(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? (size_t)(slash - path) + 1 : 0;
}

/* The N of /dev/fd/N or /proc/self/fd/N, or else -1. */
static int descriptor_named(const char *path)
{
    size_t length = folder_length(path);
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
static int follow_links(char path[PATH_MAX])
{
    for (int links = 0; links < MOST_LINKS; links++) {
        char target[PATH_MAX];
        ssize_t length = descriptor_named(path) < 0 ? readlink(path, target, sizeof target) : 0;
        if (length <= 0) {
            return 0;
        }
        size_t kept = target[0] == '/' ? 0 : folder_length(path);
        if (kept + (size_t)length >= PATH_MAX) {
            return ENAMETOOLONG;
        }
        memcpy(path + kept, target, (size_t)length);
        path[kept + (size_t)length] = '\0';
    }
    return ELOOP;
}

/* mkstemp() would not do, since it ignores the umask, which no thread can read safely. */
static int create_temporary(rgm_file *file, const struct stat *old)
{
    if (old && faccessat(AT_FDCWD, file->path, W_OK, AT_EACCESS) != 0) {
        return errno;
    }
    char name[PATH_MAX] = "";
    mode_t mode = old ? old->st_mode & ACCESSPERMS : NEW_FILE_MODE;
    for (int attempt = 0; file->descriptor < 0; attempt++) {
        if (rgm_format(name, sizeof name, "%.*s.rgm-%ld-%d.partial", (int)folder_length(file->path),
                       file->path, (long)getpid(), attempt) >= sizeof name) {
            return ENAMETOOLONG;
        }
        file->descriptor = open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
        if (file->descriptor < 0 && (errno != EEXIST || attempt == MOST_ATTEMPTS)) {
            return errno;
        }
    }
    memcpy(file->temporary, name, strlen(name) + 1);
    if (old) {
        file->replaces = true;
        file->overwrites =
            old->st_nlink > 1 || fchown(file->descriptor, old->st_uid, old->st_gid) != 0;
        /* Some file systems have no permissions to keep. */
        fchmod(file->descriptor, file->overwrites ? S_IRUSR | S_IWUSR : mode);
    }
    return 0;
}

static bool is_open_as(int descriptor, const struct stat *facts)
{
    struct stat open;
    return fstat(descriptor, &open) == 0 && open.st_dev == facts->st_dev &&
           open.st_ino == facts->st_ino;
}

/* Writes on where the host's descriptor is, since a shell may have opened a file to append. */
static int share_descriptor(rgm_file *file, int descriptor)
{
    int flags = fcntl(descriptor, F_GETFL);
    if (flags < 0 || (flags & O_ACCMODE) == O_RDONLY) {
        return EBADF;
    }
    file->may_be_pipe = true;
    file->descriptor = fcntl(descriptor, F_DUPFD_CLOEXEC, 0);
    return file->descriptor < 0 ? errno : 0;
}

/* A FIFO does not open until it has a reader. A signal in that time may be a request to cancel. */
static int open_directly(rgm_file *file, const char *path)
{
    file->may_be_pipe = true;
    while ((file->descriptor = open(path, O_WRONLY | O_CLOEXEC | O_NOCTTY)) < 0 && errno == EINTR) {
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
    struct stat old;
    bool exists = stat(path, &old) == 0;
    int error = exists ? 0 : errno;
    int broken = follow_links(file->path);
    if (broken != 0) {
        return broken;
    }
    if (descriptor_named(file->path) >= 0) {
        return share_descriptor(file, descriptor_named(file->path));
    }
    if (exists && !S_ISREG(old.st_mode)) {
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
    rgm_format(opened->name, PATH_MAX, "%s", strcmp(path, "-") == 0 ? "standard output" : path);
    bool fits = rgm_format(opened->path, PATH_MAX, "%s", path) < PATH_MAX;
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

/* A pipe that nobody reads raises SIGPIPE, which would end the host. */
static ssize_t write_without_signal(int descriptor, const char *bytes, size_t size)
{
    sigset_t pipe_signal;
    sigset_t host_mask;
    sigemptyset(&pipe_signal);
    sigaddset(&pipe_signal, SIGPIPE);
    pthread_sigmask(SIG_BLOCK, &pipe_signal, &host_mask);
    ssize_t written = write(descriptor, bytes, size);
    int error = errno;
    /* A write that the reader cuts short raises it too. */
    if (written != (ssize_t)size && !sigismember(&host_mask, SIGPIPE)) {
        sigtimedwait(&pipe_signal, NULL, &(struct timespec){0});
    }
    pthread_sigmask(SIG_SETMASK, &host_mask, NULL);
    errno = error;
    return written;
}

int rgm_file_write(void *file, const char *bytes, size_t size)
{
    rgm_file *self = file;
    if (!self) {
        return 1;
    }
    while (size > 0 && self->error == 0 && !self->was_cancelled) {
        ssize_t written = self->may_be_pipe ? write_without_signal(self->descriptor, bytes, size)
                                            : write(self->descriptor, bytes, size);
        if (written >= 0) {
            bytes += written;
            size -= (size_t)written;
        } else if (errno == EAGAIN) {
            poll(&(struct pollfd){.fd = self->descriptor, .events = POLLOUT}, 1, WAIT_MILLISECONDS);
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
    if (must_sync && file->error == 0 && fsync(file->descriptor) != 0 && errno != EINVAL) {
        file->error = errno;
    }
    close_descriptor(file);
    if (file->error != 0) {
        return rgm_system_error(context, "write", file->name, file->error);
    }
    return file->was_cancelled ? RGM_FAIL(context, RGM_ERROR_CANCELLED, "cancelled") : RGM_OK;
}

/* Copies the temporary file into the old one. The room is taken first, so that a full disk leaves
 * the old contents, and nothing may cancel it half-way. */
static int overwrite(rgm_file *file, int temporary)
{
    struct stat new;
    struct stat old;
    file->descriptor = open(file->path, O_WRONLY | O_CLOEXEC);
    if (file->descriptor < 0 || fstat(temporary, &new) != 0 || fstat(file->descriptor, &old) != 0) {
        return errno;
    }
    int error = new.st_size > old.st_size
                    ? posix_fallocate(file->descriptor, old.st_size, new.st_size - old.st_size)
                    : 0;
    if (error == ENOSPC || error == EDQUOT || error == EFBIG) {
        return ftruncate(file->descriptor, old.st_size) == 0 ? error : errno;
    }
    for (off_t done = 0; done < new.st_size;) {
        char bytes[COPY_BYTES];
        ssize_t size = pread(temporary, bytes, sizeof bytes, done);
        size = size > 0 ? pwrite(file->descriptor, bytes, (size_t)size, done) : size;
        if (size == 0 || (size < 0 && errno != EINTR)) {
            return size == 0 ? EIO : errno;
        }
        done += size > 0 ? size : 0;
    }
    return ftruncate(file->descriptor, new.st_size) == 0 ? 0 : errno;
}

static void remove_temporary(rgm_file *file)
{
    if (file->temporary[0] != '\0') {
        unlink(file->temporary);
    }
    file->temporary[0] = '\0';
}

static int put_in_place(rgm_file *file)
{
    if (!file->overwrites) {
        return rename(file->temporary, file->path) == 0 ? 0 : errno;
    }
    int temporary = open(file->temporary, O_RDONLY | O_CLOEXEC);
    if (temporary < 0) {
        return errno;
    }
    int error = overwrite(file, temporary);
    close(temporary);
    if (error == 0 && fsync(file->descriptor) != 0 && errno != EINVAL) {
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
