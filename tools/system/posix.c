#include "system.h"

#if !defined(_WIN32)
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#if defined(__APPLE__)
#include <sys/random.h>
#endif
#if !defined(__linux__)
extern char **environ;
#endif

/* NOLINTNEXTLINE(readability-non-const-parameter): Windows writes through both. */
void prepare_process(int *count, char ***words)
{
    (void)count, (void)words;
}

int draw_entropy(uint64_t *bits)
{
    return getentropy(bits, sizeof *bits);
}

void catch_stop_signals(void (*handler)(int number))
{
    /* Batch schedulers send SIGUSR1 or SIGUSR2 before a time limit. */
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP, SIGXCPU, SIGUSR1, SIGUSR2};
    /* Without SA_RESTART a blocked read or write returns. */
    struct sigaction action = {.sa_handler = handler, .sa_flags = (int)SA_RESETHAND};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        struct sigaction inherited;
        if (sigaction(numbers[i], NULL, &inherited) == 0 && inherited.sa_handler != SIG_IGN) {
            sigaction(numbers[i], &action, NULL);
        }
    }
    signal(SIGXFSZ, SIG_IGN); /* A file size limit is then a failed write, which is cleaned up. */
}

void die_if_output_is_unread(void)
{
    struct pollfd output = {.fd = STDOUT_FILENO, .events = POLLOUT};
    if (poll(&output, 1, 0) > 0 && (output.revents & (POLLERR | POLLHUP))) {
        raise(SIGPIPE);
    }
}

bool can_draw_on_terminal(void)
{
    return isatty(STDERR_FILENO);
}

FILE *open_scratch_file(void)
{
    return tmpfile();
}

/* `streams` become its standard input, output and error. */
static int spawn(char *const *words, const int streams[static 3], pid_t *process)
{
    posix_spawn_file_actions_t actions;
    int error = posix_spawn_file_actions_init(&actions);
    if (error != 0) {
        return error;
    }
    for (int i = 0; i < 3 && error == 0; i++) {
        error = posix_spawn_file_actions_adddup2(&actions, streams[i], i);
    }
    error = error ? error : posix_spawnp(process, words[0], &actions, NULL, words, environ);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

int start_child(const char *const *words, int input, int complaints, child *started)
{
    int ends[2];
    if (pipe(ends) != 0) {
        return errno;
    }
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    signal(SIGCHLD, SIG_DFL); /* If it came in ignored, waitpid() would find no status. */
    pid_t process = 0;
    int error = spawn((char *const *)words, (int[]){input, ends[1], complaints}, &process);
    close(ends[1]);
    if (error != 0) {
        close(ends[0]);
    }
    *started = (child){process, ends[0]};
    return error;
}

int finish_child(const child *started, bool must_kill, const char **signal_name)
{
    pid_t process = (pid_t)started->process;
    close(started->output);
    if (must_kill) {
        kill(process, SIGKILL);
    }
    int status = 0;
    while (waitpid(process, &status, 0) < 0 && errno == EINTR) {
        kill(process, SIGKILL);
    }
    *signal_name = WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : NULL;
    return WIFSIGNALED(status) ? -1 : WEXITSTATUS(status);
}
#endif
