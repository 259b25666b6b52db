/* Reads and writes go straight to the handle, since the C library would translate the line ends of
 * the standard streams, and their mode is the host's to set. */
#include "system/files.h"

#if defined(_WIN32)
#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <string.h>
#include <sys/stat.h>
#include <windows.h>

enum {
    LONGEST_TRANSFER = 1 << 24,
    SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE
};

typedef wchar_t wide_path[RGM_PATH_SIZE];

static int fail_with(int error)
{
    errno = error;
    return -1;
}

static int fail_with_last_error(void)
{
    switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_NETPATH:
        return fail_with(ENOENT);
    case ERROR_ACCESS_DENIED:
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
    case ERROR_WRITE_PROTECT:
    case ERROR_UNABLE_TO_REMOVE_REPLACED:
        return fail_with(EACCES);
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
        return fail_with(ENOSPC);
    case ERROR_BROKEN_PIPE:
    case ERROR_NO_DATA:
    case ERROR_PIPE_NOT_CONNECTED:
        return fail_with(EPIPE);
    case ERROR_INSUFFICIENT_BUFFER:
    case ERROR_FILENAME_EXCED_RANGE:
        return fail_with(ENAMETOOLONG);
    case ERROR_NO_UNICODE_TRANSLATION:
        return fail_with(EILSEQ);
    case ERROR_INVALID_NAME:
        return fail_with(EINVAL);
    case ERROR_INVALID_HANDLE:
        return fail_with(EBADF);
    case ERROR_OPERATION_ABORTED:
        return fail_with(EINTR);
    default:
        return fail_with(EIO);
    }
}

static bool widen(const char *path, wide_path wide)
{
    return MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide, RGM_PATH_SIZE) > 0;
}

static HANDLE handle_of(int descriptor)
{
    return (HANDLE)_get_osfhandle(descriptor);
}

static int describe(HANDLE handle, rgm_file_facts *facts)
{
    /* Pipes and devices have no numbers, so a handle's own value keeps them apart. */
    *facts = (rgm_file_facts){.device = UINT64_MAX, .number = (uintptr_t)handle};
    if (handle == INVALID_HANDLE_VALUE) {
        return fail_with(EBADF);
    }
    if (GetFileType(handle) != FILE_TYPE_DISK) {
        return 0;
    }
    BY_HANDLE_FILE_INFORMATION known;
    if (!GetFileInformationByHandle(handle, &known)) {
        return fail_with_last_error();
    }
    bool is_folder = known.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY;
    *facts = (rgm_file_facts){.is_regular = !is_folder,
                              .is_folder = is_folder,
                              .has_other_names = known.nNumberOfLinks > 1,
                              .size = (uint64_t)known.nFileSizeHigh << 32 | known.nFileSizeLow,
                              .device = known.dwVolumeSerialNumber,
                              .number = (uint64_t)known.nFileIndexHigh << 32 | known.nFileIndexLow};
    return 0;
}

/* NUL, CON and named pipes, all of whose full paths start with \\.\ */
static bool is_device(const wchar_t *path)
{
    wide_path full;
    DWORD length = GetFullPathNameW(path, RGM_PATH_SIZE, full, NULL);
    return length > 0 && length < RGM_PATH_SIZE && wcsncmp(full, L"\\\\.\\", 4) == 0;
}

