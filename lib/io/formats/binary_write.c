/* Writes our binary format: see binary.h. */
#include "core/pace.h"
#include "io/format.h"
#include "io/formats/binary.h"
#include "io/write/losses.h"
#include "system/bytes.h"

#include <zlib.h>

typedef struct {
    bool is_version_2;
    uint32_t checksum;
    rgm_node block[2 * RGM_BINARY_BLOCK_EDGES];
} binary_state;

static void put(rgm_output *output, const void *bytes, size_t size)
{
    binary_state *state = output->state;
    for (size_t done = 0; done < size && output->text.status == RGM_OK;
         done += RGM_BYTES_PER_POLL) {
        const char *piece = (const char *)bytes + done;
        size_t length = rgm_min(RGM_BYTES_PER_POLL, size - done);
        state->checksum = (uint32_t)crc32_z(state->checksum, (const Bytef *)piece, length);
        rgm_write_bytes(&output->text, piece, length);
    }
}

static void put_32(rgm_output *output, uint32_t value)
{
    put(output, &(uint32_t){rgm_little_32(value)}, sizeof value);
}

static void put_64(rgm_output *output, uint64_t value)
{
    put(output, &(uint64_t){rgm_little_64(value)}, sizeof value);
}

static void put_texts(rgm_output *output, const char *bytes, size_t size)
{
    put_64(output, size);
    put(output, bytes, size);
}

static void put_attribute(rgm_output *output, const rgm_attribute *attribute, bool is_weight)
{
    put_32(output, attribute->type | (is_weight ? RGM_BINARY_IS_WEIGHT : 0U));
    put_texts(output, attribute->name, strlen(attribute->name) + 1);
    put_texts(output, attribute->levels.bytes, attribute->levels.size);
    uint64_t values[512];
    for (uint64_t done = 0; done < attribute->length; done += RGM_COUNT_OF(values)) {
        size_t count = rgm_min(RGM_COUNT_OF(values), attribute->length - done);
        memcpy(values, attribute->integers + done, count * sizeof *values);
        for (size_t i = 0; i < count; i++) {
            values[i] = rgm_little_64(values[i]);
        }
        put(output, values, count * sizeof *values);
    }
}

static void put_attributes(rgm_output *output, const rgm_attributes *list,
                           const rgm_attribute *weight)
{
    put_32(output, (uint32_t)list->count);
    for (size_t i = 0; i < list->count; i++) {
        put_attribute(output, list->items[i], list->items[i] == weight);
    }
}

static uint32_t flags_of_nodes(const rgm_output *output)
{
    return (output->names ? RGM_BINARY_HAS_NAMES : 0U) |
           (output->modes ? RGM_BINARY_HAS_MODES : 0U) |
           (!output->names && output->nodes->first_id == 1 ? RGM_BINARY_IDS_FROM_ONE : 0U) |
           (output->nodes->order_is_incidental ? RGM_BINARY_INCIDENTAL_ORDER : 0U);
}

static void put_header(rgm_output *output, bool is_version_2)
{
    const rgm_output_options *options = &output->options;
    const char *spec = options->spec ? options->spec : "";
    const char *version = rgm_version();
    /* The header has no place for a sample's number, and the seed alone would give another graph.
     */
    bool has_seed = (options->flags & RGM_OUTPUT_SEED) && options->sample == 0;
    rgm_shard_header header = {
        .version = rgm_little_32(is_version_2 ? 2 : 1),
        .flags = rgm_little_32((output->directed ? RGM_BINARY_DIRECTED : 0U) |
                               (has_seed ? RGM_BINARY_HAS_SEED : 0U) |
                               (is_version_2 ? flags_of_nodes(output) : 0)),
        .nodes = rgm_little_64(output->n),
        .seed = rgm_little_64(options->seed),
        .part = rgm_little_64(options->part),
        .parts = rgm_little_64(rgm_max(options->parts, 1)),
        .text_size = rgm_little_64(strlen(version) + 1 + strlen(spec)),
    };
    memcpy(header.magic, RGM_BINARY_OPENING, RGM_BINARY_MAGIC_SIZE);
    put(output, &header, sizeof header);
    put(output, version, strlen(version));
    put(output, "\n", 1);
    put(output, spec, strlen(spec));
}

static rgm_status begin_binary(rgm_output *output)
{
    binary_state *state = rgm_pool_array(output->context, &output->pool, 1, sizeof *state);
    RGM_TRY(output->pool.status);
    output->state = state;
    state->checksum = 0;
    state->is_version_2 =
        output->modes || output->node_attributes.count + output->edge_attributes.count > 0 ||
        ((output->options.flags & RGM_OUTPUT_LOSSLESS) && flags_of_nodes(output) != 0);
    put_header(output, state->is_version_2);
    if (!state->is_version_2) {
        rgm_drop_names(output, "version 1 of the binary format holds none");
        return RGM_OK;
    }
    output->first_number = output->names ? 0 : output->nodes->first_id;
    if (output->names) {
        put_texts(output, output->names->bytes, output->names->size);
    }
    if (output->modes) {
        put(output, output->modes, output->n);
    }
    put_attributes(output, &output->node_attributes, NULL);
    return RGM_OK;
}

static void put_block(rgm_output *output, size_t count)
{
    const binary_state *state = output->state;
    put_32(output, (uint32_t)count);
    put(output, state->block, count * RGM_EDGE_BYTES);
}

/* All blocks but the last are full, so that the bytes do not depend on how the edges arrive. */
static void write_blocks(rgm_output *output, const rgm_node *ends, size_t count)
{
    binary_state *state = output->state;
    for (size_t done = 0; done < count && output->text.status == RGM_OK;) {
        size_t held = (output->edges_written + done) % RGM_BINARY_BLOCK_EDGES;
        size_t piece = rgm_min(count - done, RGM_BINARY_BLOCK_EDGES - held);
        for (size_t i = 0; i < 2 * piece; i++) {
            state->block[2 * held + i] = rgm_little_32(ends[2 * done + i]);
        }
        if (held + piece == RGM_BINARY_BLOCK_EDGES) {
            put_block(output, RGM_BINARY_BLOCK_EDGES);
        }
        done += piece;
    }
}

static void end_binary(rgm_output *output)
{
    const binary_state *state = output->state;
    if (output->edges_written % RGM_BINARY_BLOCK_EDGES > 0) {
        put_block(output, output->edges_written % RGM_BINARY_BLOCK_EDGES);
    }
    put_block(output, 0);
    if (state->is_version_2) {
        put_attributes(output, &output->edge_attributes, output->weight);
    }
    put_64(output, output->edges_written);
    put_32(output, state->checksum);
    put(output, RGM_BINARY_CLOSING, RGM_BINARY_MAGIC_SIZE);
}

const rgm_format_writer rgm_binary_writer = {.holds_node_attributes = true,
                                             .begin = begin_binary,
                                             .write_edges = write_blocks,
                                             .end = end_binary};
