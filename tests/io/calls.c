/* The output file, and how the calls meet bad arguments, failing sinks and cancelling. */
#include "io/helpers.h"
#include "support/callbacks.h"
#include "system/files.h"

#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>
#if !defined(_WIN32)
#include <sys/resource.h>
#endif

static void expect_contents(const char *path, const char *text)
{
    BUFFER(contents);
    get_file(path, &contents);
    ck_assert_str_eq(contents.bytes, text);
}

static int refuse_bytes(void *user, const char *bytes, size_t size)
{
    (void)user, (void)bytes, (void)size;
    return 1;
}

TEST(file_appears_only_when_committed)
{
    const char *path = scratch_path("out");
    put_file(path, "old");
    struct stat old;
    REQUIRE(chmod(path, 0640) == 0 && stat(path, &old) == 0);
    rgm_file *first;
    rgm_file *second;
    OK(rgm_file_open(context, path, &first));
    OK(rgm_file_open(context, path, &second));
    REQUIRE(rgm_file_write(first, "new", 3) == 0 && rgm_file_write(second, "other", 5) == 0);
    OK(rgm_file_close(context, first));
    rgm_file_free(second);
    expect_contents(path, "old");
    OK(rgm_file_commit(context, first));
    rgm_file_free(first);
    expect_contents(path, "new");
    struct stat facts;
    REQUIRE(stat(path, &facts) == 0 && facts.st_mode == old.st_mode && count_scratch_files() == 1);
}

TEST(paths_are_utf8)
{
    const char *path = scratch_path("grafo-\xc3\xb1-\xe5\x9b\xbe.txt");
    RGM_OWNED(rgm_graph) graph = GRAPH(3, 0, 0, 1, 1, 2);
    RGM_OWNED(rgm_graph) again = NULL;
    OK(rgm_graph_write(context, graph, path, NULL, NULL));
    OK(rgm_graph_write(context, graph, path, NULL, NULL));
    OK(rgm_graph_read(context, path, NULL, &again, NULL));
    REQUIRE(again->edges == 2 && count_scratch_files() == 1 && rgm_system_unlink(path) == 0);
}

/* Windows has no /dev/fd and no limit on a file's size, and few users may make symbolic links. */
#if !defined(_WIN32)
TEST(write_goes_through_links_even_to_a_new_file)
{
    RGM_OWNED(rgm_graph) graph = GRAPH(2, 0, 0, 1);
    rgm_output_options bare = {sizeof bare, .flags = RGM_OUTPUT_NO_HEADER};
    REQUIRE(symlink("second", scratch_path("first")) == 0);
    REQUIRE(symlink(scratch_path("target"), scratch_path("second")) == 0);
    REQUIRE(symlink("circle", scratch_path("circle")) == 0);
    OK(rgm_graph_write(context, graph, scratch_path("first"), &bare, NULL));
    expect_contents(scratch_path("target"), "0 1\n");
    FAILS(rgm_graph_write(context, graph, scratch_path("circle"), NULL, NULL), RGM_ERROR_IO,
          "link");
}

TEST(failed_write_leaves_the_old_file)
{
    const char *path = scratch_path("out");
    RGM_OWNED(rgm_graph) graph = sample_of("gnm n=1000 m=50000");
    put_file(path, "old");
    struct rlimit limit;
    REQUIRE(getrlimit(RLIMIT_FSIZE, &limit) == 0);
    signal(SIGXFSZ, SIG_IGN);
    REQUIRE(setrlimit(RLIMIT_FSIZE, &(struct rlimit){100000, limit.rlim_max}) == 0);
    rgm_status status = rgm_graph_write(context, graph, path, NULL, NULL);
    REQUIRE(setrlimit(RLIMIT_FSIZE, &limit) == 0);
    FAILS(status, RGM_ERROR_IO, "File too large");
    OK(rgm_context_set_progress(context, cancel_at_once, NULL));
    FAILS(rgm_graph_write(context, graph, path, NULL, NULL), RGM_ERROR_CANCELLED, "cancelled");
    expect_contents(path, "old");
    ck_assert_uint_eq(count_scratch_files(), 1);
}

TEST(closed_pipe_is_an_error_and_no_signal)
{
    int ends[2];
    char path[32];
    char got[2];
    rgm_file *file;
    REQUIRE(pipe(ends) == 0);
    snprintf(path, sizeof path, "/dev/fd/%d", ends[1]);
    OK(rgm_file_open(context, path, &file));
    REQUIRE(rgm_file_write(file, "ab", 2) == 0 && read(ends[0], got, 2) == 2 && got[1] == 'b');
    close(ends[0]);
    REQUIRE(rgm_file_write(file, "c", 1) != 0);
    FAILS(rgm_file_commit(context, file), RGM_ERROR_IO, "Broken pipe");
    rgm_file_free(file);
}

#endif

static int cancel_second_call(void *calls, const char *stage, double fraction)
{
    (void)stage, (void)fraction;
    return ++*(int *)calls > 1;
}

TEST(silent_pipe_can_be_cancelled)
{
    int ends[2];
    int calls = 0;
    rgm_graph *graph;
    REQUIRE(pipe(ends) == 0 && dup2(ends[0], STDIN_FILENO) == STDIN_FILENO);
    OK(rgm_context_set_progress(context, cancel_second_call, &calls));
    FAILS(rgm_graph_read(context, "-", NULL, &graph, NULL), RGM_ERROR_CANCELLED, "cancelled");
}

