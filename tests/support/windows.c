#include "support/suite.h"

#if defined(_WIN32)
#include <string.h>

#undef fclose

static struct {
    FILE *stream;
    char **text;
    size_t *size;
    char *room;
    size_t room_size;
} memory;

/* Tests compare bytes, so no file has its line ends translated. */
__attribute__((constructor)) static void open_files_as_bytes(void)
{
    _fmode = _O_BINARY;
}

char *mkdtemp(char *pattern)
{
    return _mktemp(pattern) && _mkdir(pattern) == 0 ? pattern : NULL;
}

char *stpcpy(char *to, const char *from)
{
    size_t length = strlen(from);
    return (char *)memcpy(to, from, length + 1) + length;
}

char *strsep(char **text, const char *separators)
{
    char *start = *text;
    char *end = start ? strpbrk(start, separators) : NULL;
    *text = end ? end + 1 : NULL;
    if (end) {
        *end = '\0';
    }
    return start;
}

static FILE *open_memory(void)
{
    char *path = _tempnam(NULL, "rgm");
    memory.stream = fopen(path, "w+bD");
    free(path);
    return memory.stream;
}

FILE *open_memstream(char **text, size_t *size)
{
    memory.text = text;
    memory.size = size;
    memory.room = NULL;
    return open_memory();
}

FILE *fmemopen(void *room, size_t size, const char *mode)
{
    REQUIRE(strcmp(mode, "w") == 0);
    memory.room = room;
    memory.room_size = size;
    return open_memory();
}

int close_stream(FILE *stream)
{
    if (stream == memory.stream) {
        size_t size = (size_t)ftell(stream);
        if (!memory.room) {
            *memory.size = size;
            memory.room_size = size + 1;
            memory.room = *memory.text = malloc(size + 1);
        }
        rewind(stream);
        memory.room[fread(memory.room, 1, memory.room_size - 1, stream)] = '\0';
        memory.stream = NULL;
    }
    return fclose(stream);
}
#endif
