#include "core/isa.h"

#include "system/resources.h"

#include <stdlib.h>
#include <string.h>

const char *rgm_isa_name(rgm_isa isa)
{
    static const char *const names[RGM_ISA_COUNT] = {"baseline", "v3", "v4"};
    return names[isa];
}

rgm_isa rgm_isa_detect(void)
{
    rgm_isa best = (rgm_isa)rgm_system_vector_level();
    const char *cap = getenv("RGM_ISA");
    for (rgm_isa isa = RGM_ISA_BASELINE; cap && isa < RGM_ISA_COUNT; isa++) {
        if (isa < best && strcmp(cap, rgm_isa_name(isa)) == 0) {
            return isa;
        }
    }
    return best;
}
