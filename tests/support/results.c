#include "support/results.h"

#include <string.h>

bool has_note(const rgm_result *result, const char *words)
{
    for (size_t i = 0; rgm_result_note(result, i); i++) {
        if (strstr(rgm_result_note(result, i), words)) {
            return true;
        }
    }
    return false;
}

size_t row_of_figure(const rgm_result *theory, const char *name)
{
    for (size_t row = 0;; row++) {
        const char *here = rgm_result_text(theory, "figures", "name", row);
        REQUIRE(here);
        if (strcmp(here, name) == 0) {
            return row;
        }
    }
}

double figure_of(const rgm_result *theory, const char *name)
{
    return rgm_result_real(theory, "figures", "value", row_of_figure(theory, name));
}
