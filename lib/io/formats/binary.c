/* Our binary edge format, as doc/formats.md defines it: one or more shards, each a header, blocks
 * of edges and a trailer. Numbers are little-endian. */
#include "io/format.h"
#include "io/formats/provenance.h"
#include "io/table/integer_lines.h"

#include <endian.h>
#include <zlib.h>

enum {
    MAGIC_SIZE = 8,
    VERSION = 1,
    IS_DIRECTED = 1,
    HAS_SEED = 2,
    EDGES_PER_BLOCK = 32768
};

static const char opening[MAGIC_SIZE + 1] = "\x89RGM\r\n\x1a\n";
static const char closing[MAGIC_SIZE + 1] = "RGM-END\n";

typedef struct {
    char magic[MAGIC_SIZE];
    uint32_t version;
    uint32_t flags;
    uint64_t nodes;
    uint64_t seed;
    uint64_t part;
    uint64_t parts;
    uint64_t text_size;
} shard_header;

_Static_assert(sizeof(shard_header) == 56, "the header has no padding");

bool rgm_is_binary_graph(rgm_span head)
{
    return head.length >= MAGIC_SIZE / 2 && memcmp(head.text, opening, MAGIC_SIZE / 2) == 0;
}

/* Copies the next `size` bytes, or skips them if `bytes` is NULL. */
static rgm_status take(rgm_source *source, void *bytes, uint64_t size, uint32_t *checksum)
{
    for (uint64_t done = 0; done < size;) {
        if (source->at == source->end && !rgm_source_fill(source)) {
            return RGM_BROKEN(source, "the file ends before its trailer, so it is unfinished or "
                                      "truncated");
        }
        size_t piece = rgm_min(size - done, rgm_source_unread(source).length);
        if (bytes) {
            memcpy((char *)bytes + done, source->at, piece);
        }
        *checksum = (uint32_t)crc32_z(*checksum, (const Bytef *)source->at, piece);
        source->at += piece;
        done += piece;
    }
    return RGM_OK;
}

static rgm_status read_header(rgm_reader *reader, uint32_t *checksum)
{
    shard_header header;
    RGM_TRY(take(&reader->source, &header, sizeof header, checksum));
    uint32_t flags = le32toh(header.flags);
    if (memcmp(header.magic, opening, MAGIC_SIZE) != 0) {
        return RGM_BROKEN(&reader->source, "a shard does not open as librgm's binary format does");
    }
    if (le32toh(header.version) != VERSION || (flags & ~(uint32_t)(IS_DIRECTED | HAS_SEED))) {
        return RGM_BROKEN(&reader->source,
                          "librgm %s cannot read version %" PRIu32 " with the flags 0x%" PRIx32,
                          rgm_version(), le32toh(header.version), flags);
    }
    RGM_TRY(rgm_declare_nodes(reader, le64toh(header.nodes)));
    RGM_TRY(rgm_declare_direction(reader, flags & IS_DIRECTED ? RGM_ARCS : RGM_EDGES));
    RGM_TRY(flags & HAS_SEED ? rgm_declare_seed(reader, le64toh(header.seed)) : RGM_OK);
    RGM_TRY(rgm_declare_part(reader, le64toh(header.part), le64toh(header.parts)));
    reader->n = reader->provenance.nodes;
    return take(&reader->source, NULL, le64toh(header.text_size), checksum);
}

static rgm_status read_block(rgm_reader *reader, uint32_t count, uint32_t *checksum)
{
    if (count > EDGES_PER_BLOCK) {
        return RGM_BROKEN(&reader->source, "the file is damaged: a block claims %" PRIu32 " edges",
                          count);
    }
    RGM_TRY(rgm_edge_list_reserve(reader->context, &reader->edges, count));
    rgm_node *ends = reader->edges.ends + 2 * reader->edges.count;
    RGM_TRY(take(&reader->source, ends, count * RGM_EDGE_BYTES, checksum));
    for (size_t i = 0; i < 2 * (size_t)count; i++) {
        ends[i] = le32toh(ends[i]);
    }
    if (rgm_largest_end(reader->context, ends, count) >= reader->n) {
        return RGM_BROKEN(&reader->source,
                          "the file is damaged: an edge ends beyond its %" PRIu64 " nodes",
                          reader->n);
    }
    reader->edges.count += count;
    reader->records += count;
    return RGM_OK;
}

