/* What a model is inside. A model's file fills one rgm_model_type, and registry/model_types.c lists
 * it. */
#ifndef RGM_MODEL_MODEL_H
#define RGM_MODEL_MODEL_H

#include "core/result.h"
#include "graph/graph.h"

#include <rgm/model.h>
#include <rgm/models.h>
#include <rgm/theory.h>

enum {
    RGM_MOST_PARAMETERS = 12,
    /* The edges that a block should expect. More spreads the cost of its substream and binomial;
     * fewer keeps its work in the first-level cache and makes parts finer. */
    RGM_BLOCK_EDGES = 2048
};

typedef enum {
    RGM_KIND_INTEGER,
    RGM_KIND_REAL,
    RGM_KIND_INTEGERS,
    RGM_KIND_REALS,
    RGM_KIND_TEXT,
    RGM_KIND_GRAPH,
    RGM_KIND_NODES /* A graph of which only the nodes count. Its file is a table of nodes. */
} rgm_kind;

static inline bool rgm_kind_is_vector(rgm_kind kind)
{
    return kind == RGM_KIND_INTEGERS || kind == RGM_KIND_REALS;
}

static inline bool rgm_kind_is_graph(rgm_kind kind)
{
    return kind == RGM_KIND_GRAPH || kind == RGM_KIND_NODES;
}

typedef struct {
    const char *name;
    rgm_kind kind;
    const char *summary;
    bool optional;
    bool is_switch; /* In a spec its bare name stands for name=1. */
} rgm_parameter;

/* A parameter's value. An optional one that was left out is all zeros. */
typedef struct {
    bool given;
    union {
        uint64_t integer;
        double real;
        const uint64_t *integers;
        const double *reals;
        const char *text;
        const rgm_graph *graph;
    };
    uint64_t length; /* Of a vector. */
} rgm_argument;

/* What a model says of itself, so that nobody need guess from its other fields. */
enum rgm_model_trait {
    RGM_TRAIT_CHAIN = 1,         /* A sample may be a run of a Markov chain, and so not exact. */
    RGM_TRAIT_FIXED_DEGREES = 2, /* Its state is that of kernels/fixed_degrees.h. */
    RGM_TRAIT_PER_NODE = 4,      /* It has a parameter for each node. */
    RGM_TRAIT_COSTLY_FIT = 8,    /* Its fit may simulate many graphs. */
    /* What its law is given all that its fit uses, which lets a test condition on that. */
    RGM_TRAIT_UNIFORM_GIVEN_EDGES = 16,
    RGM_TRAIT_UNIFORM_GIVEN_BLOCK_EDGES = 32,
    RGM_TRAIT_UNIFORM_GIVEN_DEGREES = 64,
    RGM_TRAIT_TILTED_GIVEN_DEGREES = 128,       /* As in inference/nulls/chung_lu_tilt.h. */
    RGM_TRAIT_TILTED_GIVEN_BLOCK_DEGREES = 256, /* Its first parameter is the blocks. */
    /* Its graphs vary so widely that a test is cautious as it stands, and that no line through
     * refitted samples describes them. */
    RGM_TRAIT_NO_REFIT = 512,
    RGM_TRAIT_EDGE_ATTRIBUTES = 1024 /* It is sequential, and fills rgm_blocks::graph. */
};

/* Consecutive blocks of the sample that `key` stands for. */
typedef struct {
    const rgm_model *model;
    rgm_key key;
    uint64_t first;
    uint64_t count;
    rgm_result *report; /* If not NULL, a chain tells here how it ran. */
    const void *shared; /* What the type's share() made for this key. */
    rgm_graph **graph;  /* If not NULL, draw() makes the whole graph here, and lists no edges. */
} rgm_blocks;

