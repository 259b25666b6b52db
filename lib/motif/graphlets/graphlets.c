#include "motif/graphlets/graphlets.h"

#include <string.h>

const rgm_graphlet rgm_graphlets[RGM_GRAPHLETS] = {
    {"01", 2, {0, 0}, false},
    {"01 02", 3, {2, 1, 1}, false},
    {"01 02 12", 3, {3, 3, 3}, false},
    {"01 03 12", 4, {5, 5, 4, 4}, false},
    {"01 02 03", 4, {7, 6, 6, 6}, false},
    {"02 03 12 13", 4, {8, 8, 8, 8}, false},
    {"01 02 03 12", 4, {11, 10, 10, 9}, false},
    {"01 02 03 12 13", 4, {13, 13, 12, 12}, false},
    {"01 02 03 12 13 23", 4, {14, 14, 14, 14}, false},
    {"02 04 12 13", 5, {16, 16, 17, 15, 15}, false},
    {"01 03 04 12", 5, {21, 20, 18, 19, 19}, false},
    {"01 02 03 04", 5, {23, 22, 22, 22, 22}, false},
    {"01 02 04 12 13", 5, {26, 26, 25, 24, 24}, false},
    {"01 04 12 13 23", 5, {28, 30, 29, 29, 27}, false},
    {"01 02 03 04 12", 5, {33, 32, 32, 31, 31}, false},
    {"03 04 12 14 23", 5, {34, 34, 34, 34, 34}, false},
    {"02 03 04 12 13", 5, {38, 36, 37, 37, 35}, false},
    {"01 02 03 04 12 13", 5, {42, 41, 40, 40, 39}, false},
    {"01 02 03 04 14 23", 5, {44, 43, 43, 43, 43}, false},
    {"01 02 04 12 13 23", 5, {47, 48, 48, 46, 45}, false},
    {"02 03 04 12 13 14", 5, {50, 50, 49, 49, 49}, true},
    {"01 03 04 12 14 23", 5, {53, 53, 51, 51, 52}, false},
    {"01 02 03 04 12 13 14", 5, {55, 55, 54, 54, 54}, false},
    {"01 02 03 04 12 13 23", 5, {58, 57, 57, 57, 56}, false},
    {"01 02 03 04 12 14 23", 5, {61, 60, 60, 59, 59}, false},
    {"02 03 04 12 13 14 23", 5, {63, 63, 64, 64, 62}, true},
    {"01 02 03 04 12 13 14 23", 5, {67, 67, 66, 66, 65}, true},
    {"01 02 03 04 13 14 23 24", 5, {69, 68, 68, 68, 68}, true},
    {"01 02 03 04 12 13 14 23 24", 5, {71, 71, 71, 70, 70}, true},
    {"01 02 03 04 12 13 14 23 24 34", 5, {72, 72, 72, 72, 72}, false},
};

/* A graph on a few nodes, in which bit 5i + j joins i and j. */
static uint32_t matrix_of(const rgm_graphlet *graphlet)
{
    uint32_t matrix = 0;
    for (const char *edge = graphlet->edges; *edge; edge += edge[2] ? 3 : 2) {
        int i = edge[0] - '0';
        int j = edge[1] - '0';
        matrix |= 1U << (RGM_GRAPHLET_NODES * i + j) | 1U << (RGM_GRAPHLET_NODES * j + i);
    }
    return matrix;
}

/* The pairs i < j of `size` nodes whose images are joined in `matrix`. */
static uint32_t pull_back(uint32_t matrix, const uint32_t *images, uint32_t size)
{
    uint32_t joined = 0;
    for (uint32_t j = 1; j < size; j++) {
        for (uint32_t i = 0; i < j; i++) {
            uint32_t bit = matrix >> (RGM_GRAPHLET_NODES * images[i] + images[j]) & 1;
            joined |= bit << (RGM_GRAPHLET_NODES * i + j);
        }
    }
    return joined;
}

