/* What a seed gives is a promise. These hashes were recorded at release 1.0.0, and never change. */
#include "support/digest.h"

#include <math.h>

enum {
    SEED = 2027
};

static const struct {
    const char *spec;
    uint64_t hash;
} graphs[] = {
    {"gnp n=3000 p=0.002", 0x3e9d3fa129b7028f},
    {"gnp n=300 p=0.6 directed loops", 0x2771b5112d47db75},
    {"gnp n=500 p=0.03 loops", 0xae7c079f815d9056},
    {"gnm n=3000 m=9000 directed", 0xa2b61ad912dcc62f},
    {"gnm n=4e9 m=5000", 0x69325e4ce39298e4},
    {"watts-strogatz n=2000 k=6 p=0.2", 0xe8dc37c3ddcf0f64},
    {"watts-strogatz n=60 k=40 p=0.5 directed", 0x2795a172b11ea452},
    {"watts-strogatz n=2000 k=6 p=0.2 loops multi", 0xa8ac74e2215c86d7},
    {"barabasi-albert n=2000 m=3", 0x6e239d23fcea1bc3},
    {"barabasi-albert n=2000 m=3 multi", 0x5ce57f3840e2f410},
    {"price n=2000 c=3 a=1.5", 0xff0be53a7a1b9519},
    {"price n=2000 c=8 a=0.01", 0x12011446e9222616},
    {"price n=2000 c=3 a=1.5 multi", 0x05ad6432066ce0e6},
    {"configuration degrees=powerlaw:2000,2.5,2 loops multi", 0x0a697d5988282c51},
    {"configuration degrees=powerlaw:500,2.2,2,100", 0x483097b6ff7fa5ad},
    {"configuration degrees=3,3,2,1,1 in-degrees=1,2,2,2,3 directed", 0xe0f9760687df32e7},
    {"regular n=500 d=3", 0x54dc5dc46af52095},
    {"regular n=100 d=20", 0xceb1def74c4a8745},
    {"chung-lu weights=powerlaw:2000,2.5,3", 0x49ce68373bccf2c1},
    {"beta weights=2,1,0.5,0.5,3,1 in-weights=1,1,2,0.25,1,4 directed", 0x73cc541f70f4d513},
    {"block sizes=300,200 probabilities=0.1,0.01,0.01,0.2", 0x36ed9947819c7886},
    {"newman-watts n=2000 k=4 p=0.3", 0x03216f37fa009b59},
    {"attachment n=2000 m=2 exponent=0.5 a=1", 0x0dab7100ba7ce30d},
    {"attachment n=2000 m=1 exponent=1.2 a=1", 0x001c296223c41ab4},
    {"geometric n=2000 r=0.04", 0xb4177222d2f130bb},
    {"geometric n=500 r=0.2 dimension=3 torus=1", 0x7291a7f7d3c2bf27},
    {"tree n=3000", 0x8e67d82353f76d34},
    /* From release 1.1.0. */
    {"hyperbolic n=40000 exponent=2.5 mean-degree=6", 0xf59ff18931980ca5},
    {"hyperbolic n=3000 exponent=3 radius=12 temperature=0.5", 0x65d8b207eb1f139b},
    {"degree-block blocks=1,0,1,0,2,2 weights=1,2,3,4,5,6 edges=30,2,1,2,1,3,1,3,0",
     0x84c25211f07bc525},
    {"degree-block blocks=1,0,1,0,1 weights=1,2,3,4,5 in-weights=5,1,1,2,1 edges=3,2,4,5 directed",
     0x22346569ed4f2ee3},
    {"communities n=3000 mean-degree=12 exponent=2.5 size-exponent=1.5 mixing=0.3",
     0xadfb4afd722350cf},
    {"holme-kim n=2000 m=3 p=0.5", 0xd58510d3b1f8b84a},
    {"rmat scale=13 m=30000", 0x4a3100f4fa270717},
    {"two-mode n1=300 n2=700 p=0.03", 0xc8d0fcdc2444841c},
    {"two-mode n1=300 n2=700 m=6000", 0xd5f2319c1f8e4bc9},
    {"two-mode degrees=2,2,1,1,1,1,1,1 second-degrees=2,1,1,1,1,1,1,1,1", 0x2ee92c1f1ff1a95c},
    {"two-mode-beta weights=2,1,0.5,0.5,3,1 second-weights=1,1,2,0.25,1,4,0.5", 0xe5eed692d6c0058e},
};

