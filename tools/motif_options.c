#include "motif_options.h"

const tool_option census_options[] = {
    {"edge-colors", OPTION_TEXT, "NAME", "split the classes by this edge attribute, such as a sign",
     0},
    {"node-colors", OPTION_TEXT, "NAME", "split the classes by this node attribute", 0},
    {"signs", OPTION_TEXT, "POS,NEG",
     "the edge colours that activate and repress, for Alon's names", 0},
    {"fraction", OPTION_REAL, "F", "take only this share of the subgraphs, at random", 0},
    {0},
};

int read_census_options(const invocation *call, rgm_census_options *counting,
                        rgm_test_options *testing)
{
    double fraction = option_real(call, "fraction", 0);
    if (option_given(call, "fraction") && !(fraction > 0)) {
        return fail_usage(call, "--fraction is %s; it must be above 0, and at most 1",
                          option_text(call, "fraction"));
    }
    *counting = (rgm_census_options){
        .size = sizeof *counting,
        .flags = (option_given(call, "all-triads") ? RGM_CENSUS_ALL_TRIADS : 0U) |
                 (option_given(call, "non-induced") ? RGM_CENSUS_NON_INDUCED : 0U)};
    testing->flags |= counting->flags;
    testing->node_colors = counting->node_colors = option_text(call, "node-colors");
    testing->edge_colors = counting->edge_colors = option_text(call, "edge-colors");
    testing->signs = counting->signs = option_text(call, "signs");
    testing->fraction = counting->fraction = fraction;
    return 0;
}
