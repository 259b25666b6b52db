/* Every model that a spec can name. */
#include "registry/registry.h"

extern const rgm_model_type rgm_gnp_type;
extern const rgm_model_type rgm_gnm_type;
extern const rgm_model_type rgm_watts_strogatz_type;
extern const rgm_model_type rgm_barabasi_albert_type;
extern const rgm_model_type rgm_price_type;
extern const rgm_model_type rgm_configuration_type;

/* clang-format off */
const rgm_model_type *const rgm_model_types[] = {
    &rgm_gnp_type,
    &rgm_gnm_type,
    &rgm_watts_strogatz_type,
    &rgm_barabasi_albert_type,
    &rgm_price_type,
    &rgm_configuration_type,
    NULL,
};
/* clang-format on */