int rgm_system_stat(const char *path, rgm_file_facts *facts)
{
    *facts = (rgm_file_facts){0};
    wide_path wide;
    if (!widen(path, wide)) {
        return fail_with_last_error();
    }
    if (is_device(wide)) { /* To open a pipe would use up its connection. */
        return 0;
    }
    HANDLE handle =
        CreateFileW(wide, 0, SHARE_ALL, NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    if (handle == INVALID_HANDLE_VALUE) {
        return fail_with_last_error();
    }
    int outcome = describe(handle, facts);
    CloseHandle(handle);
    facts->has_other_names |= (GetFileAttributesW(wide) & FILE_ATTRIBUTE_REPARSE_POINT) != 0;
    return outcome;
}

int rgm_system_fstat(int descriptor, rgm_file_facts *facts)
{
    return describe(handle_of(descriptor), facts);
}

size_t rgm_system_folder_length(const char *path)
{
    size_t length = strlen(path);
    while (length > 0 && !strchr("/\\:", path[length - 1])) {
        length--;
    }
    return length;
}

ssize_t rgm_system_readlink(const char *path, char *target, size_t size)
{
    (void)path, (void)target, (void)size;
    return 0;
}

int rgm_system_open(const char *path, int flags, uint32_t permissions)
{
    (void)permissions;
    wide_path wide;
    if (!widen(path, wide)) {
        return fail_with_last_error();
    }
    int descriptor = _wopen(wide, flags | _O_BINARY | _O_NOINHERIT, _S_IREAD | _S_IWRITE);
    if (descriptor < 0 && errno == EACCES) {
        rgm_file_facts facts;
        rgm_system_stat(path, &facts);
        return fail_with(facts.is_folder ? EISDIR : EACCES);
    }
    return descriptor;
}

int rgm_system_share(int descriptor)
{
    HANDLE copy;
    HANDLE process = GetCurrentProcess();
    if (handle_of(descriptor) == INVALID_HANDLE_VALUE ||
        !DuplicateHandle(process, handle_of(descriptor), process, &copy, 0, FALSE,
                         DUPLICATE_SAME_ACCESS)) {
        return fail_with(EBADF);
    }
    int shared = _open_osfhandle((intptr_t)copy, _O_WRONLY | _O_NOINHERIT);
    if (shared < 0) {
        CloseHandle(copy);
    }
    return shared;
}

int rgm_system_may_write(const char *path)
{
    wide_path wide;
    return widen(path, wide) ? _waccess(wide, W_OK) : fail_with_last_error();
}

/* rgm_system_rename() keeps the old file's access rights. */
bool rgm_system_imitate(int descriptor, const rgm_file_facts *old)
{
    (void)descriptor;
    return !old->has_other_names;
}

/* Windows can tell whether a call would wait only for a read from a pipe. Ctrl-C ends a read of the
 * console by itself. */
bool rgm_system_wait(int descriptor, bool to_write, int milliseconds)
{
    HANDLE handle = handle_of(descriptor);
    if (to_write || GetFileType(handle) != FILE_TYPE_PIPE) {
        return true;
    }
    for (DWORD start = GetTickCount(), tries = 0;; tries++) {
        DWORD ready;
        if (!PeekNamedPipe(handle, NULL, 0, NULL, &ready, NULL) || ready > 0) {
            return true;
        }
        if (GetTickCount() - start >= (DWORD)milliseconds) {
            return false;
        }
        /* A busy writer refills the pipe sooner than the shortest sleep would end. */
        Sleep(tries < 1000 ? 0 : 1);
    }
}

static DWORD transfer_size(size_t size)
{
    return size < LONGEST_TRANSFER ? (DWORD)size : LONGEST_TRANSFER;
}

ssize_t rgm_system_read(int descriptor, void *bytes, size_t size)
{
    DWORD done;
    if (ReadFile(handle_of(descriptor), bytes, transfer_size(size), &done, NULL)) {
        return done;
    }
    return GetLastError() == ERROR_BROKEN_PIPE ? 0 : fail_with_last_error();
}

ssize_t rgm_system_write(int descriptor, const void *bytes, size_t size, bool may_be_pipe)
{
    (void)may_be_pipe;
    DWORD done;
    if (WriteFile(handle_of(descriptor), bytes, transfer_size(size), &done, NULL)) {
        return done;
    }
    return fail_with_last_error();
}

int rgm_system_reserve(int descriptor, uint64_t old_size, uint64_t new_size)
{
    (void)old_size;
    return rgm_system_truncate(descriptor, new_size);
}

int rgm_system_truncate(int descriptor, uint64_t size)
{
    FILE_END_OF_FILE_INFO end = {.EndOfFile.QuadPart = (LONGLONG)size};
    return SetFileInformationByHandle(handle_of(descriptor), FileEndOfFileInfo, &end, sizeof end)
               ? 0
               : fail_with_last_error();
}

int rgm_system_sync(int descriptor)
{
    return FlushFileBuffers(handle_of(descriptor)) || GetLastError() == ERROR_INVALID_FUNCTION
               ? 0
               : fail_with_last_error();
}

/* ReplaceFile keeps the access rights of the old file, but fails if there is no old file. */
int rgm_system_rename(const char *from, const char *to)
{
    wide_path wide_from;
    wide_path wide_to;
    bool renamed =
        widen(from, wide_from) && widen(to, wide_to) &&
        (ReplaceFileW(wide_to, wide_from, NULL, REPLACEFILE_IGNORE_MERGE_ERRORS, NULL, NULL) ||
         MoveFileExW(wide_from, wide_to, MOVEFILE_REPLACE_EXISTING));
    return renamed ? 0 : fail_with_last_error();
}

int rgm_system_unlink(const char *path)
{
    wide_path wide;
    return widen(path, wide) && DeleteFileW(wide) ? 0 : fail_with_last_error();
}
#endif
