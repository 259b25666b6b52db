/* The POSIX functions that the tests use and Windows lacks. */
#ifndef RGM_TESTS_WINDOWS_H
#define RGM_TESTS_WINDOWS_H

#if defined(_WIN32)
#include <direct.h>
#include <fcntl.h>
#include <io.h>
#include <stdio.h>

#define mkdir(path, permissions) _mkdir(path)
#define pipe(ends) _pipe(ends, 1 << 16, _O_BINARY)
#define setenv(name, value, overwrite) _putenv_s(name, value)
#define unsetenv(name) _putenv_s(name, "")

char *mkdtemp(char *pattern);
char *stpcpy(char *to, const char *from);
char *strsep(char **text, const char *separators);

/* Only for writing, and only one at a time. The text appears when the stream is closed. */
FILE *open_memstream(char **text, size_t *size);
FILE *fmemopen(void *room, size_t size, const char *mode);
int close_stream(FILE *stream);
#define fclose close_stream
#endif

#endif
