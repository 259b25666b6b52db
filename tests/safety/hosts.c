/* The library gives the same results in the places where hosts put it. */
#include "core/text.h"
#include "scenarios.h"

#include <locale.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>
#if !defined(_WIN32)
#include <dlfcn.h>
#include <spawn.h>
#include <sys/wait.h>
#endif

typedef struct {
    const char *path;
    uint32_t threads;
    uint64_t digest;
} whole_run;

static void *perform_all(void *argument)
{
    whole_run *run = argument;
    RGM_OWNED(rgm_context) own = rgm_context_new(0);
    OK(rgm_context_set_threads(own, run->threads));
    run->digest = EMPTY_DIGEST;
    for (size_t i = 0; i < scenario_count; i++) {
        uint64_t digest;
        REQUIRE(perform(own, &scenarios[i], run->path, &digest) == RGM_OK);
        digest_bytes(&run->digest, (const char *)&digest, sizeof digest);
    }
    return NULL;
}

static uint64_t digest_of_all(uint32_t threads)
{
    whole_run run = {scratch_path("file"), threads};
    perform_all(&run);
    return run.digest;
}

#if !defined(_WIN32)
static void assert_succeeds(pid_t child)
{
    int status;
    REQUIRE(waitpid(child, &status, 0) == child);
    ck_assert_int_eq(status, 0);
}

TEST(in_a_forked_child_after_the_parent_used_threads)
{
    uint64_t expected = digest_of_all(2);
    pid_t child = fork();
    if (child == 0) {
        _exit(digest_of_all(7) != expected);
    }
    assert_succeeds(child);
}
#endif

TEST(on_any_number_of_threads)
{
    ck_assert_uint_eq(digest_of_all(3), digest_of_all(1));
}

TEST(on_baseline_kernels)
{
    uint64_t expected = digest_of_all(1);
    setenv("RGM_ISA", "baseline", 1);
    ck_assert_uint_eq(digest_of_all(1), expected);
    setenv("RGM_ISA", "v3", 1);
    ck_assert_uint_eq(digest_of_all(1), expected);
}

TEST(on_a_small_stack)
{
    whole_run run = {scratch_path("file"), 1};
    pthread_attr_t attributes;
    pthread_t thread;
    pthread_attr_init(&attributes);
    REQUIRE(pthread_attr_setstacksize(&attributes, 256 << 10) == 0);
    REQUIRE(pthread_create(&thread, &attributes, perform_all, &run) == 0);
    pthread_join(thread, NULL);
    pthread_attr_destroy(&attributes);
    ck_assert_uint_eq(run.digest, digest_of_all(1));
}

/* musl has no such locale. */
#if defined(_WIN32)
#define COMMA_LOCALE "German"
#elif defined(__GLIBC__)
#define COMMA_LOCALE "de"
#elif !defined(__linux__)
#define COMMA_LOCALE "de_DE.UTF-8"
#endif

#if defined(COMMA_LOCALE)
TEST(in_a_decimal_comma_locale)
{
    uint64_t expected = digest_of_all(2);
#if defined(__GLIBC__)
    char *words[] = {"localedef", "-i", "de_DE", "-f", "ISO-8859-1", (char *)scratch_path("de"),
                     NULL};
    pid_t child;
    REQUIRE(posix_spawnp(&child, words[0], NULL, NULL, words, environ) == 0);
    assert_succeeds(child);
    setenv("LOCPATH", scratch_path(""), 1);
#endif
    REQUIRE(setlocale(LC_ALL, COMMA_LOCALE));
    ck_assert_uint_eq(digest_of_all(2), expected);

    static const char text[] = "1.5\n3\n6\n";
    RGM_OWNED(rgm_result) column = NULL;
    RGM_OWNED(rgm_result) fit = NULL;
    rgm_powerlaw_options options = {sizeof options, RGM_POWERLAW_NO_BOOTSTRAP, .xmin = 1.5};
    OK(rgm_column_read_memory(context, text, strlen(text), NULL, &column));
    OK(rgm_powerlaw_fit(context, rgm_result_column_data(column, "values", "value"), 3, &options,
                        &fit));
    char written[16];
    snprintf(written, sizeof written, "%.6f", rgm_result_real(fit, NULL, "alpha", 0));
    ck_assert_str_eq(written, "2,442695"); /* The host's own locale is as it was. */
    rgm_format(written, sizeof written, "%s,%.1f,%g", "a,b", 0.5, 2.25);
    ck_assert_str_eq(written, "a,b,0.5,2.25");
    setlocale(LC_ALL, "C");
}
#endif

