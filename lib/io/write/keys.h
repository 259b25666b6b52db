/* The keys under which a format writes attributes. Some names are the format's own, and some
 * formats allow few characters in a key. */
#ifndef RGM_IO_WRITE_KEYS_H
#define RGM_IO_WRITE_KEYS_H

#include "io/formats/role.h"
#include "io/write/output.h"

typedef struct {
    const rgm_attribute *attribute;
    const char *key;
    rgm_role role;
} rgm_key_column;

typedef struct {
    rgm_key_column *items;
    size_t count;
} rgm_key_columns;

typedef struct {
    const char *reserved; /* Words between blanks, in any case. */
    bool needs_words;     /* A key is a letter, then letters, digits and underscores. */
    bool holds_modes;     /* As NetworkX's node attribute `bipartite`. */
} rgm_key_rules;

/* Gives each attribute `of` an ::rgm_subject its name as its key if the rules allow, and else a
 * key like it. The columns are in the output's pool. */
rgm_status rgm_choose_keys(rgm_output *output, uint32_t of, const rgm_key_rules *rules,
                           rgm_key_columns *columns);

/* Notes the attributes whose keys are not their names, for a format that cannot record both. */
void rgm_note_changed_names(rgm_output *output, const rgm_key_columns *columns);

/* `wanted`, or that with a number, so that no attribute of `list` has it. It is in the pool. */
rgm_status rgm_unused_name(rgm_output *output, const rgm_attributes *list, const char *wanted,
                           const char **name);

#endif
