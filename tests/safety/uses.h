/* The uses of the library that scenarios.c lists. Each adds what it gets to its digest. */
#ifndef RGM_TESTS_USES_H
#define RGM_TESTS_USES_H

#include "scenarios.h"

/* Takes the result of a call that has just returned `status`. */
rgm_status absorb(performance *self, rgm_status status, rgm_result **output);

rgm_status absorb_graph(performance *self, rgm_status status, rgm_graph **output);

/* The scenario's graph as a user would pass it in, with names if it is small. */
rgm_status given_graph(performance *self, rgm_graph **graph);

/* The scenario's graph, with small whole weights. */
rgm_status weighted_graph(performance *self, rgm_graph **graph);

/* Bits of a scenario's number, above the library's flags, for fit() and for fit_ergm(). */
enum {
    WITH_TIMES = 1 << 8,
    WITH_PARTITION = 1 << 9,
    WITH_CERTAINTY = 1 << 10
};

enum {
    WITH_MISSING = 1 << 8,
    WITH_DEGREES = 1 << 9
};

/* use_graphs.c */
rgm_status measure(performance *self);
rgm_status measure_singly(performance *self);
rgm_status look_up(performance *self);
rgm_status annotate(performance *self);
rgm_status use_terms(performance *self);

/* use_models.c */
rgm_status build_models(performance *self);
rgm_status sample(performance *self);
rgm_status rewire(performance *self);
rgm_status fit(performance *self);
rgm_status fit_ergm(performance *self);
rgm_status power_law(performance *self);

/* use_motifs.c */
rgm_status census(performance *self);
rgm_status orbits(performance *self);
rgm_status colored_motifs(performance *self);

/* use_nulls.c */
rgm_status test(performance *self);
rgm_status test_weights(performance *self);
rgm_status sample_null(performance *self);
rgm_status project(performance *self);
rgm_status compare(performance *self);
rgm_status sweep(performance *self);

/* use_files.c */
rgm_status frame(performance *self);
rgm_status round_trip(performance *self);
rgm_status write_sample(performance *self);
rgm_status stream_to_sink(performance *self);
rgm_status read_text(performance *self);

#endif
