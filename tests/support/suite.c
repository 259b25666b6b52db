#include "support/suite.h"

#include <dirent.h>
#include <ftw.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum {
    /* Only a hang should reach this, even under sanitizers on a busy machine. */
    TIMEOUT_SECONDS = 600,
    PATH_SIZE = 4096
};

rgm_context *context;
static Suite *suite;
static char scratch_folder[PATH_SIZE];
static rgm_pool scratch_paths;

static void set_up(void)
{
    context = rgm_context_new(1);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    return remove(path) == 0 ? 0 : rmdir(path);
}

static void tear_down(void)
{
    if (*scratch_folder) {
        nftw(scratch_folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
        *scratch_folder = '\0';
    }
    unsetenv("RGM_ISA");
    unsetenv("RGM_NUM_THREADS");
    rgm_pool_clear(&scratch_paths);
    rgm_context_free(context);
}

void register_test(const TTest *test, int count)
{
    if (!suite) {
        suite = suite_create("librgm");
    }
    TCase *test_case = tcase_create(test->name);
    tcase_set_timeout(test_case, TIMEOUT_SECONDS);
    tcase_add_checked_fixture(test_case, set_up, tear_down);
    tcase_add_loop_test(test_case, test, 0, count);
    suite_add_tcase(suite, test_case);
}

void expect_status(rgm_status got, rgm_status wanted, const char *words, const char *file, int line)
{
    if (got != wanted || (wanted != RGM_OK && !strstr(rgm_context_error(context), words))) {
        ck_abort_msg("%s:%d: wanted status %d \"%s\", got %d \"%s\"", file, line, wanted, words,
                     got, rgm_context_error(context));
    }
}

const char *shared_data(const char *name)
{
    static char path[PATH_SIZE];
    const char *folder = getenv("RGM_TEST_DATA");
    if (!folder || access(folder, R_OK) != 0) {
        printf("skipped: %s needs ../shared/data\n", tcase_name());
        return NULL;
    }
    snprintf(path, sizeof path, "%s/%s", folder, name);
    return path;
}

const char *scratch_path(const char *name)
{
    if (!*scratch_folder) {
        const char *parent = getenv("TMPDIR");
        snprintf(scratch_folder, sizeof scratch_folder, "%s/rgm-XXXXXX", parent ? parent : "/tmp");
        REQUIRE(mkdtemp(scratch_folder));
    }
    size_t size = strlen(scratch_folder) + strlen(name) + 2;
    char *path = rgm_pool_array(context, &scratch_paths, size, 1);
    REQUIRE(path);
    snprintf(path, size, "%s/%s", scratch_folder, name);
    return path;
}

size_t count_scratch_files(void)
{
    DIR *folder = opendir(scratch_path("."));
    REQUIRE(folder);
    size_t count = 0;
    while (readdir(folder)) {
        count++;
    }
    closedir(folder);
    return count - 2;
}

rgm_graph *make_graph(uint64_t n, uint32_t flags, const rgm_node *ends, uint64_t edges)
{
    rgm_graph *graph;
    OK(rgm_graph_new(context, n, ends, edges, flags, &graph));
    return graph;
}

rgm_model *model_of(const char *spec)
{
    rgm_model *model;
    OK(rgm_model_from_spec(context, spec, &model));
    return model;
}

rgm_graph *sample_of(const char *spec)
{
    RGM_OWNED(rgm_model) model = model_of(spec);
    rgm_graph *graph;
    OK(rgm_model_sample(context, model, &graph));
    return graph;
}

int main(void)
{
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failed > 0;
}
