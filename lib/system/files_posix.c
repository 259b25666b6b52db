#include "system/files.h"

#if !defined(_WIN32)
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/select.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

static rgm_file_facts facts_of(const struct stat *status)
{
    return (rgm_file_facts){.is_regular = S_ISREG(status->st_mode),
                            .is_folder = S_ISDIR(status->st_mode),
                            .has_other_names = status->st_nlink > 1,
                            .size = (uint64_t)status->st_size,
                            .device = (uint64_t)status->st_dev,
                            .number = status->st_ino,
                            .permissions = status->st_mode & (S_IRWXU | S_IRWXG | S_IRWXO),
                            .owner = status->st_uid,
                            .group = status->st_gid};
}

int rgm_system_stat(const char *path, rgm_file_facts *facts)
{
    struct stat status = {0};
    int outcome = stat(path, &status);
    *facts = facts_of(&status);
    return outcome;
}

int rgm_system_fstat(int descriptor, rgm_file_facts *facts)
{
    struct stat status = {0};
    int outcome = fstat(descriptor, &status);
    *facts = facts_of(&status);
    return outcome;
}

size_t rgm_system_folder_length(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? (size_t)(slash - path) + 1 : 0;
}

ssize_t rgm_system_readlink(const char *path, char *target, size_t size)
{
    return readlink(path, target, size);
}

int rgm_system_open(const char *path, int flags, uint32_t permissions)
{
    return open(path, flags | O_CLOEXEC | O_NOCTTY, permissions);
}

int rgm_system_share(int descriptor)
{
    int flags = fcntl(descriptor, F_GETFL);
    if (flags < 0 || (flags & O_ACCMODE) == O_RDONLY) {
        errno = EBADF;
        return -1;
    }
    return fcntl(descriptor, F_DUPFD_CLOEXEC, 0);
}

int rgm_system_may_write(const char *path)
{
    return faccessat(AT_FDCWD, path, W_OK, AT_EACCESS);
}

bool rgm_system_imitate(int descriptor, const rgm_file_facts *old)
{
    bool is_alike = !old->has_other_names && fchown(descriptor, old->owner, old->group) == 0;
    /* Some file systems have no permissions to keep. */
    fchmod(descriptor, (mode_t)(is_alike ? old->permissions : S_IRUSR | S_IWUSR));
    return is_alike;
}

bool rgm_system_wait(int descriptor, bool to_write, int milliseconds)
{
#if defined(__APPLE__)
    /* On macOS poll() never reports the end of a named pipe. */
    if (!to_write) {
        if (descriptor >= FD_SETSIZE) {
            return true;
        }
        fd_set wanted;
        FD_ZERO(&wanted);
        FD_SET(descriptor, &wanted);
        struct timeval timeout = {milliseconds / 1000, milliseconds % 1000 * 1000};
        int ready = select(descriptor + 1, &wanted, NULL, NULL, &timeout);
        return ready > 0 || (ready < 0 && errno != EINTR);
    }
#endif
    struct pollfd wanted = {.fd = descriptor, .events = to_write ? POLLOUT : POLLIN};
    return poll(&wanted, 1, milliseconds) > 0;
}

ssize_t rgm_system_read(int descriptor, void *bytes, size_t size)
{
    return read(descriptor, bytes, size);
}

#if defined(__APPLE__)
/* On macOS the signal may go to any thread, so blocking it in this one would not do. */
static ssize_t write_without_signal(int descriptor, const void *bytes, size_t size)
{
    int host_setting = fcntl(descriptor, F_GETNOSIGPIPE);
    fcntl(descriptor, F_SETNOSIGPIPE, 1);
    ssize_t written = write(descriptor, bytes, size);
    int error = errno;
    fcntl(descriptor, F_SETNOSIGPIPE, host_setting > 0);
    errno = error;
    return written;
}
#else
static ssize_t write_without_signal(int descriptor, const void *bytes, size_t size)
{
    sigset_t pipe_signal;
    sigset_t host_mask;
    sigemptyset(&pipe_signal);
    sigaddset(&pipe_signal, SIGPIPE);
    pthread_sigmask(SIG_BLOCK, &pipe_signal, &host_mask);
    ssize_t written = write(descriptor, bytes, size);
    int error = errno;
    /* Discards the pending SIGPIPE. A write that the reader cuts short raises one too. */
    if (written != (ssize_t)size && !sigismember(&host_mask, SIGPIPE)) {
        sigtimedwait(&pipe_signal, NULL, &(struct timespec){0});
    }
    pthread_sigmask(SIG_SETMASK, &host_mask, NULL);
    errno = error;
    return written;
}
#endif

ssize_t rgm_system_write(int descriptor, const void *bytes, size_t size, bool may_be_pipe)
{
    return may_be_pipe ? write_without_signal(descriptor, bytes, size)
                       : write(descriptor, bytes, size);
}

int rgm_system_reserve(int descriptor, uint64_t old_size, uint64_t new_size)
{
    off_t more = (off_t)(new_size - old_size);
#if defined(__APPLE__)
    fstore_t room = {.fst_flags = F_ALLOCATEALL, .fst_posmode = F_PEOFPOSMODE, .fst_length = more};
    errno = fcntl(descriptor, F_PREALLOCATE, &room) == 0 ? 0 : errno;
#else
    errno = posix_fallocate(descriptor, (off_t)old_size, more);
#endif
    return errno == ENOSPC || errno == EDQUOT || errno == EFBIG ? -1 : 0;
}

int rgm_system_truncate(int descriptor, uint64_t size)
{
    return ftruncate(descriptor, (off_t)size);
}

int rgm_system_sync(int descriptor)
{
    return fsync(descriptor) == 0 || errno == EINVAL ? 0 : -1;
}

int rgm_system_rename(const char *from, const char *to)
{
    return rename(from, to);
}

int rgm_system_unlink(const char *path)
{
    return unlink(path);
}
#endif
