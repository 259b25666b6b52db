#include "job.h"

#include <fcntl.h>
#include <mpi.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

enum {
    /* MPI counts are int, and larger pieces are no faster. */
    PIECE_BYTES = 1 << 20,
    ALARM_TAG = 1,
    NAP_NANOSECONDS = 200 * 1000
};

/* How long a failed rank waits before it interrupts the rest. When all fail alike, as on wrong
 * usage, they meet within this time and no alarms are sent. */
static const double ALARM_AFTER_SECONDS = 0.25;

static const uint64_t LAST_STEP = UINT64_MAX;

static struct {
    int rank;
    int size;
    bool allows_threads;
    bool failed;    /* The job has failed, and all ranks know it. */
    int reporter;   /* The rank whose message and status stand for the job's. */
    bool bystander; /* This rank stops because another one failed. */
    FILE *held;     /* The messages of a rank other than the first, until it is the reporter. */
    int terminal;   /* The standard error that `held` stands in for. */
} job;

int job_rank(void)
{
    return job.rank;
}

int job_size(void)
{
    return job.size;
}

bool job_allows_threads(void)
{
    return job.allows_threads;
}

int ranks_on_this_machine(void)
{
    MPI_Comm machine;
    int ranks;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
    MPI_Comm_size(machine, &ranks);
    MPI_Comm_free(&machine);
    return ranks;
}

static void discard(int descriptor)
{
    int nowhere = open("/dev/null", O_WRONLY);
    if (nowhere >= 0) {
        dup2(nowhere, descriptor);
        close(nowhere);
    }
}

void start_job(int *argc, char ***argv)
{
    int provided;
    MPI_Init_thread(argc, argv, MPI_THREAD_FUNNELED, &provided);
    job.allows_threads = provided >= MPI_THREAD_FUNNELED;
    MPI_Comm_rank(MPI_COMM_WORLD, &job.rank);
    MPI_Comm_size(MPI_COMM_WORLD, &job.size);
    if (job.rank > 0) {
        discard(STDOUT_FILENO);
        /* With nowhere to hold its messages, a rank just prints them. */
        job.terminal = dup(STDERR_FILENO);
        job.held = job.terminal >= 0 ? tmpfile() : NULL;
        if (job.held) {
            dup2(fileno(job.held), STDERR_FILENO);
        }
    }
}

static void stand_by(void)
{
    clear_progress();
    discard(STDERR_FILENO);
    job.bystander = true;
}

bool job_is_failing(void)
{
    int alarmed;
    MPI_Iprobe(MPI_ANY_SOURCE, ALARM_TAG, MPI_COMM_WORLD, &alarmed, MPI_STATUS_IGNORE);
    if (alarmed && !job.bystander && !job.failed) {
        stand_by();
    }
    return alarmed;
}

/* The checker knows MPI_Wait alone, and not MPI_Request_free or MPI_Test. */
/* NOLINTBEGIN(clang-analyzer-optin.mpi.MPI-Checker) */
static void raise_alarm(void)
{
    for (int rank = 0; rank < job.size; rank++) {
        MPI_Request request;
        MPI_Isend(NULL, 0, MPI_BYTE, rank, ALARM_TAG, MPI_COMM_WORLD, &request);
        MPI_Request_free(&request);
    }
}

/* MPI requires that every message be received before the end. */
static void receive_alarms(int raised)
{
    MPI_Allreduce(MPI_IN_PLACE, &raised, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
    for (int i = 0; i < raised; i++) {
        MPI_Recv(NULL, 0, MPI_BYTE, MPI_ANY_SOURCE, ALARM_TAG, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    }
}

/* Waits for `request` in short sleeps, since MPI_Wait would spin on a CPU that another rank may
 * need. A rank `at_fault` that waits too long sends the *alarm*, a message that interrupts the
 * others. Returns whether it did. */
static bool wait_for(MPI_Request *request, bool at_fault)
{
    double alarm_time = MPI_Wtime() + ALARM_AFTER_SECONDS;
    bool raised = false;
    for (int done;; nanosleep(&(struct timespec){.tv_nsec = NAP_NANOSECONDS}, NULL)) {
        MPI_Test(request, &done, MPI_STATUS_IGNORE);
        if (done) {
            return raised;
        }
        if (at_fault && !raised && MPI_Wtime() > alarm_time) {
            raise_alarm();
            raised = true;
        }
    }
}

bool all_succeeded(bool succeeded, uint64_t step)
{
    if (job.failed) {
        return false;
    }
    bool at_fault = !succeeded && !job.bystander;
    /* The least of a value and of its complement tell whether all ranks have the same. */
    int64_t least[] = {at_fault ? job.rank : job.size, (int64_t)step, (int64_t)~step};
    MPI_Request request;
    MPI_Iallreduce(MPI_IN_PLACE, least, 3, MPI_INT64_T, MPI_MIN, MPI_COMM_WORLD, &request);
    bool raised = wait_for(&request, at_fault);
    bool some_failed = least[0] < job.size;
    if (!some_failed && least[1] == ~least[2]) {
        return true;
    }
    receive_alarms(raised);
    job.failed = true;
    job.reporter = some_failed ? (int)least[0] : 0;
    if (!some_failed && job.rank == 0) {
        fail(NULL, "the ranks read different input; each needs the same files and arguments");
    }
    if (!some_failed || job.rank != job.reporter) {
        stand_by();
    }
    return false;
}
/* NOLINTEND(clang-analyzer-optin.mpi.MPI-Checker) */

void broadcast(void *bytes, size_t size, int root)
{
    for (size_t sent = 0; sent < size; sent += PIECE_BYTES) {
        int piece = size - sent < PIECE_BYTES ? (int)(size - sent) : PIECE_BYTES;
        MPI_Bcast((char *)bytes + sent, piece, MPI_BYTE, root, MPI_COMM_WORLD);
    }
}

static void release_messages(void)
{
    char line[BUFSIZ];
    rewind(job.held);
    for (bool first = true; fgets(line, sizeof line, job.held); first = false) {
        if (first) {
            dprintf(job.terminal, "rank %d of %d: %s", job.rank, job.size, line);
        } else {
            dprintf(job.terminal, "%s", line);
        }
    }
}

int finish_job(int status)
{
    if (!all_succeeded(status == 0, LAST_STEP)) {
        if (job.held && job.rank == job.reporter) {
            release_messages();
        }
        status = status ? status : EXIT_FAILURE;
        broadcast(&status, sizeof status, job.reporter);
        /* mpirun kills the rest as soon as one rank ends, so each must have removed its files. */
        MPI_Barrier(MPI_COMM_WORLD);
        die_if_interrupted();
    }
    MPI_Finalize();
    return status;
}
