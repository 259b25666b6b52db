/* An output file that is written under a temporary name, and renamed when it is complete. */
#include "core/memory.h"
#include "core/text.h"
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
    /* All may read and write a new file, as far as the umask allows. */
    NEW_FILE_MODE = 0666
};

struct rgm_file {
    rgm_context *context;
    int descriptor; /* -1 once closed. */
    bool owns_descriptor;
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

/* realpath() would not do, since the last link may lead to a file that does not exist yet. These
 * steps return an errno. */
static int follow_links(char path[PATH_MAX])
{
    for (int links = 0; links < MOST_LINKS; links++) {
        char target[PATH_MAX];
        ssize_t length = readlink(path, target, sizeof target);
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
    int error = follow_links(file->path);
    if (error != 0) {
        return error;
    }
    if (old && faccessat(AT_FDCWD, file->path, W_OK, AT_EACCESS) != 0) {
        return errno;
    }
    char name[PATH_MAX];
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
        fchmod(file->descriptor, mode); /* Some file systems have no permissions to keep. */
    }
    return 0;
}

static bool is_standard_output(const struct stat *facts)
{
    struct stat standard;
    return fstat(STDOUT_FILENO, &standard) == 0 && standard.st_dev == facts->st_dev &&
           standard.st_ino == facts->st_ino;
}

static int open_descriptor(rgm_file *file)
{
    struct stat old;
    bool exists = stat(file->path, &old) == 0;
    int error = exists ? 0 : errno;
    /* /dev/stdout may lead to a regular file, which the shell has opened and may be appending to.
     */
    if (strcmp(file->path, "-") == 0 || (exists && is_standard_output(&old))) {
        file->descriptor = STDOUT_FILENO;
        file->may_be_pipe = true;
        return 0;
    }
    file->owns_descriptor = true;
    if (exists && !S_ISREG(old.st_mode)) {
        file->may_be_pipe = true;
        file->descriptor = open(file->path, O_WRONLY | O_CLOEXEC | O_NOCTTY);
        return file->descriptor < 0 ? errno : 0;
    }
    if (!exists && (error != ENOENT || file->path[0] == '\0')) {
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
    int error = fits ? open_descriptor(opened) : ENAMETOOLONG;
    if (error != 0) {
        return rgm_system_error(context, "write", path, error);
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
    if (file->owns_descriptor && file->descriptor >= 0 && close(file->descriptor) != 0 &&
        file->error == 0) {
        file->error = errno;
    }
    file->descriptor = -1;
}

rgm_status rgm_file_close(rgm_context *context, rgm_file *file)
{
    RGM_REQUIRE(context, file);
    close_descriptor(file);
    if (file->error != 0) {
        return rgm_system_error(context, "write", file->name, file->error);
    }
    return file->was_cancelled ? RGM_FAIL(context, RGM_ERROR_CANCELLED, "cancelled") : RGM_OK;
}

rgm_status rgm_file_commit(rgm_context *context, rgm_file *file)
{
    RGM_REQUIRE(context, file);
    RGM_TRY(rgm_file_close(context, file));
    if (file->temporary[0] != '\0' && rename(file->temporary, file->path) != 0) {
        return rgm_system_error(context, "replace", file->name, errno);
    }
    file->temporary[0] = '\0';
    return RGM_OK;
}

void rgm_file_free(rgm_file *file)
{
    if (!file) {
        return;
    }
    close_descriptor(file);
    if (file->temporary[0] != '\0') {
        unlink(file->temporary);
    }
    free(file);
}