static rgm_status read_shard(rgm_reader *reader)
{
    rgm_source *source = &reader->source;
    uint32_t checksum = 0;
    uint64_t before = reader->records;
    RGM_TRY(read_header(reader, &checksum));
    for (uint32_t count = 1; count != 0;) {
        RGM_TRY(take(source, &count, sizeof count, &checksum));
        RGM_TRY(count ? read_block(reader, le32toh(count), &checksum) : RGM_OK);
    }
    uint64_t edges;
    RGM_TRY(take(source, &edges, sizeof edges, &checksum));
    uint32_t expected = checksum;
    uint32_t stored;
    char magic[MAGIC_SIZE];
    RGM_TRY(take(source, &stored, sizeof stored, &checksum));
    RGM_TRY(take(source, magic, sizeof magic, &checksum));
    if (le64toh(edges) != reader->records - before || le32toh(stored) != expected ||
        memcmp(magic, closing, MAGIC_SIZE) != 0) {
        return RGM_BROKEN(source, "the file is damaged: its trailer does not match its edges");
    }
    return RGM_OK;
}

static rgm_status read_binary(rgm_reader *reader)
{
    rgm_source *source = &reader->source;
    do {
        RGM_TRY(read_shard(reader));
    } while (source->at < source->end || rgm_source_fill(source));
    rgm_note_shortfall(reader);
    return source->status;
}

static void put(rgm_output *output, const void *bytes, size_t size)
{
    output->checksum = (uint32_t)crc32_z(output->checksum, bytes, size);
    rgm_write_bytes(&output->text, bytes, size);
}

static rgm_status begin_binary(rgm_output *output)
{
    const rgm_output_options *options = &output->options;
    const char *spec = options->spec ? options->spec : "";
    const char *version = rgm_version();
    shard_header header = {
        .version = htole32(VERSION),
        .flags = htole32((output->directed ? IS_DIRECTED : 0U) |
                         (options->flags & RGM_OUTPUT_SEED ? HAS_SEED : 0U)),
        .nodes = htole64(output->n),
        .seed = htole64(options->seed),
        .part = htole64(options->part),
        .parts = htole64(rgm_max(options->parts, 1)),
        .text_size = htole64(strlen(version) + 1 + strlen(spec)),
    };
    memcpy(header.magic, opening, MAGIC_SIZE);
    rgm_output_drop_names(output, "the binary format holds none");
    put(output, &header, sizeof header);
    put(output, version, strlen(version));
    put(output, "\n", 1);
    put(output, spec, strlen(spec));
    output->block = rgm_pool_array(output->context, &output->pool, EDGES_PER_BLOCK, RGM_EDGE_BYTES);
    return output->pool.status;
}

static void put_block(rgm_output *output, size_t count)
{
    uint32_t stored = htole32((uint32_t)count);
    put(output, &stored, sizeof stored);
    put(output, output->block, count * RGM_EDGE_BYTES);
}

/* All blocks but the last are full, so that the bytes do not depend on how the edges arrive. */
static void write_blocks(rgm_output *output, const rgm_node *ends, size_t count)
{
    while (count > 0 && output->text.status == RGM_OK) {
        size_t held = output->edges_written % EDGES_PER_BLOCK;
        size_t piece = rgm_min(count, EDGES_PER_BLOCK - held);
        rgm_node *block = output->block + 2 * held;
        for (size_t i = 0; i < 2 * piece; i++) {
            block[i] = htole32(ends[i]);
        }
        if (held + piece == EDGES_PER_BLOCK) {
            put_block(output, EDGES_PER_BLOCK);
        }
        output->edges_written += piece;
        ends += 2 * piece;
        count -= piece;
    }
}

static void end_binary(rgm_output *output)
{
    if (output->edges_written % EDGES_PER_BLOCK > 0) {
        put_block(output, output->edges_written % EDGES_PER_BLOCK);
    }
    put_block(output, 0);
    uint64_t edges = htole64(output->edges_written);
    put(output, &edges, sizeof edges);
    uint32_t checksum = htole32(output->checksum);
    put(output, &checksum, sizeof checksum);
    put(output, closing, MAGIC_SIZE);
}

const rgm_format_writer rgm_binary_writer = {
    .begin = begin_binary, .write_edges = write_blocks, .end = end_binary};

const rgm_file_format rgm_binary_format = {.name = "binary",
                                           .aliases = "",
                                           .extensions = "rgm rgmb bin",
                                           .read = read_binary,
                                           .writer = &rgm_binary_writer};
