/* The classes that a user names: by an id, a usual name, or the label of a class with colours. */
#ifndef RGM_MOTIF_CHOICE_H
#define RGM_MOTIF_CHOICE_H

#include "motif/describe.h"

typedef struct {
    uint64_t id;
    const char *signed_name; /* One of Alon's, of which the first two letters count; or NULL. */
    bool has_colors;
    uint64_t colors;
} rgm_class_choice;

/* The least size that has such a class, or else 3. */
uint32_t rgm_size_of_choice(bool directed, const char *text);

rgm_status rgm_read_choice(rgm_context *context, const rgm_census_kind *kind, const char *text,
                           rgm_class_choice *choice);

/* For a class that has the choice's id. */
bool rgm_is_chosen(const rgm_census_kind *kind, const rgm_class_choice *choice, rgm_class class);

#endif