static void restart(void)
{
    rgm_context_free(context);
    context = rgm_context_new(SEED);
}

TEST_EACH(a_seed_gives_the_recorded_graph, RGM_COUNT_OF(graphs))
{
    restart();
    RGM_OWNED(rgm_graph) graph = sample_of(graphs[_i].spec);
    uint64_t hash = EMPTY_DIGEST;
    digest_graph(&hash, graph);
    ck_assert_msg(hash == graphs[_i].hash, "\"%s\" gives 0x%016" PRIx64, graphs[_i].spec, hash);
}

static const struct {
    const char *null;
    uint64_t hash;
    const char *spec; /* Of the graph, unless it is the usual one. */
} nulls[] = {{"degrees", 0xf7f836ea12fc102d},
             {"mutual", 0xc6f6127c63017eaf},
             {"mutual,connected", 0xdad4fab6964e88d9},
             {"gnm", 0x90481774645dfa57},
             {"connected", 0x565af527430bfb27},
             /* From release 1.1.0, which runs this null from several starts. */
             {"triads", 0x16789f7dc727e89b, "gnm n=30 m=60"}};

TEST_EACH(a_seed_gives_the_recorded_null_test, RGM_COUNT_OF(nulls))
{
    restart();
    RGM_OWNED(rgm_graph) graph =
        sample_of(nulls[_i].spec ? nulls[_i].spec : "gnm n=40 m=300 directed");
    RGM_OWNED(rgm_result) result = NULL;
    rgm_test_options options = {sizeof options, .null_name = nulls[_i].null, .samples = 99};
    OK(rgm_test_motifs(context, graph, 3, &options, &result));
    uint64_t hash = EMPTY_DIGEST;
    for (size_t row = 0; row < rgm_result_row_count(result, "motifs"); row++) {
        /* As whole numbers: the sum over the samples, and the rank among them. */
        rgm_node figures[] = {
            (rgm_node)lround(99 * rgm_result_real(result, "motifs", "mean", row)),
            (rgm_node)lround(100 * rgm_result_real(result, "motifs", "p_over", row))};
        digest_edges(&hash, figures, 1);
    }
    ck_assert_msg(hash == nulls[_i].hash, "\"%s\" gives 0x%016" PRIx64, nulls[_i].null, hash);
}

static const struct {
    const char *spec;
    uint32_t flags;
    uint64_t hash;
} rewirings[] = {
    {"barabasi-albert n=100 m=3", RGM_KEEP_TRIADS, 0xefb1902372ff60dd},
    {"barabasi-albert n=3000 m=2", RGM_KEEP_TRIADS, 0x526407d075504225},
    {"price n=100 c=3 a=1", RGM_KEEP_TRIADS, 0x70a86c7fe3d8438e},
    {"watts-strogatz n=40 k=4 p=0.1", RGM_KEEP_CONNECTED, 0xcd1d9b29f37c4d45},
    {"barabasi-albert n=3000 m=2", RGM_KEEP_CONNECTED, 0x01381f7394d83845},
    /* From release 1.1.0, which made the first chain longer, and draws trees exactly. */
    {"gnm n=40 m=150 directed", RGM_KEEP_TRIADS, 0x6b34a06cf458af8e},
    {"tree n=300", RGM_KEEP_CONNECTED, 0xe8b2a3046375f5cc},
};

TEST_EACH(a_seed_gives_the_recorded_rewiring, RGM_COUNT_OF(rewirings))
{
    restart();
    RGM_OWNED(rgm_graph) graph = sample_of(rewirings[_i].spec);
    RGM_OWNED(rgm_graph) rewired = NULL;
    OK(rgm_graph_rewire(context, graph, 0, rewirings[_i].flags, &rewired));
    uint64_t hash = EMPTY_DIGEST;
    digest_graph(&hash, rewired);
    ck_assert_msg(hash == rewirings[_i].hash, "row %d gives 0x%016" PRIx64, _i, hash);
}
