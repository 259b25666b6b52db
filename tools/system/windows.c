#define _CRT_RAND_S /* NOLINT(bugprone-reserved-identifier): it declares rand_s(). */
#include "system.h"

#if defined(_WIN32)
#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <windows.h>

static UINT host_code_page;

static void restore_code_page(void)
{
    SetConsoleOutputCP(host_code_page);
}

static char *narrow(const wchar_t *wide)
{
    int size = WideCharToMultiByte(CP_UTF8, 0, wide, -1, NULL, 0, NULL, NULL);
    char *text = malloc((size_t)size);
    if (text) {
        WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, size, NULL, NULL);
    }
    return text;
}

void prepare_process(int *count, char ***words)
{
    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), count);
    *words = wide ? calloc((size_t)*count + 1, sizeof **words) : NULL;
    for (int i = 0; i < *count; i++) {
        if (!*words || !((*words)[i] = narrow(wide[i]))) {
            fputs("rgm: out of memory\n", stderr);
            exit(EXIT_FAILURE);
        }
    }
    LocalFree(wide);
    _setmode(_fileno(stdout), _O_BINARY);
    host_code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    atexit(restore_code_page);
}

int draw_entropy(uint64_t *bits)
{
    unsigned halves[2] = {0};
    bool drawn = rand_s(&halves[0]) == 0 && rand_s(&halves[1]) == 0;
    *bits = (uint64_t)halves[0] << 32 | halves[1];
    return drawn ? 0 : -1;
}

void catch_stop_signals(void (*handler)(int number))
{
    signal(SIGINT, handler);
    signal(SIGBREAK, handler);
}

/* Windows has no such signal, so the failed write is reported. */
void die_if_output_is_unread(void)
{
}

bool can_draw_on_terminal(void)
{
    HANDLE console = GetStdHandle(STD_ERROR_HANDLE);
    DWORD mode;
    return GetConsoleMode(console, &mode) &&
           SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

/* tmpfile() would write in the drive's root folder, which few users may. */
FILE *open_scratch_file(void)
{
    wchar_t folder[MAX_PATH + 1];
    wchar_t path[MAX_PATH + 1];
    if (!GetTempPathW(MAX_PATH + 1, folder) || !GetTempFileNameW(folder, L"rgm", 0, path)) {
        errno = EACCES;
        return NULL;
    }
    return _wfopen(path, L"w+bD"); /* D deletes it once it is closed. */
}

static HANDLE inheritable(HANDLE handle)
{
    SetHandleInformation(handle, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    return handle;
}

/* The words are the tool's own, and need no quotes. The program is looked for on PATH alone, since
 * CreateProcess would prefer one in the current folder, among the user's data. */
int start_child(const char *const *words, int input, int complaints, child *started)
{
    wchar_t line[MAX_PATH] = L"";
    for (size_t used = 0; *words; words++) {
        used += mbstowcs(line + used, " ", used > 0);
        used += mbstowcs(line + used, *words, MAX_PATH - 1 - used);
    }
    wchar_t name[MAX_PATH] = L"";
    wcsncat(name, line, wcscspn(line, L" "));
    wchar_t program[MAX_PATH];
    const wchar_t *folders = _wgetenv(L"PATH");
    DWORD length = folders ? SearchPathW(folders, name, L".exe", MAX_PATH, program, NULL) : 0;
    if (length == 0 || length >= MAX_PATH) {
        return ENOENT;
    }
    HANDLE reading;
    HANDLE writing;
    if (!CreatePipe(&reading, &writing, NULL, 0)) {
        return EMFILE;
    }
    STARTUPINFOW streams = {.cb = sizeof streams,
                            .dwFlags = STARTF_USESTDHANDLES,
                            .hStdInput = inheritable((HANDLE)_get_osfhandle(input)),
                            .hStdOutput = inheritable(writing),
                            .hStdError = inheritable((HANDLE)_get_osfhandle(complaints))};
    PROCESS_INFORMATION made;
    bool runs = CreateProcessW(program, line, NULL, NULL, TRUE, 0, NULL, NULL, &streams, &made);
    CloseHandle(writing);
    if (!runs) {
        CloseHandle(reading);
        return ENOEXEC;
    }
    CloseHandle(made.hThread);
    *started = (child){(intptr_t)made.hProcess, _open_osfhandle((intptr_t)reading, _O_RDONLY)};
    return 0;
}

int finish_child(const child *started, bool must_kill, const char **signal_name)
{
    HANDLE process = (HANDLE)started->process;
    _close(started->output);
    if (must_kill) {
        TerminateProcess(process, EXIT_FAILURE);
    }
    DWORD status = EXIT_FAILURE;
    WaitForSingleObject(process, INFINITE);
    GetExitCodeProcess(process, &status);
    CloseHandle(process);
    *signal_name = NULL;
    return (int)status;
}
#endif
