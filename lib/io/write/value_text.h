/* Writes the values of attributes. */
#ifndef RGM_IO_WRITE_VALUE_TEXT_H
#define RGM_IO_WRITE_VALUE_TEXT_H

#include "io/write/output.h"

/* How a format spells values. */
typedef struct {
    const char *missing;
    const char *booleans[2];
    const char *infinities[2]; /* Positive, then negative. */
    void (*write_text)(rgm_output *output, rgm_span text);
} rgm_value_style;

/* Writes a finite number with at most 17 digits, which read back exactly. `with_point` gives it a
 * decimal point even if it is whole, so that it does not read back as an integer. */
void rgm_write_real(rgm_output *output, double value, bool with_point);

void rgm_write_value(rgm_output *output, const rgm_value_style *style,
                     const rgm_attribute *attribute, uint64_t index);

/* Writes text for a comment, with %XX for blanks, controls, and what a spreadsheet would change. */
void rgm_write_percent_encoded(rgm_output *output, rgm_span text);

#endif