typedef struct {
    uint32_t matrices[RGM_GRAPHLETS];
    uint32_t pairs[RGM_GRAPHLETS]; /* The same, with only the bits that have i < j. */
    uint32_t first_of_size[RGM_GRAPHLET_NODES + 2];
    uint16_t maps[RGM_ORBITS][RGM_ORBITS]; /* Onto an orbit, from all the nodes of another. */
} map_tally;

/* Tallies one function from `size` nodes onto `reached`, for each two graphlets that it maps. */
static void tally_function(map_tally *tally, const uint32_t *images, uint32_t size,
                           uint32_t reached)
{
    const uint32_t *first = tally->first_of_size;
    for (uint32_t onto = first[reached]; onto < first[reached + 1]; onto++) {
        uint32_t joined = pull_back(tally->matrices[onto], images, size);
        for (uint32_t from = first[size]; from < first[size + 1]; from++) {
            if (tally->pairs[from] & ~joined ||
                (rgm_graphlets[from].one_to_one && reached < size)) {
                continue;
            }
            for (uint32_t node = 0; node < size; node++) {
                tally->maps[rgm_graphlets[onto].orbits[images[node]]]
                           [rgm_graphlets[from].orbits[node]]++;
            }
        }
    }
}

static void tally_functions(map_tally *tally, uint32_t size)
{
    uint32_t images[RGM_GRAPHLET_NODES + 1] = {0};
    while (images[size] == 0) {
        uint32_t reached = 0;
        for (uint32_t node = 0; node < size; node++) {
            reached |= 1U << images[node];
        }
        if (reached > 1 && (reached & (reached + 1)) == 0) {
            tally_function(tally, images, size, (uint32_t)__builtin_ctz(reached + 1));
        }
        for (uint32_t node = 0; ++images[node] == size && node < size; node++) {
            images[node] = 0;
        }
    }
}

void rgm_map_table_fill(uint32_t size, rgm_map_table *table)
{
    map_tally tally = {0};
    uint32_t nodes_in[RGM_ORBITS] = {0};
    for (uint32_t index = 0; index < RGM_GRAPHLETS; index++) {
        const rgm_graphlet *graphlet = &rgm_graphlets[index];
        tally.matrices[index] = matrix_of(graphlet);
        tally.pairs[index] =
            pull_back(tally.matrices[index], (const uint32_t[]){0, 1, 2, 3, 4}, graphlet->size);
        tally.first_of_size[graphlet->size + 1] = index + 1;
        for (uint32_t node = 0; node < graphlet->size; node++) {
            nodes_in[graphlet->orbits[node]]++;
        }
    }
    for (uint32_t nodes = 2; nodes <= size; nodes++) {
        tally_functions(&tally, nodes);
    }
    memset(table, 0, sizeof *table);
    table->size = size;
    for (uint32_t onto = 0; onto < rgm_orbit_count(size); onto++) {
        for (uint32_t from = 0; from < rgm_orbit_count(size); from++) {
            uint32_t maps = tally.maps[onto][from] / (nodes_in[onto] * nodes_in[from]);
            if (from == onto) {
                table->orbits[onto].symmetries = maps;
            } else if (maps > 0) {
                table->orbits[onto].others[table->orbits[onto].length] = (uint8_t)from;
                table->orbits[onto].maps[table->orbits[onto].length++] = (uint8_t)maps;
            }
        }
    }
}

/* The smaller graphlets are settled first, and within one size the denser. */
void rgm_keep_induced(const rgm_map_table *table, rgm_wide *counts)
{
    for (uint32_t size = 2, first = 0; size <= table->size; first = rgm_orbit_count(size++)) {
        for (uint32_t orbit = rgm_orbit_count(size); orbit-- > first;) {
            rgm_wide count = counts[orbit];
            if (count == 0) {
                continue;
            }
            uint32_t symmetries = table->orbits[orbit].symmetries;
            if (symmetries > 1) {
                count = count >> 64 ? count / symmetries : (uint64_t)count / symmetries;
            }
            counts[orbit] = count;
            for (uint32_t i = 0; i < table->orbits[orbit].length; i++) {
                counts[table->orbits[orbit].others[i]] -= count * table->orbits[orbit].maps[i];
            }
        }
    }
}
