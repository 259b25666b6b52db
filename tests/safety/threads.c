/* A call takes no more threads than its memory limit and its CPU quota allow. */
#include "core/machine.h"
#include "support/results.h"
#include "support/suite.h"

#include <rgm/rgm.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

enum {
    CALLS = 6,
    MANY_THREADS = 64
};

static rgm_status make_call(int call, const rgm_graph *graph)
{
    RGM_OWNED(rgm_result) result = NULL;
    rgm_stats_options stats = {sizeof stats, .sources = 2048};
    rgm_test_options test = {sizeof test, .samples = MANY_THREADS, .null_name = "gnm"};
    switch (call) {
    case 0:
        return rgm_stats(context, graph, &stats, &result);
    case 1:
        return rgm_test_statistics(context, graph, "triangles", &test, &result);
    case 2:
        test.null_name = "degrees";
        return rgm_test_motifs(context, graph, 3, &test, &result);
    default:
        return rgm_motif_census(context, graph, (uint32_t)call, NULL, &result);
    }
}

static rgm_status call_with(int call, uint32_t threads, uint64_t limit)
{
    RGM_OWNED(rgm_model) model = NULL;
    RGM_OWNED(rgm_graph) graph = NULL;
    OK(rgm_context_set_seed(context, 1));
    OK(rgm_context_set_memory_limit(context, 0));
    OK(rgm_model_from_spec(
        context, call == 1 || call == 2 ? "gnm n=2000 m=3000" : "gnm n=20000 m=30000", &model));
    OK(rgm_model_sample(context, model, &graph));
    OK(rgm_context_set_threads(context, threads));
    OK(rgm_context_set_memory_limit(context, limit));
    return make_call(call, graph);
}

TEST_EACH(many_threads_meet_a_limit_that_two_meet, CALLS)
{
    uint64_t limit = 1 << 14;
    FAILS(call_with(_i, 2, limit), RGM_ERROR_MEMORY, "the limit is");
    while (call_with(_i, 2, limit) == RGM_ERROR_MEMORY) {
        limit *= 2;
    }
    OK(call_with(_i, MANY_THREADS, limit));
    OK(call_with(_i, MANY_THREADS, 4 * limit));
}

/* Makes the folders on the way. */
static void put_in_tree(const char *name, const char *text)
{
    char path[4096];
    snprintf(path, sizeof path, "%s", scratch_path(name));
    for (char *slash = path + strlen(path) - strlen(name); (slash = strchr(slash, '/')); slash++) {
        *slash = '\0';
        mkdir(path, S_IRWXU);
        *slash = '/';
    }
    FILE *file = fopen(path, "w");
    REQUIRE(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

TEST(the_cpu_quota_is_the_least_of_a_group_and_its_ancestors)
{
    const char *root = scratch_path("");
    ck_assert_uint_eq(rgm_machine_cpu_quota(root), UINT64_MAX);
    put_in_tree("proc/self/cgroup", "0::/job/step\n");
    put_in_tree("sys/fs/cgroup/job/step/cpu.max", "max 100000\n");
    ck_assert_uint_eq(rgm_machine_cpu_quota(root), UINT64_MAX);
    put_in_tree("sys/fs/cgroup/job/cpu.max", "250000 100000\n");
    ck_assert_uint_eq(rgm_machine_cpu_quota(root), 3);

    put_in_tree("proc/self/cgroup", "3:cpuset:/\n2:cpu,cpuacct:/box\n");
    put_in_tree("sys/fs/cgroup/cpu/box/cpu.cfs_quota_us", "-1\n");
    put_in_tree("sys/fs/cgroup/cpu/box/cpu.cfs_period_us", "50000\n");
    ck_assert_uint_eq(rgm_machine_cpu_quota(root), UINT64_MAX);
    put_in_tree("sys/fs/cgroup/cpu/box/cpu.cfs_quota_us", "10000\n");
    ck_assert_uint_eq(rgm_machine_cpu_quota(root), 1);
}
