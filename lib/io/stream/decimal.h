/* Turns the digits of a decimal into the nearest double, at a tenth of the cost of strtod(). */
#ifndef RGM_IO_STREAM_DECIMAL_H
#define RGM_IO_STREAM_DECIMAL_H

#include "core/isa.h"

#include <string.h>

/* Sets *value to mantissa * 10^exponent, correctly rounded. False if the exponent is too large. */
RGM_INLINE bool rgm_scale_decimal(uint64_t mantissa, int exponent, double *value)
{
    static const double powers[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                    1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                    1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    if (exponent < -22 || exponent > 22) {
        return false;
    }
    if (mantissa < UINT64_C(1) << 53) { /* Both operands are exact, so one rounding is made. */
        double exact = (double)(int64_t)mantissa;
        *value = exponent <= 0 ? exact / powers[-exponent] : exact * powers[exponent];
        return true;
    }
    if (exponent > 0) {
        return false;
    }
    /* Divides in integers, to a quotient of 62 or 63 bits whose lowest bit tells of any remainder.
     * The divisor is the significand of the power of ten, which a double holds exactly. */
    uint64_t bits;
    memcpy(&bits, &powers[-exponent], sizeof bits);
    uint64_t divisor = bits << 11 | UINT64_C(1) << 63;
    int shift = __builtin_clzll(mantissa);
    rgm_wide dividend = (rgm_wide)(mantissa << shift) << 62;
    uint64_t quotient = (uint64_t)(dividend / divisor);
    quotient |= quotient * divisor != (uint64_t)dividend;
    bits = (uint64_t)(2 * 1023 + 1 - shift - (int)(bits >> 52)) << 52;
    double scale;
    memcpy(&scale, &bits, sizeof scale);
    *value = (double)(int64_t)quotient * scale;
    return true;
}

#endif
