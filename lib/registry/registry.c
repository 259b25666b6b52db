#include "registry/registry.h"

#include "registry/estimators.h"
#include "term/registry.h"

#include <rgm/registry.h>

rgm_status rgm_registry(rgm_context *context, rgm_result **result)
{
    RGM_OUTPUT(context, result);
    RGM_OWNED(rgm_result) built = rgm_result_new(context);
    rgm_list_models(built);
    rgm_list_estimators(built);
    rgm_list_terms(built);
    return rgm_result_finish(&built, result);
}