TEST(unusable_paths_are_named)
{
    RGM_OWNED(rgm_graph) graph = GRAPH(2, 0, 0, 1);
    rgm_graph *none;
    FAILS(rgm_graph_read(context, scratch_path("no"), NULL, &none, NULL), RGM_ERROR_IO,
          "/no: No such");
    FAILS(rgm_graph_read(context, scratch_path("."), NULL, &none, NULL), RGM_ERROR_IO, "directory");
    FAILS(rgm_graph_write(context, graph, scratch_path("a/b"), NULL, NULL), RGM_ERROR_IO,
          "a/b: No");
    FAILS(rgm_graph_write(context, graph, scratch_path("."), NULL, NULL), RGM_ERROR_IO,
          "directory");
    FAILS(rgm_graph_write(context, graph, "", NULL, NULL), RGM_ERROR_IO, "No such");
    FAILS(rgm_graph_write(context, graph, scratch_path("g.xlsx"), NULL, NULL), RGM_ERROR_ARGUMENT,
          ".xlsx");
    ck_assert_uint_eq(count_scratch_files(), 0);
}

TEST(bad_input_options_are_named)
{
    static const struct {
        rgm_input_options options;
        const char *words;
    } cases[] = {{{.flags = 128}, "only the bits"},
                 {{.flags = RGM_INPUT_DIRECTED | RGM_INPUT_UNDIRECTED}, "opposite"},
                 {{.min_weight = NAN}, "finite"},
                 {{.format = "dot"}, "one of edges, csv"},
                 {{.columns = "1"}, "source,target"}};
    rgm_graph *graph;
    rgm_result *result;
    for (size_t i = 0; i < RGM_COUNT_OF(cases); i++) {
        rgm_input_options options = cases[i].options;
        options.size = sizeof options;
        FAILS(rgm_graph_read_memory(context, "1 2", 3, &options, &graph, NULL), RGM_ERROR_ARGUMENT,
              cases[i].words);
    }
    rgm_input_options three = {sizeof three, .columns = "1,1,1"};
    FAILS(rgm_column_read_memory(context, "1", 1, &three, &result), RGM_ERROR_ARGUMENT,
          "label,value");
    FAILS(rgm_column_read_memory(context, NULL, 1, NULL, &result), RGM_ERROR_ARGUMENT, "bytes");
    FAILS(rgm_graph_read_memory(context, NULL, 1, NULL, &graph, NULL), RGM_ERROR_ARGUMENT, "bytes");
    FAILS(rgm_graph_read(context, NULL, NULL, &graph, &result), RGM_ERROR_ARGUMENT, "path");
    REQUIRE(rgm_graph_read(NULL, "x", NULL, &graph, NULL) == RGM_ERROR_ARGUMENT);
}

TEST(edge_writer_reports_its_first_failure)
{
    BUFFER(file);
    rgm_edge_writer *writer;
    rgm_output_options options = {sizeof options, .part = 1};
    FAILS(rgm_edge_writer_new(context, 2, 0, &options, buffer_append, &file, &writer),
          RGM_ERROR_ARGUMENT, "options.part is 1");
    options = (rgm_output_options){sizeof options, .flags = 16};
    FAILS(rgm_edge_writer_new(context, 2, 0, &options, buffer_append, &file, &writer),
          RGM_ERROR_ARGUMENT, "only the bits");
    OK(rgm_edge_writer_new(context, 2, 0, NULL, buffer_append, &file, &writer));
    REQUIRE(rgm_edge_writer_add(writer, NULL, 0) == 0);
    REQUIRE(rgm_edge_writer_add(writer, (rgm_node[]){0, 2}, 1) != 0);
    REQUIRE(rgm_edge_writer_add(writer, (rgm_node[]){0, 1}, 1) != 0);
    FAILS(rgm_edge_writer_finish(context, writer, NULL), RGM_ERROR_ARGUMENT, "ends at node 2");
    FAILS(rgm_edge_writer_finish(context, writer, NULL), RGM_ERROR_ARGUMENT, "finished already");
    rgm_edge_writer_free(writer);
    REQUIRE(rgm_edge_writer_add(NULL, NULL, 0) != 0 && rgm_file_write(NULL, "", 0) != 0);
}

TEST_EACH(sink_can_stop_a_write, 2)
{
    RGM_OWNED(rgm_graph) graph = GRAPH(2, 0, 0, 1);
    rgm_output_options options = {sizeof options, .flags = _i ? RGM_OUTPUT_GZIP : 0};
    FAILS(rgm_graph_write_sink(context, graph, &options, refuse_bytes, NULL, NULL),
          RGM_ERROR_CANCELLED, "sink");
}

TEST(reading_keeps_to_the_memory_limit)
{
    BUFFER(text);
    buffer_repeat(&text, "1 2\n", 300000);
    rgm_graph *graph;
    OK(rgm_context_set_memory_limit(context, 1 << 20));
    FAILS(rgm_graph_read_memory(context, text.bytes, text.size, NULL, &graph, NULL),
          RGM_ERROR_MEMORY, "limit");
}
