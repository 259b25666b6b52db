/* The words that name nulls. To add one, write a file here that defines its rgm_null_word, with a
 * sampler if none of these will do, and list it in words.c. */
#ifndef RGM_INFERENCE_NULLS_WORDS_H
#define RGM_INFERENCE_NULLS_WORDS_H

#include "inference/null_model.h"

/* What a word may need of the graph. */
enum {
    RGM_NEEDS_DIRECTION = 1,
    RGM_NEEDS_NO_DIRECTION = 2,
    RGM_NEEDS_ONE_MODE = 4,
    RGM_NEEDS_TWO_MODES = 8,
    RGM_NEEDS_WEIGHTS = 16,
    RGM_NEEDS_NODE_ATTRIBUTE = 32,
    RGM_NEEDS_EDGE_ATTRIBUTE = 64
};

typedef struct {
    const char *name;
    uint32_t needs;
    const rgm_sampler *sampler;
    /* Two words can be joined if they have the same sampler. A word that keeps more may also follow
     * a word whose sampler is `refines`. */
    const rgm_sampler *refines;
    const rgm_sampler *refined; /* The sampler that then serves, if it is not the word's own. */
    uint32_t chain_flags;
    bool deals_weights; /* It permutes the weights, and can join any null that does not set them. */
    /* Optional: does whatever else the word says. */
    rgm_status (*take)(rgm_context *context, rgm_null *null);
    /* For a word that is written with an attribute's name, as in `mixing(A)`: takes it in. */
    rgm_status (*take_attribute)(rgm_context *context, const char *name, rgm_null *null);
} rgm_null_word;

/* Whether `text` starts with a word, and so is no model. */
bool rgm_is_null_words(const char *text);

/* Sets the null's sampler and name, and whatever the words say. Commas join them. */
rgm_status rgm_take_null_words(rgm_context *context, const char *text, rgm_null *null);

/* Names a null of the swap chain after its `chain_flags`. */
void rgm_name_swap_null(rgm_null *null);

/* Lists the words that suit the graph, with commas between. */
void rgm_list_null_words(const rgm_null *null, char *list, size_t size);

/* swaps.c: uniform given the degrees and the `chain_flags`. */
extern const rgm_sampler rgm_swap_sampler;

/* mixing.c: uniform given the number of edges between each two `node_classes` and modes. */
extern const rgm_sampler rgm_mixing_sampler;

/* Sets the null's `node_classes` to the values of a node attribute. */
rgm_status rgm_take_node_classes(rgm_context *context, const char *name, rgm_null *null);

/* grouped.c: uniform given the degrees and the `node_classes`, `node_ranks` and `edge_types`. */
extern const rgm_sampler rgm_grouped_sampler;

/* Refuses a word that gives the nodes classes or ranks, if an earlier word has done so. */
rgm_status rgm_check_nodes_unsorted(rgm_context *context, const rgm_null *null);

/* chung_lu.c: the Chung-Lu model given the degrees. */
extern const rgm_sampler rgm_chung_lu_sampler;

/* degree_block.c: the fitted model given the degrees and the edges between its blocks. */
extern const rgm_sampler rgm_degree_block_sampler;

/* model.c: the null's model, sampled afresh each time. */
extern const rgm_sampler rgm_model_sampler;

#endif
