/* Walks the codes upwards. One that has no class yet is the least of a new class, and its images
 * under every ordering of the nodes are the rest of that class. */
#include "motif/catalogue.h"

#include <stdlib.h>

enum {
    MAX_CLASSES = 9364, /* Of connected directed graphs on five nodes. */
    UNSEEN = RGM_UNLISTED - 1
};

void rgm_catalogue_free(rgm_catalogue *catalogue)
{
    if (catalogue) {
        rgm_pool_clear(&catalogue->memory);
        free(catalogue);
    }
}

uint64_t rgm_class_id(const rgm_catalogue *catalogue, uint32_t index)
{
    uint64_t id = 0;
    for (uint32_t from = 0; from < catalogue->size; from++) {
        for (uint32_t to = 0; to < catalogue->size; to++) {
            bool present =
                from != to && catalogue->codes[index] & rgm_arc_code(catalogue, from, to);
            id |= (uint64_t)present << (from * catalogue->size + to);
        }
    }
    return id;
}

/* Sets images[bit * orderings + ordering] to where that ordering of the nodes sends that bit. */
static void list_images(const rgm_catalogue *catalogue, uint32_t orderings, uint32_t *images)
{
    for (uint32_t ordering = 0; ordering < orderings; ordering++) {
        /* The ordering's number, in the factorial base, drives an inside-out shuffle. */
        uint32_t place[RGM_CATALOGUE_MAX_SIZE] = {0};
        for (uint32_t node = 1, rest = ordering; node < catalogue->size; rest /= ++node) {
            place[node] = place[rest % (node + 1)];
            place[rest % (node + 1)] = node;
        }
        uint32_t *image = images + ordering;
        for (uint32_t from = 0; from < catalogue->size; from++) {
            for (uint32_t to = 0; to < (catalogue->directed ? catalogue->size : from); to++) {
                if (from != to) {
                    *image = rgm_arc_code(catalogue, place[from], place[to]);
                    image += orderings;
                }
            }
        }
    }
}

/* Lists, for each way to part the nodes in two, the bits that cross. Returns how many. */
static uint32_t list_cuts(const rgm_catalogue *catalogue, uint32_t *cuts)
{
    uint32_t count = (1U << (catalogue->size - 1)) - 1;
    for (uint32_t side = 1; side <= count; side++) {
        cuts[side - 1] = 0;
        for (uint32_t from = 0; from < catalogue->size; from++) {
            for (uint32_t to = 0; to < catalogue->size; to++) {
                if ((side >> from ^ side >> to) & 1) {
                    cuts[side - 1] |= rgm_arc_code(catalogue, from, to);
                }
            }
        }
    }
    return count;
}

RGM_KERNEL(void, find_classes, (catalogue, orderings, images, orbit), rgm_catalogue *catalogue,
           size_t orderings, const uint32_t *images, uint32_t *restrict orbit)
{
    uint32_t cuts[1 << (RGM_CATALOGUE_MAX_SIZE - 1)];
    uint32_t cut_count = catalogue->all_triads ? 0 : list_cuts(catalogue, cuts);
    uint16_t *class_of = catalogue->class_of;
    uint32_t codes = 1U << catalogue->bits;
    for (uint32_t code = 0; code < codes; code++) {
        class_of[code] = UNSEEN;
    }
    for (uint32_t code = 0; code < codes; code++) {
        if (class_of[code] != UNSEEN) {
            continue;
        }
        bool listed = true;
        for (uint32_t cut = 0; cut < cut_count; cut++) {
            listed &= (code & cuts[cut]) != 0;
        }
        uint16_t index = RGM_UNLISTED;
        if (listed) {
            index = (uint16_t)catalogue->classes++;
            catalogue->codes[index] = code;
        }
        for (uint32_t rest = code; rest; rest &= rest - 1) {
            const uint32_t *image = images + (size_t)__builtin_ctz(rest) * orderings;
            for (size_t i = 0; i < orderings; i++) {
                orbit[i] |= image[i];
            }
        }
        for (size_t i = 0; i < orderings; i++) {
            class_of[orbit[i]] = index;
            orbit[i] = 0;
        }
    }
}

static rgm_status fill(rgm_context *context, rgm_catalogue *catalogue)
{
    uint32_t orderings = 1;
    for (uint32_t factor = 2; factor <= catalogue->size; factor++) {
        orderings *= factor;
    }
    uint64_t codes = UINT64_C(1) << catalogue->bits;
    rgm_pool *memory = &catalogue->memory;
    catalogue->class_of = rgm_pool_array(context, memory, codes, sizeof(uint16_t));
    catalogue->codes =
        rgm_pool_array(context, memory, rgm_min(codes, MAX_CLASSES), sizeof(uint32_t));
    RGM_TRY(memory->status);

    RGM_POOL(pool);
    uint32_t *images = rgm_pool_array(context, &pool, catalogue->bits * orderings, sizeof *images);
    uint32_t *orbit = rgm_pool_zeroed(context, &pool, orderings, sizeof *orbit);
    RGM_TRY(pool.status);
    list_images(catalogue, orderings, images);
    find_classes[context->isa](catalogue, orderings, images, orbit);

    if (catalogue->size == 5 && !catalogue->directed) {
        catalogue->map_table = rgm_pool_array(context, memory, 1, sizeof *catalogue->map_table);
        RGM_TRY(memory->status);
        rgm_map_table_fill(catalogue->size, catalogue->map_table);
    }
    return RGM_OK;
}

rgm_status rgm_catalogue_new(rgm_context *context, bool directed, uint32_t size, uint64_t flags,
                             rgm_catalogue **catalogue)
{
    *catalogue = NULL;
    RGM_OWNED(rgm_catalogue) built = rgm_allocate(context, 1, sizeof *built);
    if (!built) {
        return RGM_ERROR_MEMORY;
    }
    *built = (rgm_catalogue){.size = size,
                             .directed = directed,
                             .all_triads = flags & RGM_CENSUS_ALL_TRIADS,
                             .induced = !(flags & RGM_CENSUS_NON_INDUCED),
                             .bits = size * (size - 1) / (directed ? 1 : 2)};
    RGM_TRY(fill(context, built));
    *catalogue = RGM_TAKE(built);
    return RGM_OK;
}
