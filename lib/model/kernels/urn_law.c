#include "model/kernels/urn_law.h"

/* The weights in a band differ by at most this factor. Less means fewer rejections, and more bands
 * to search. */
#define BAND_RATIO 1.15

double rgm_urn_weight(const rgm_urn_law *law, uint32_t degree)
{
    double weight = (law->exponent == 0) + law->a;
    if (degree > 0) {
        rgm_urn_weights(law, &(double){degree}, 1, &weight);
    }
    return weight;
}

static rgm_degree_band widest_band(const rgm_urn_law *law, uint32_t first, uint32_t last_degree)
{
    double opening = rgm_urn_weight(law, first);
    rgm_degree_band band = {first, opening, opening, opening};
    uint64_t too_far = rgm_min(2 * (uint64_t)first, last_degree) + 1;
    while (too_far - band.last_degree > 1) {
        uint32_t middle = (uint32_t)((band.last_degree + too_far) / 2);
        double weight = rgm_urn_weight(law, middle);
        rgm_degree_band wider = {middle, fmin(opening, weight), fmax(opening, weight), weight};
        if (wider.most / wider.least <= BAND_RATIO) {
            band = wider;
        } else {
            too_far = middle;
        }
    }
    uint32_t width = band.last_degree - first;
    if (width > 0) {
        /* A power is convex or concave, so it strays from the chord by at most three times what it
         * does at a degree in the middle third. The last term covers rounding. */
        uint32_t half = width / 2;
        band.slope = (band.last - opening) / width;
        band.bulge = 3 * fabs(opening + band.slope * half - rgm_urn_weight(law, first + half)) +
                     band.most * 0x1p-40;
    }
    return band;
}

rgm_status rgm_urn_law_prepare(rgm_context *context, rgm_pool *memory, uint32_t last_degree,
                               rgm_urn_law *law)
{
    uint64_t most = rgm_min(RGM_MOST_BANDS, (uint64_t)last_degree + 1);
    rgm_degree_band *bands = rgm_pool_array(context, memory, most, sizeof *bands);
    RGM_TRY(memory->status);
    law->bands = bands;
    law->band_count = 0;
    for (uint64_t first = law->first_degree; first <= last_degree; law->band_count++) {
        bands[law->band_count] = widest_band(law, (uint32_t)first, last_degree);
        first = (uint64_t)bands[law->band_count].last_degree + 1;
    }
    return RGM_OK;
}
