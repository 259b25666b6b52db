/** @file
 * Types, flags and status codes that every other header uses.
 *
 * Every header keeps to these conventions:
 * - A call that can fail takes the context first, has its outputs last, and returns ::rgm_status.
 * - The caller owns each handle that a call puts out, and frees it with that type's `_free`
 *   function. Any other pointer is borrowed from the handle that gave it.
 * - An array's length follows it. A length that several arguments share, such as n, comes first.
 *   Counts are `uint64_t`; `size_t` is for bytes, a sink's buffer and a result's indices.
 * - An options struct starts with its own `size`, and then any `flags`. Zero means the default in
 *   every other field, and a NULL pointer means all defaults.
 * - Flags are 32 bits as an argument, and 64 in a struct, which then has no padding. Unknown bits
 *   are refused.
 */
#ifndef RGM_BASE_H
#define RGM_BASE_H

#include <stddef.h>
#include <stdint.h>

/** @cond */
#if defined(__clang__) || (defined(__GNUC__) && !defined(_WIN32))
#define RGM_API __attribute__((visibility("default")))
#else
#define RGM_API
#endif

#ifdef __cplusplus
#define RGM_BEGIN_DECLARATIONS extern "C" {
#define RGM_END_DECLARATIONS }
#else
#define RGM_BEGIN_DECLARATIONS
#define RGM_END_DECLARATIONS
#endif
/** @endcond */

RGM_BEGIN_DECLARATIONS

/** A random stream, settings and the last error. One thread uses it at a time. */
typedef struct rgm_context rgm_context;

/** An immutable graph. Threads may share it. */
typedef struct rgm_graph rgm_graph;

/** An immutable probability law on graphs. Threads may share it. */
typedef struct rgm_model rgm_model;

/** Immutable named values, tables and notes. Threads may share it. */
typedef struct rgm_result rgm_result;

/** A node's number, from 0 to n-1. A graph has at most 2^32-1 nodes. */
typedef uint32_t rgm_node;

/** The outcome of a call: one of ::rgm_status_code. On failure the call's outputs are NULL or
 * zero, and rgm_context_error() gives the cause. */
typedef int32_t rgm_status;

/** The values of ::rgm_status. */
enum rgm_status_code {
    RGM_OK = 0,              /**< Success. */
    RGM_ERROR_ARGUMENT = 1,  /**< An argument is missing, out of range or impossible. */
    RGM_ERROR_MEMORY = 2,    /**< The work passes the memory limit, or an allocation failed. */
    RGM_ERROR_CANCELLED = 3, /**< A callback asked to stop. */
    RGM_ERROR_IO = 4,        /**< A file could not be opened, read or written. */
    RGM_ERROR_FORMAT = 5,    /**< A file is broken or ambiguous, or cannot hold the graph. */
    RGM_ERROR_OVERFLOW = 6,  /**< A count does not fit in 64 bits. */
    RGM_ERROR_DATA = 7       /**< The call is valid, but has no answer for these data. */
};

/** Flags of graphs and models. With none, a graph is undirected and simple. */
enum rgm_flag {
    RGM_DIRECTED = 1,       /**< Edges are arcs. */
    RGM_LOOPS = 2,          /**< An edge may join a node to itself. */
    RGM_MULTI = 4,          /**< An edge may repeat. */
    RGM_KEEP_MUTUAL = 8,    /**< Rewiring keeps each node's number of mutual pairs. */
    RGM_KEEP_TRIADS = 16,   /**< Rewiring keeps the mutual pairs and the triad census. */
    RGM_KEEP_CONNECTED = 32 /**< Rewiring keeps the graph (weakly) connected. */
};

/** Receives @p size bytes of output, on the calling thread. A non-zero return stops the call. */
typedef int (*rgm_byte_sink)(void *user, const char *bytes, size_t size);

/** Receives @p edges edges as source, target, source, target, ..., on the calling thread. The
 * array is valid until the sink returns. A non-zero return stops the call. */
typedef int (*rgm_edge_sink)(void *user, const rgm_node *ends, size_t edges);

/** The version of the library that is running, such as "1.0.0". */
RGM_API const char *rgm_version(void);

/** Reads the @p size bytes of @p text as a whole number, in every locale: digits up to 2^64-1, or a
 * form such as `1e6` up to 2^53. Returns 1 and sets @p value, or else returns 0. */
RGM_API int rgm_integer_from_text(const char *text, size_t size, uint64_t *value);

RGM_END_DECLARATIONS

#endif
