/* Reads our binary format: see binary.h. Memory is taken only as the bytes arrive, whatever counts
 * the file claims. */
#include "io/formats/binary.h"

#include "core/pace.h"
#include "io/format.h"
#include "io/formats/provenance.h"
#include "io/table/integer_lines.h"
#include "system/bytes.h"

#include <stdlib.h>
#include <zlib.h>

typedef struct {
    rgm_reader *reader;
    uint32_t checksum; /* Of the shard so far. */
    uint32_t version;
    uint32_t flags;
    uint64_t shards; /* Before this one. */
    /* The bytes that describe the nodes, which every shard must repeat. */
    uint64_t node_bytes;
    uint32_t node_checksum;
    uint64_t taken;
} binary_reader;

/* The opening counts up to its line break, which a transfer as text may have changed. With the
 * break, it cannot be the start of a node's name. */
bool rgm_is_binary_graph(rgm_span head)
{
    const size_t telling = RGM_BINARY_MAGIC_SIZE / 2;
    return head.length >= telling && memcmp(head.text, RGM_BINARY_OPENING, telling) == 0 &&
           (head.length == telling || head.text[telling] == '\r' || head.text[telling] == '\n');
}

static rgm_status damaged(const binary_reader *self, const char *what)
{
    return RGM_BROKEN(&self->reader->source, "the file is damaged: %s", what);
}

/* Copies the next `size` bytes, or skips them if `bytes` is NULL. */
static rgm_status take(binary_reader *self, void *bytes, uint64_t size)
{
    rgm_source *source = &self->reader->source;
    for (uint64_t done = 0; done < size;) {
        if (source->at == source->end && !rgm_source_fill(source)) {
            return RGM_BROKEN(source, "the file ends before its trailer, so it is unfinished or "
                                      "truncated");
        }
        size_t piece = rgm_min(size - done, rgm_source_unread(source).length);
        if (bytes) {
            memcpy((char *)bytes + done, source->at, piece);
        }
        self->checksum = (uint32_t)crc32_z(self->checksum, (const Bytef *)source->at, piece);
        source->at += piece;
        done += piece;
    }
    self->taken += size;
    return RGM_OK;
}

static rgm_status take_32(binary_reader *self, uint32_t *value)
{
    *value = 0;
    RGM_TRY(take(self, value, sizeof *value));
    *value = rgm_little_32(*value);
    return RGM_OK;
}

static rgm_status take_64(binary_reader *self, uint64_t *value)
{
    *value = 0;
    RGM_TRY(take(self, value, sizeof *value));
    *value = rgm_little_64(*value);
    return RGM_OK;
}

/* Takes `size` bytes into the array from malloc() whose pointer is at `array`. */
static rgm_status take_array(binary_reader *self, void *array, size_t *capacity, uint64_t size)
{
    const uint64_t most = 1 << 20;
    uint64_t done = 0;
    do {
        char *bytes;
        uint64_t piece = rgm_min(size - done, most);
        RGM_TRY(rgm_reserve(self->reader->context, array, capacity, done + piece + 1, 1));
        memcpy((void *)&bytes, array, sizeof bytes);
        RGM_TRY(take(self, bytes + done, piece));
        done += piece;
    } while (done < size);
    return RGM_OK;
}

static rgm_status take_texts(binary_reader *self, rgm_names *texts)
{
    uint64_t size;
    uint64_t spent = 0;
    RGM_TRY(take_64(self, &size));
    RGM_TRY(take_array(self, &texts->bytes, &texts->byte_capacity, size));
    if (size > 0 && texts->bytes[size - 1] != '\0') {
        return damaged(self, "a text has no end");
    }
    for (; texts->size < size; texts->size += strlen(texts->bytes + texts->size) + 1) {
        RGM_TRY(rgm_spend(self->reader->context, &spent, 1));
        RGM_TRY(rgm_reserve(self->reader->context, &texts->starts, &texts->capacity,
                            texts->count + 1, sizeof *texts->starts));
        texts->starts[texts->count++] = texts->size;
    }
    return RGM_OK;
}

static rgm_status take_values(binary_reader *self, rgm_attribute *attribute, uint64_t length)
{
    size_t capacity = 0;
    RGM_TRY(take_array(self, &attribute->integers, &capacity, length * sizeof(int64_t)));
    attribute->length = length;
    bool has_codes = attribute->type >= RGM_ATTRIBUTE_BOOLEAN;
    uint64_t bound = attribute->type == RGM_ATTRIBUTE_BOOLEAN ? 2 : attribute->levels.count;
    bool are_valid = true;
    RGM_FOR_POLLED (self->reader->context, i, length) {
        int64_t value = (int64_t)rgm_little_64((uint64_t)attribute->integers[i]);
        attribute->integers[i] = value;
        are_valid &= !has_codes || (uint64_t)value < bound || value == RGM_MISSING;
    }
    return are_valid ? rgm_attribute_sort_levels(self->reader->context, attribute)
                     : damaged(self, "a value is not among its attribute's levels");
}

