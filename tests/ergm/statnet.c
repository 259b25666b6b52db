/* The quick ones among statnet's fits. tests/study/ergm_fits.c has them all. */
#include "support/statnet_fits.h"

static const char *const models[] = {"flo_wealth",           "flo_edgecov",      "mesa_independent",
                                     "magnolia_independent", "flo_triangle",     "sampson_mutual",
                                     "sampson_offset",       "sampson_odegrees", "sampson_bd",
                                     "mesa_gwesp",           "lazega_curved",    "davis_gw",
                                     "davis_bipartite",      "kapferer_gw",      "mesa_degenerate"};

TEST_EACH(fits_agree_with_statnets, RGM_COUNT_OF(models))
{
    assert_fit_agrees(models[_i]);
}
