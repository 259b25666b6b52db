/* Every model that a spec can name. */
#include "registry/registry.h"

extern const rgm_model_type rgm_gnp_type;
extern const rgm_model_type rgm_gnm_type;
extern const rgm_model_type rgm_watts_strogatz_type;
extern const rgm_model_type rgm_barabasi_albert_type;
extern const rgm_model_type rgm_price_type;
extern const rgm_model_type rgm_configuration_type;
extern const rgm_model_type rgm_chung_lu_type;
extern const rgm_model_type rgm_beta_type;
extern const rgm_model_type rgm_block_type;
extern const rgm_model_type rgm_degree_block_type;
extern const rgm_model_type rgm_communities_type;
extern const rgm_model_type rgm_regular_type;
extern const rgm_model_type rgm_newman_watts_type;
extern const rgm_model_type rgm_attachment_type;
extern const rgm_model_type rgm_geometric_type;
extern const rgm_model_type rgm_hyperbolic_type;
extern const rgm_model_type rgm_holme_kim_type;
extern const rgm_model_type rgm_rmat_type;
extern const rgm_model_type rgm_tree_type;
extern const rgm_model_type rgm_two_mode_type;
extern const rgm_model_type rgm_two_mode_beta_type;
extern const rgm_model_type rgm_ergm_type;

/* clang-format off */
const rgm_model_type *const rgm_model_types[] = {
    &rgm_gnp_type,
    &rgm_gnm_type,
    &rgm_watts_strogatz_type,
    &rgm_barabasi_albert_type,
    &rgm_price_type,
    &rgm_configuration_type,
    &rgm_chung_lu_type,
    &rgm_beta_type,
    &rgm_block_type,
    &rgm_degree_block_type,
    &rgm_communities_type,
    &rgm_regular_type,
    &rgm_newman_watts_type,
    &rgm_attachment_type,
    &rgm_geometric_type,
    &rgm_hyperbolic_type,
    &rgm_holme_kim_type,
    &rgm_rmat_type,
    &rgm_tree_type,
    &rgm_two_mode_type,
    &rgm_two_mode_beta_type,
    &rgm_ergm_type,
    NULL,
};
/* clang-format on */