static rgm_status take_attribute(binary_reader *self, uint32_t of, uint64_t length)
{
    rgm_reader *reader = self->reader;
    uint32_t type;
    RGM_NAMES(name);
    RGM_TRY(take_32(self, &type));
    RGM_TRY(take_texts(self, &name));
    bool is_weight = of == RGM_OF_EDGES && type == (RGM_BINARY_IS_WEIGHT | RGM_ATTRIBUTE_REAL);
    type = is_weight ? RGM_ATTRIBUTE_REAL : type;
    if (type < RGM_ATTRIBUTE_REAL || type > RGM_ATTRIBUTE_CATEGORY || name.count != 1 ||
        name.size < 2) {
        return damaged(self, "an attribute has no name, or an unknown type");
    }
    RGM_OWNED(rgm_attribute) made = NULL;
    RGM_TRY(rgm_attribute_new(reader->context, name.bytes, type, 0, &made));
    RGM_TRY(take_texts(self, &made->levels));
    if (type != RGM_ATTRIBUTE_CATEGORY && made->levels.count > 0) {
        return damaged(self, "an attribute that is no category has levels");
    }
    RGM_TRY(take_values(self, made, length));
    if (is_weight) {
        rgm_reader_name_weight(reader, rgm_name_at(&name, 0));
    }
    return rgm_attributes_put(
        reader->context, of == RGM_OF_NODES ? &reader->node_attributes : &reader->edge_attributes,
        made);
}

static rgm_status take_attributes(binary_reader *self, uint32_t of, uint64_t length)
{
    uint32_t count;
    RGM_TRY(take_32(self, &count));
    if (count > RGM_MOST_ATTRIBUTES) {
        return RGM_BROKEN(&self->reader->source, "there are more than %d attributes",
                          RGM_MOST_ATTRIBUTES);
    }
    for (uint32_t i = 0; i < count; i++) {
        RGM_TRY(take_attribute(self, of, length));
    }
    return RGM_OK;
}

static rgm_status take_nodes(binary_reader *self)
{
    rgm_reader *reader = self->reader;
    reader->first_number = (self->flags & RGM_BINARY_IDS_FROM_ONE) != 0;
    reader->order_is_incidental = self->flags & RGM_BINARY_INCIDENTAL_ORDER;
    if (self->flags & RGM_BINARY_HAS_NAMES) {
        RGM_TRY(take_texts(self, &reader->names));
        if (reader->names.count != reader->n) {
            return damaged(self, "it does not have one name for each node");
        }
    }
    if (self->flags & RGM_BINARY_HAS_MODES) {
        size_t capacity = 0;
        uint8_t all = 0;
        RGM_TRY(take_array(self, &reader->modes, &capacity, reader->n));
        RGM_FOR_POLLED (reader->context, node, reader->n) {
            all |= reader->modes[node];
        }
        if (all > 1) {
            return damaged(self, "a mode is neither 0 nor 1");
        }
    }
    return self->version > 1 ? take_attributes(self, RGM_OF_NODES, reader->n) : RGM_OK;
}

/* The first shard's section of nodes is parsed. A later shard's is only compared with it, by a
 * checksum of the section alone, which starts from the version and the flags. */
static rgm_status read_node_section(binary_reader *self)
{
    uint32_t of_header = self->checksum;
    self->checksum = self->flags & ~(uint32_t)RGM_BINARY_HAS_SEED;
    self->checksum = self->checksum << 8 | self->version;
    uint32_t start = self->checksum;
    self->taken = 0;
    RGM_TRY(self->shards == 0 ? take_nodes(self) : take(self, NULL, self->node_bytes));
    if (self->shards > 0 && self->checksum != self->node_checksum) {
        return RGM_BROKEN(&self->reader->source, "this shard has other nodes than the one before "
                                                 "it, so the two are not parts of one graph");
    }
    self->node_bytes = self->taken;
    self->node_checksum = self->checksum;
    /* Turns the section's own checksum back into that of the shard so far. A CRC is linear, so its
     * starting value can be exchanged for the checksum of the header. */
    self->checksum =
        (uint32_t)crc32_combine(of_header ^ start, self->checksum, (z_off_t)self->taken);
    return RGM_OK;
}