typedef struct {
    const char *name;
    const char *summary;
    const char *example;                           /* A small spec. */
    rgm_parameter parameters[RGM_MOST_PARAMETERS]; /* Up to the first with no name. */
    uint32_t flags;                                /* Those that it defines. */
    uint32_t traits;                               /* rgm_model_trait bits. */

    /* Calls the public constructor, with arguments in the order of `parameters`. */
    rgm_status (*construct)(rgm_context *context, const rgm_argument *arguments, uint32_t flags,
                            rgm_model **model);

    /* Optional: makes, in `pool`, what all the blocks of one sample read, such as its points. */
    rgm_status (*share)(rgm_context *context, const rgm_model *model, rgm_key key, rgm_pool *pool,
                        const void **shared);

    /* Appends the blocks' edges in order. They depend on the key and the block numbers alone. The
     * list may be a window with room for exactly `count` edges, so reserve no more than that.
     * A sequential model is called once for the whole graph, with an empty list and a context
     * whose generator is substream (key, 0). It reports its own progress. */
    rgm_status (*draw)(rgm_context *context, const rgm_blocks *blocks, rgm_edge_list *edges);

    /* Optional: how many edges draw() gives, if that is much cheaper than drawing them. Threads
     * then write straight into the graph. */
    uint64_t (*count)(const rgm_context *context, const rgm_blocks *blocks);

    /* Optional: puts the hidden structure of the sample that `key` stands for, such as its blocks.
     * It is called when somebody first asks for the sample's node attributes. */
    rgm_status (*reveal)(rgm_context *context, const rgm_model *model, rgm_key key,
                         rgm_attributes *attributes);

    /* Optional: puts the closed forms beyond the expected edges. See theory.h. */
    rgm_status (*theory)(rgm_context *context, const rgm_model *model,
                         const rgm_theory_options *options, rgm_result *result);

    /* Optional: frees a state that is not in the model's `memory`. It may be NULL. */
    void (*release)(const void *state);
} rgm_model_type;

static inline size_t rgm_parameter_count(const rgm_model_type *type)
{
    size_t count = 0;
    while (count < RGM_MOST_PARAMETERS && type->parameters[count].name) {
        count++;
    }
    return count;
}

struct rgm_model {
    const rgm_model_type *type;
    uint64_t n;
    uint32_t flags;
    rgm_argument arguments[RGM_MOST_PARAMETERS];
    double expected_edges;
    double expected_edges_error; /* Its standard error, if it comes from a simulation. */

    /* How many blocks can be drawn apart. 0 makes the model sequential. */
    uint64_t blocks;
    /* Blocks drawn apart must recompute earlier edges, so a whole sample is drawn in order on one
     * thread, into one list, from which draw() can read them. */
    bool blocks_recompute;

    bool fitted;            /* By rgm_fit(), so that a test against it is approximate. */
    const rgm_nodes *nodes; /* A share of those that its samples get, or NULL for bare ones. */
    const rgm_node *order;  /* See order.h. */
    bool shuffled;          /* Each sample has a uniform order of its own. */
    const struct rgm_formula *formula; /* An ERGM's own terms, which its state keeps, or NULL. */
    const void *state;                 /* Whatever else the model prepared, in `memory`. */
    rgm_pool memory;
    rgm_shares shares; /* Samples with hidden structure keep the model alive. */
};

RGM_DEFINE_OWNED(rgm_model)

/* Checks n and the flags, and makes a model with a copy of `arguments`: one for each parameter.
 * The constructor then sets expected_edges and whatever else it needs. */
rgm_status rgm_model_new(rgm_context *context, const rgm_model_type *type, uint64_t n,
                         uint32_t flags, const rgm_argument *arguments, rgm_model **model);

/* Frees the graphs among the arguments of a model of this type. */
void rgm_free_graph_arguments(const rgm_model_type *type, const rgm_argument *arguments);

/* For laws in which RGM_LOOPS and RGM_MULTI come together or not at all. */
rgm_status rgm_check_loops_with_multi(rgm_context *context, const rgm_model_type *type,
                                      uint32_t flags);

/* Puts the model's spec as a text cell, with long vectors cut short and graphs left out. */
void rgm_put_model(rgm_result *result, const char *table, const char *column,
                   const rgm_model *model);

static inline rgm_argument rgm_integer_argument(uint64_t integer)
{
    return (rgm_argument){.given = true, .integer = integer};
}

static inline rgm_argument rgm_real_argument(double real)
{
    return (rgm_argument){.given = true, .real = real};
}

#endif
