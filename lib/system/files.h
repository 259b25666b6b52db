/* Files, by UTF-8 paths and descriptors of bytes. Unless it says otherwise, a function fails as its
 * POSIX namesake does, with -1 and errno. */
#ifndef RGM_SYSTEM_FILES_H
#define RGM_SYSTEM_FILES_H

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

enum {
    RGM_PATH_SIZE = 4096
};

typedef struct {
    bool is_regular;
    bool is_folder;
    bool has_other_names; /* It has hard links, which a rename over it would break. */
    uint64_t size;
    uint64_t device;
    uint64_t number; /* On its device. */
    uint32_t permissions;
    uint32_t owner;
    uint32_t group;
} rgm_file_facts;

static inline bool rgm_is_same_file(const rgm_file_facts *a, const rgm_file_facts *b)
{
    return a->device == b->device && a->number == b->number;
}

int rgm_system_stat(const char *path, rgm_file_facts *facts);
int rgm_system_fstat(int descriptor, rgm_file_facts *facts);

/* The length of the folders at the start of `path`, with the last separator. */
size_t rgm_system_folder_length(const char *path);

/* Windows gives 0 for every path, and counts a symbolic link among a file's other names. */
ssize_t rgm_system_readlink(const char *path, char *target, size_t size);

/* No child process inherits the descriptor, and it never becomes a controlling terminal. */
int rgm_system_open(const char *path, int flags, uint32_t permissions);

/* Another descriptor for one that is open for writing. */
int rgm_system_share(int descriptor);

/* 0 if this process may write the file. */
int rgm_system_may_write(const char *path);

/* Gives a new file the owner and permissions of `old`. If it cannot, or if `old` has other names,
 * this gives false and makes the file private. */
bool rgm_system_imitate(int descriptor, const rgm_file_facts *old);

/* Whether a read, or a write, would now return without waiting. */
bool rgm_system_wait(int descriptor, bool to_write, int milliseconds);

ssize_t rgm_system_read(int descriptor, void *bytes, size_t size);

/* With `may_be_pipe`, a pipe that nobody reads gives EPIPE without the signal that would end the
 * host. */
ssize_t rgm_system_write(int descriptor, const void *bytes, size_t size, bool may_be_pipe);

/* Takes room on the disk for a file to grow. It fails only for lack of room. */
int rgm_system_reserve(int descriptor, uint64_t old_size, uint64_t new_size);

int rgm_system_truncate(int descriptor, uint64_t size);

/* A file that cannot be synchronised is no failure. */
int rgm_system_sync(int descriptor);

int rgm_system_rename(const char *from, const char *to);
int rgm_system_unlink(const char *path);

#endif
