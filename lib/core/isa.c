#include "core/isa.h"

#include <stdlib.h>
#include <string.h>

const char *rgm_isa_name(rgm_isa isa)
{
    static const char *const names[RGM_ISA_COUNT] = {"baseline", "v3", "v4"};
    return names[isa];
}

static rgm_isa best_of_cpu(void)
{
#if defined(__x86_64__)
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi") ||
        !__builtin_cpu_supports("bmi2") || !__builtin_cpu_supports("popcnt")) {
        return RGM_ISA_BASELINE;
    }
    if (!__builtin_cpu_supports("avx512f") || !__builtin_cpu_supports("avx512bw") ||
        !__builtin_cpu_supports("avx512cd") || !__builtin_cpu_supports("avx512dq") ||
        !__builtin_cpu_supports("avx512vl")) {
        return RGM_ISA_V3;
    }
    return RGM_ISA_V4;
#else
    return RGM_ISA_BASELINE;
#endif
}

rgm_isa rgm_isa_detect(void)
{
    rgm_isa best = best_of_cpu();
    const char *cap = getenv("RGM_ISA");
    for (rgm_isa isa = RGM_ISA_BASELINE; cap && isa < best; isa++) {
        if (strcmp(cap, rgm_isa_name(isa)) == 0) {
            return isa;
        }
    }
    return best;
}
