/* rgm-mpi: the commands of rgm, spread over the ranks of an MPI job. */
#include "../outputs.h"
#include "job.h"

#include <sched.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* The commands whose work is in their samples, and that write nothing but their result. */
static bool shares_samples(const invocation *call)
{
    static const char *const names[] = {"motifs", "test", "compare", "powerlaw"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        if (strcmp(call->command->name, names[i]) == 0) {
            return true;
        }
    }
    return false;
}

/* Standard output, a pipe or a device takes the whole graph, from one rank. */
static bool writes_shards(const invocation *call)
{
    const char *output = option_text(call, "output");
    struct stat about;
    return strcmp(call->command->name, "generate") == 0 && output && strcmp(output, "-") != 0 &&
           !option_given(call, "samples") && (stat(output, &about) != 0 || S_ISREG(about.st_mode));
}

static int report_or_stop(void *user, const char *stage, double fraction)
{
    return report_progress(user, stage, fraction) || job_is_failing();
}

/* Ranks that mpirun left free to use the same CPUs divide them. 0 keeps the library's default. */
static uint32_t default_threads(int ranks_here)
{
    cpu_set_t allowed;
    if (getenv("RGM_NUM_THREADS") || sched_getaffinity(0, sizeof allowed, &allowed) != 0) {
        return 0;
    }
    long each = sysconf(_SC_NPROCESSORS_ONLN) / ranks_here;
    return each >= CPU_COUNT(&allowed) ? 0 : each < 1 ? 1 : (uint32_t)each;
}

static int join_job(invocation *call)
{
    if (!all_succeeded(true, 0)) {
        return EXIT_FAILURE;
    }
    uint64_t seed = call->seed;
    broadcast(&seed, sizeof seed, 0);
    uint32_t threads = default_threads(ranks_on_this_machine());
    TRY(seed_context(call, seed));
    rgm_context_set_progress(call->context, report_or_stop, NULL);
    if (option_integer(call, "threads", 0) == 0) {
        TRY_LIBRARY(call, rgm_context_set_threads(call->context, threads));
    }
    return 0;
}

static int limit_threads(const invocation *call)
{
    if (job_allows_threads()) {
        return 0;
    }
    note(call, "This MPI library does not allow threads, so each rank has one.");
    return exit_status_of(call, rgm_context_set_threads(call->context, 1));
}

static int run_on_ranks(invocation *call)
{
    call->silent = job_rank() > 0;
    bool sharded = writes_shards(call);
    if (!sharded && !shares_samples(call)) {
        TRY(limit_threads(call));
        return job_rank() == 0 ? run_command(call) : 0;
    }
    TRY(join_job(call));
    TRY(limit_threads(call));
    TRY(share_input(call));
    TRY(job_rank() == 0 ? check_outputs(call) : 0);
    if (sharded) {
        return generate_shard(call);
    }
    rgm_context_set_engine(call->context, share_samples, NULL);
    return call->command->run(call);
}

int main(int argc, char **argv)
{
    start_job(&argc, &argv);
    return finish_job(run_tool(argc, argv, run_on_ranks));
}
