/* Our binary format, as doc/formats.md defines it: one or more shards, each a header, blocks of
 * edges and a trailer. Version 2 adds a section for the nodes before the blocks, and one for the
 * edges' attributes after them. Numbers are little-endian. */
#ifndef RGM_IO_FORMATS_BINARY_H
#define RGM_IO_FORMATS_BINARY_H

#include <stdint.h>

#define RGM_BINARY_OPENING "\x89RGM\r\n\x1a\n"
#define RGM_BINARY_CLOSING "RGM-END\n"

enum {
    RGM_BINARY_MAGIC_SIZE = 8,
    RGM_BINARY_BLOCK_EDGES = 32768,
    RGM_BINARY_IS_WEIGHT = 256 /* Added to an attribute's type. */
};

/* The header's flags. Version 1 has the first two. */
enum {
    RGM_BINARY_DIRECTED = 1,
    RGM_BINARY_HAS_SEED = 2,
    RGM_BINARY_HAS_NAMES = 4,
    RGM_BINARY_HAS_MODES = 8,
    RGM_BINARY_IDS_FROM_ONE = 16,
    RGM_BINARY_INCIDENTAL_ORDER = 32
};

typedef struct {
    char magic[RGM_BINARY_MAGIC_SIZE];
    uint32_t version;
    uint32_t flags;
    uint64_t nodes;
    uint64_t seed;
    uint64_t part;
    uint64_t parts;
    uint64_t text_size;
} rgm_shard_header;

_Static_assert(sizeof(rgm_shard_header) == 56, "the header has no padding");

#endif
