#include "program.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    POLL_MILLISECONDS = 50,
    CHUNK_SIZE = 16384,
    LONGEST_COMPLAINT = 400
};

static const struct {
    const char *command;
    const char *product;
    const char *debian_package;
    const char *package;
} programs[] = {[GNUPLOT] = {"gnuplot", "gnuplot", "gnuplot-nox", "gnuplot"},
                [GRAPHVIZ] = {"neato", "Graphviz", "graphviz", "graphviz"}};

static void close_file(FILE *file)
{
    if (file) {
        fclose(file);
    }
}
DEFINE_OWNED(FILE, close_file)

/* Returns an errno. `streams` become its standard input, output and error. */
static int start(char *const *words, const int streams[static 3], pid_t *child)
{
    posix_spawn_file_actions_t actions;
    int error = posix_spawn_file_actions_init(&actions);
    if (error != 0) {
        return error;
    }
    for (int i = 0; i < 3 && error == 0; i++) {
        error = posix_spawn_file_actions_adddup2(&actions, streams[i], i);
    }
    error = error ? error : posix_spawnp(child, words[0], &actions, NULL, words, environ);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

/* The timeout covers a signal that arrives just before poll(). */
static bool read_to_end(int from, text *output)
{
    while (!was_interrupted() && !output->failed) {
        struct pollfd waiting = {.fd = from, .events = POLLIN};
        if (poll(&waiting, 1, POLL_MILLISECONDS) <= 0) {
            continue;
        }
        char chunk[CHUNK_SIZE];
        ssize_t size = read(from, chunk, sizeof chunk);
        if (size <= 0) {
            return size == 0;
        }
        add_bytes(output, chunk, (size_t)size);
    }
    return false;
}

static int explain_failure(const invocation *call, program which, int status, FILE *complaints)
{
    if (WIFSIGNALED(status)) {
        return fail(call, "%s was ended by a signal: %s", programs[which].command,
                    strsignal(WTERMSIG(status)));
    }
    char said[LONGEST_COMPLAINT];
    rewind(complaints);
    said[fread(said, 1, sizeof said - 1, complaints)] = '\0';
    TEXT(line);
    char *rest;
    for (char *word = strtok_r(said, " \t\n", &rest); word; word = strtok_r(NULL, " \t\n", &rest)) {
        add(&line, "%s %s", line.size ? "" : ":", word);
    }
    return fail(call, "%s failed with status %d%s", programs[which].command, WEXITSTATUS(status),
                string_of(&line));
}

static int refuse_start(const invocation *call, program which, int error)
{
    return fail(call,
                "cannot run %s (%s). This picture needs %s: install it with 'apt install %s', "
                "'dnf install %s' or 'brew install %s'",
                programs[which].command, strerror(error), programs[which].product,
                programs[which].debian_package, programs[which].package, programs[which].package);
}

/* Input and complaints are nameless files, so that neither side can block the other. Output is a
 * pipe, since gnuplot does not notice a full disk. */
int run_program(const invocation *call, program which, const char *first, const char *second,
                const text *input, text *output)
{
    if (input->failed) {
        return fail(call, "out of memory");
    }
    OWNED(FILE) given = tmpfile();
    OWNED(FILE) complaints = tmpfile();
    int ends[2];
    if (!given || !complaints || fwrite(string_of(input), 1, input->size, given) != input->size ||
        fflush(given) != 0 || lseek(fileno(given), 0, SEEK_SET) != 0 || pipe(ends) != 0) {
        return fail(call, "cannot make a temporary file: %s", strerror(errno));
    }
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    signal(SIGCHLD, SIG_DFL); /* If it came in ignored, waitpid() would find no status. */
    const char *words[] = {programs[which].command, first, second, NULL};
    pid_t child;
    int error =
        start((char *const *)words, (int[]){fileno(given), ends[1], fileno(complaints)}, &child);
    close(ends[1]);
    bool complete = error == 0 && read_to_end(ends[0], output);
    close(ends[0]);
    if (error != 0) {
        return refuse_start(call, which, error);
    }
    if (!complete) {
        kill(child, SIGKILL);
    }
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
        kill(child, SIGKILL);
    }
    if (was_interrupted() || output->failed) {
        return fail(call, "%s", output->failed ? "out of memory" : "interrupted");
    }
    return status == 0 ? 0 : explain_failure(call, which, status, complaints);
}

int require_program(const invocation *call, program which)
{
    TEXT(nothing);
    TEXT(version);
    return run_program(call, which, "-V", NULL, &nothing, &version);
}