/* The text is the library's version, a line feed, and the spec. */
static rgm_status take_origin(binary_reader *self, uint64_t size)
{
    RGM_NAMES(text);
    RGM_TRY(take_array(self, &text.bytes, &text.byte_capacity, size));
    rgm_span spec = {text.bytes, size};
    rgm_span_cut(&spec, '\n');
    return spec.length > 0 ? rgm_declare_spec(self->reader, spec) : RGM_OK;
}

static rgm_status read_header(binary_reader *self)
{
    rgm_reader *reader = self->reader;
    rgm_shard_header header;
    self->checksum = 0;
    RGM_TRY(take(self, &header, sizeof header));
    self->version = rgm_little_32(header.version);
    self->flags = rgm_little_32(header.flags);
    if (memcmp(header.magic, RGM_BINARY_OPENING, RGM_BINARY_MAGIC_SIZE) != 0) {
        return RGM_BROKEN(&reader->source, "a shard does not open as librgm's binary format does");
    }
    uint32_t last_flag = self->version == 1 ? RGM_BINARY_HAS_SEED : RGM_BINARY_INCIDENTAL_ORDER;
    if (self->version < 1 || self->version > 2 || self->flags >= 2 * last_flag) {
        return RGM_BROKEN(&reader->source,
                          "librgm %s cannot read version %" PRIu32 " with the flags 0x%" PRIx32,
                          rgm_version(), self->version, self->flags);
    }
    RGM_TRY(rgm_declare_nodes(reader, rgm_little_64(header.nodes)));
    RGM_TRY(
        rgm_declare_direction(reader, self->flags & RGM_BINARY_DIRECTED ? RGM_ARCS : RGM_EDGES));
    if (self->flags & RGM_BINARY_HAS_SEED) {
        RGM_TRY(rgm_declare_seed(reader, rgm_little_64(header.seed)));
    }
    RGM_TRY(rgm_declare_part(reader, rgm_little_64(header.part), rgm_little_64(header.parts)));
    reader->n = reader->provenance.nodes;
    return take_origin(self, rgm_little_64(header.text_size));
}

static rgm_status read_block(binary_reader *self, uint32_t count)
{
    rgm_reader *reader = self->reader;
    if (count > RGM_BINARY_BLOCK_EDGES) {
        return RGM_BROKEN(&reader->source, "the file is damaged: a block claims %" PRIu32 " edges",
                          count);
    }
    RGM_TRY(rgm_edge_list_reserve(reader->context, &reader->edges, count));
    rgm_node *ends = reader->edges.ends + 2 * reader->edges.count;
    RGM_TRY(take(self, ends, count * RGM_EDGE_BYTES));
    for (size_t i = 0; i < 2 * (size_t)count; i++) {
        ends[i] = rgm_little_32(ends[i]);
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

static rgm_status read_trailer(binary_reader *self, uint64_t edges_read)
{
    uint64_t edges;
    RGM_TRY(take_64(self, &edges));
    uint32_t expected = self->checksum;
    uint32_t stored;
    char magic[RGM_BINARY_MAGIC_SIZE];
    RGM_TRY(take_32(self, &stored));
    RGM_TRY(take(self, magic, sizeof magic));
    if (edges != edges_read || stored != expected ||
        memcmp(magic, RGM_BINARY_CLOSING, sizeof magic) != 0) {
        return damaged(self, "its trailer does not match its edges");
    }
    return RGM_OK;
}

static rgm_status read_shard(binary_reader *self)
{
    rgm_reader *reader = self->reader;
    uint64_t before = reader->records;
    RGM_TRY(read_header(self));
    RGM_TRY(read_node_section(self));
    for (uint32_t count = 1; count != 0;) {
        RGM_TRY(take_32(self, &count));
        if (count) {
            RGM_TRY(read_block(self, count));
        }
    }
    if (self->version > 1) {
        RGM_TRY(take_attributes(self, RGM_OF_EDGES, reader->records - before));
    }
    if (self->shards++ > 0 && reader->edge_attributes.count > 0) {
        return RGM_BROKEN(&reader->source, "shards whose edges have attributes cannot be joined");
    }
    return read_trailer(self, reader->records - before);
}

static rgm_status read_binary(rgm_reader *reader)
{
    rgm_source *source = &reader->source;
    binary_reader self = {reader};
    do {
        RGM_TRY(read_shard(&self));
    } while (source->at < source->end || rgm_source_fill(source));
    rgm_note_shortfall(reader);
    return source->status;
}

const rgm_file_format rgm_binary_format = {.name = "binary",
                                           .aliases = "",
                                           .extensions = "rgm rgmb bin",
                                           .read = read_binary,
                                           .writer = &rgm_binary_writer};
