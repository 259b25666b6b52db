/* Removes from an output what its format cannot hold, and says so. A `reason` follows "because". */
#ifndef RGM_IO_WRITE_LOSSES_H
#define RGM_IO_WRITE_LOSSES_H

#include "io/write/output.h"

/* Notes something that will not read back. Under RGM_OUTPUT_LOSSLESS it fails the output. */
RGM_PRINTF(2) void rgm_note_loss(rgm_output *output, const char *format, ...);

/* The same for something about the nodes, which is no loss if a node table is written too. */
RGM_PRINTF(2) void rgm_note_node_loss(rgm_output *output, const char *format, ...);

/* Notes that the nodes are renumbered, if rgm_order_by_mode() has moved any. It is for a file with
 * no names. */
void rgm_note_new_numbers(rgm_output *output);

/* Notes that a matrix with no header does not state its direction or its modes. */
void rgm_note_missing_header(rgm_output *output);

/* Writes numbers in place of the names. */
void rgm_drop_names(rgm_output *output, const char *reason);

/* Drops the names unless they can serve as ids: see rgm_names_are_ids(). */
rgm_status rgm_require_ids(rgm_output *output, bool by_mode);

void rgm_drop_modes(rgm_output *output, const char *reason);

/* For a format whose edges all run from the first mode to the second. Drops the modes if an arc
 * runs the other way. */
rgm_status rgm_require_forward_arcs(rgm_output *output);

typedef bool (*rgm_attribute_test)(const rgm_output *output, const rgm_attribute *attribute);

/* Keeps those attributes `of` an ::rgm_subject that pass the test, or none if that is NULL. */
void rgm_keep_attributes(rgm_output *output, uint32_t of, rgm_attribute_test is_held,
                         const char *reason);

bool rgm_is_output_weight(const rgm_output *output, const rgm_attribute *attribute);

/* For a format that has a place for the weight, but none for its name. Drops the weight unless
 * every value passes the test. `needs` completes "`format` needs weights that are". */
rgm_status rgm_require_weights(rgm_output *output, const char *format, bool (*is_held)(double),
                               const char *needs);

/* The same for a matrix, which holds no other attribute. */
rgm_status rgm_keep_only_weights(rgm_output *output, const char *format, bool (*is_held)(double),
                                 const char *needs);

bool rgm_is_finite(double value);
bool rgm_is_finite_nonzero(double value);

#endif
