/* Every model that a spec can name. */
#include "registry/registry.h"


/* clang-format off */
const rgm_model_type *const rgm_model_types[] = {
    NULL,
};
/* clang-format on */
