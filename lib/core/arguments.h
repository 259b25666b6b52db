/* Checks of arguments that many public calls share. */
#ifndef RGM_CORE_ARGUMENTS_H
#define RGM_CORE_ARGUMENTS_H

#include "core/context.h"

/* Copies the caller's options struct, which starts with `size_t size`, into `options`, this
 * release's struct of `size` bytes. Fields that the caller's header lacks, or all for NULL, are 0.
 */
rgm_status rgm_read_options(rgm_context *context, const void *given, void *options, size_t size);

/* Refuses bits outside `known`. For ::rgm_flag bits, rgm_check_graph_flags() says more. */
rgm_status rgm_check_bits(rgm_context *context, const char *name, uint64_t bits, uint64_t known);

/* Refuses, by name, the ::rgm_flag bits that `subject` does not define. */
rgm_status rgm_check_graph_flags(rgm_context *context, const char *subject, uint32_t flags,
                                 uint32_t defined);

/* The word for bit number `bit` of ::rgm_flag, as in a spec, or NULL past the last. */
const char *rgm_flag_word(uint32_t bit);

rgm_status rgm_check_node_count(rgm_context *context, uint64_t n);
rgm_status rgm_check_probability(rgm_context *context, const char *name, double p);

#endif
