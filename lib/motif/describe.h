/* What classes are called, and how a result shows them. */
#ifndef RGM_MOTIF_DESCRIBE_H
#define RGM_MOTIF_DESCRIBE_H

#include "motif/kind.h"

#define RGM_COLOR_LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

enum {
    RGM_LABEL_SIZE = 112,
    RGM_STEPS_PER_ROW = 32 /* The cost of putting one row, for rgm_spend(). */
};

void rgm_name_ids(rgm_shape_format format, rgm_class_names *names);

/* NULL if it has no usual one. */
const char *rgm_class_name(const rgm_census_kind *kind, rgm_class class);

/* Whether this is one of Alon's names, in full or as short as "C1". */
bool rgm_is_signed_loop_name(const char *text);

/* The id, and after a slash each the modes, and the letters of the nodes' and the edges' colours,
 * as far as the kind has those. Returns `label`. */
const char *rgm_class_label(const rgm_census_kind *kind, rgm_class class,
                            char label[RGM_LABEL_SIZE]);

/* Appends id, id_text (past the catalogues), name, triad (for directed size 3) and edges. With no
 * table these are named values, which leave the colours open. */
void rgm_put_shape(rgm_result *result, const char *table, const rgm_census_kind *kind,
                   rgm_class class);

/* Appends class, and modes, node_colors and edge_colors as far as the kind has those. */
void rgm_put_class_colors(rgm_result *result, const char *table, const rgm_census_kind *kind,
                          rgm_class class);

/* rgm_put_shape(), and then rgm_put_class_colors() if the kind has colours. */
void rgm_put_class(rgm_result *result, const char *table, const rgm_census_kind *kind,
                   rgm_class class);

/* Puts the table `colors`, and the notes on them. */
void rgm_put_palette(const rgm_context *context, rgm_result *result, const rgm_census_kind *kind);

#endif
