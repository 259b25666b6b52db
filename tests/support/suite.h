/* What every test file uses. Files register their tests as they load:
 *
 *     TEST(empty_graph_has_no_triangles)
 *     {
 *         OK(rgm_count_triangles(context, graph, &count));
 *         ck_assert_uint_eq(count, 0);
 *     }
 *
 * Each test runs in a process of its own (not on Windows), with a fresh `context` of seed 1, and
 * GSL's default error handler in place. CK_RUN_CASE=name runs one. TEST_EACH runs with _i from 0 to
 * count-1. */
#ifndef RGM_TESTS_SUITE_H
#define RGM_TESTS_SUITE_H

#include "core/result.h"
#include "graph/graph.h"
#include "model/model.h"
#include "support/windows.h"

#include <check.h>
#include <rgm/rgm.h>
#include <stdlib.h>

extern rgm_context *context;

void register_test(const TTest *test, int count);

#define TEST_EACH(name, count)                                                                     \
    static void name(int _i __attribute__((unused)));                                              \
    __attribute__((constructor)) static void register_##name(void)                                 \
    {                                                                                              \
        static const TTest test = {#name, name, __FILE__, __LINE__};                               \
        register_test(&test, (int)(count));                                                        \
    }                                                                                              \
    static void name(int _i __attribute__((unused)))
#define TEST(name) TEST_EACH(name, 1)

/* A passing Check assertion writes to a file, so this one stays silent unless it fails. */
#define REQUIRE(condition)                                                                         \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            ck_abort_msg("failed: %s", #condition);                                                \
            abort();                                                                               \
        }                                                                                          \
    } while (0)

#define OK(call) expect_status(call, RGM_OK, "", __FILE__, __LINE__)

/* The call gives `status`, with `words` in its message. */
#define FAILS(call, status, words) expect_status(call, status, words, __FILE__, __LINE__)

void expect_status(rgm_status got, rgm_status wanted, const char *words, const char *file,
                   int line);

/* The path of a file under ../shared/data, valid until the next call. If that folder is absent it
 * reports a skip and gives NULL, and the test returns. */
const char *shared_data(const char *name);

/* A path in a folder that is removed after the test, valid until the test ends. */
const char *scratch_path(const char *name);

/* The files in that folder, hidden ones too. */
size_t count_scratch_files(void);

/* GRAPH(3, 0, 0,1, 1,2) has three nodes, no flags and two edges. The caller frees it. */
#define GRAPH(n, flags, ...)                                                                       \
    make_graph(n, flags, (const rgm_node[]){__VA_ARGS__},                                          \
               sizeof((const rgm_node[]){__VA_ARGS__}) / RGM_EDGE_BYTES)
rgm_graph *make_graph(uint64_t n, uint32_t flags, const rgm_node *ends, uint64_t edges);

/* These fail the test on an error. The caller frees what they give. */
rgm_model *model_of(const char *spec);
rgm_graph *sample_of(const char *spec);

#endif