/* musl never unloads a library. */
#if defined(__GLIBC__) && !defined(STATIC_ONLY)
#define FIND(library, function) ((__typeof__(&(function)))dlsym(library, #function))

TEST(after_it_is_unloaded_and_loaded_again)
{
    char path[4096];
    snprintf(path, sizeof path, "%s/.libs/librgm.so", getenv("RGM_BUILD"));
    RGM_OWNED(rgm_graph) expected = sample_of("gnm n=3000 m=300000");
    for (int round = 0; round < 2; round++) {
        void *library = dlopen(path, RTLD_NOW);
        REQUIRE(library);
        rgm_context *loaded = FIND(library, rgm_context_new)(1);
        rgm_model *model;
        rgm_graph *graph;
        OK(FIND(library, rgm_model_gnm)(loaded, 3000, 300000, 0, &model));
        OK(FIND(library, rgm_model_sample)(loaded, model, &graph));
        REQUIRE(memcmp(graph->ends, expected->ends, 300000 * RGM_EDGE_BYTES) == 0);
        FIND(library, rgm_graph_free)(graph);
        FIND(library, rgm_model_free)(model);
        FIND(library, rgm_context_free)(loaded);
        REQUIRE(dlclose(library) == 0 && !dlopen(path, RTLD_NOW | RTLD_NOLOAD));
    }
}
#endif

enum {
    SHARERS = 4
};

typedef struct {
    const rgm_graph *graph;
    rgm_model *const *models; /* Ended by NULL. */
    uint64_t digest;
} sharer;

static void *use_shared_handles(void *argument)
{
    sharer *self = argument;
    RGM_OWNED(rgm_context) own = rgm_context_new(5);
    rgm_result *results[4];
    rgm_test_options few = {sizeof few, .samples = 8};
    OK(rgm_context_set_threads(own, 2));
    OK(rgm_stats(own, self->graph, NULL, &results[0]));
    OK(rgm_motif_census(own, self->graph, 4, NULL, &results[1]));
    OK(rgm_fit(own, "configuration", self->graph, NULL, &results[2], NULL));
    OK(rgm_test_motifs(own, self->graph, 3, &few, &results[3]));
    for (size_t i = 0; i < RGM_COUNT_OF(results); i++) {
        OK(rgm_result_write(own, results[i], RGM_LAYOUT_TSV, digest_bytes, &self->digest));
        rgm_result_free(results[i]);
    }
    for (rgm_model *const *model = self->models; *model; model++) {
        OK(rgm_model_stream(own, *model, 0, 1, digest_edges, &self->digest));
    }
    return NULL;
}

/* CI runs this under ThreadSanitizer too. */
TEST(with_many_contexts_sharing_graphs_and_models)
{
    RGM_OWNED(rgm_graph) graph = sample_of("price n=600 c=4 a=2 multi");
    RGM_OWNED(rgm_graph) other = sample_of("gnm n=50 m=200");
    RGM_OWNED(rgm_result) registry = NULL;
    rgm_model *models[64] = {0};
    OK(rgm_registry(context, &registry));
    OK(rgm_model_rewiring(context, other, 0, &models[0]));
    for (size_t row = 0; row < rgm_result_row_count(registry, "models"); row++) {
        models[row + 1] = model_of(rgm_result_text(registry, "models", "example", row));
    }
    sharer sharers[SHARERS];
    pthread_t threads[SHARERS];
    for (int i = 0; i < SHARERS; i++) {
        sharers[i] = (sharer){graph, models, EMPTY_DIGEST};
        REQUIRE(pthread_create(&threads[i], NULL, use_shared_handles, &sharers[i]) == 0);
    }
    for (int i = 0; i < SHARERS; i++) {
        pthread_join(threads[i], NULL);
        ck_assert_uint_eq(sharers[i].digest, sharers[0].digest);
    }
    for (size_t i = 0; models[i]; i++) {
        rgm_model_free(models[i]);
    }
}
