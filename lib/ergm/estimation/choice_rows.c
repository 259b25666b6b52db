/* Stores the rows of the regression. Rows with equal alternatives become one, whose weight is their
 * sum. */
#include "core/pace.h"
#include "ergm/estimation/choices.h"
#include "numeric/lanes.h"

#include <stdlib.h>

enum {
    FEWEST_SLOTS = 1024
};

void rgm_choices_clear(rgm_choices *choices)
{
    free(choices->rows);
    free(choices->parts);
    free(choices->slots);
}

void rgm_forget_choices(rgm_choices *choices)
{
    choices->row_count = choices->part_count = 0;
    choices->complete = false;
    if (choices->slots) {
        memset(choices->slots, 0, choices->slot_count * sizeof *choices->slots);
    }
}

static size_t length_of(const rgm_choice *row)
{
    return row->ends[row->alternatives - 1];
}

static uint32_t *find_slot(const rgm_choices *choices, const rgm_choice *row)
{
    const rgm_part *parts = choices->parts + row->start;
    uint64_t hash = 0;
    for (size_t i = 0; i < length_of(row); i++) {
        hash ^= (rgm_double_bits){.real = parts[i].value}.bits + parts[i].index;
        hash = (hash ^ hash >> 32) * RGM_GOLDEN_RATIO;
    }
    for (size_t place = (size_t)((rgm_wide)hash * choices->slot_count >> 64);; place++) {
        uint32_t *slot = &choices->slots[place & (choices->slot_count - 1)];
        const rgm_choice *other = *slot ? &choices->rows[*slot - 1] : NULL;
        if (!other ||
            (memcmp(other->ends, row->ends, sizeof row->ends) == 0 &&
             /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): no -0 or NaN. */
             memcmp(choices->parts + other->start, parts, length_of(row) * sizeof *parts) == 0)) {
            return slot;
        }
    }
}

static rgm_status grow_slots(rgm_context *context, rgm_choices *choices)
{
    size_t count = rgm_max(FEWEST_SLOTS, 2 * choices->slot_count);
    uint32_t *slots = rgm_allocate_zeroed(context, count, sizeof *slots);
    if (!slots) {
        return RGM_ERROR_MEMORY;
    }
    free(choices->slots);
    choices->slots = slots;
    choices->slot_count = count;
    RGM_FOR_POLLED (context, i, choices->row_count) {
        *find_slot(choices, &choices->rows[i]) = (uint32_t)i + 1;
    }
    return RGM_OK;
}

rgm_status rgm_add_choice(rgm_context *context, rgm_choices *choices, double weight,
                          double *alternatives, uint32_t count)
{
    size_t size = choices->problem->count + 1;
    if (2 * choices->row_count >= choices->slot_count) {
        RGM_TRY(grow_slots(context, choices));
        RGM_TRY(rgm_reserve(context, (void *)&choices->rows, &choices->row_capacity,
                            choices->slot_count / 2, sizeof(rgm_choice)));
    }
    if (choices->part_count + count * size > choices->part_capacity) {
        RGM_TRY(rgm_reserve(context, (void *)&choices->parts, &choices->part_capacity,
                            choices->part_count + count * size, sizeof(rgm_part)));
    }
    rgm_choice row = {.weight = weight, .start = choices->part_count, .alternatives = count};
    rgm_part *parts = choices->parts + row.start;
    uint32_t used = 0;
    for (uint32_t alternative = 0; alternative < count; alternative++, alternatives += size) {
        for (size_t k = 0; k < size; k++) {
            parts[used] = (rgm_part){alternatives[k], k};
            used += alternatives[k] != 0;
            alternatives[k] = 0;
        }
        row.ends[alternative] = used;
    }
    uint32_t *slot = find_slot(choices, &row);
    if (*slot) {
        choices->rows[*slot - 1].weight += weight;
        return RGM_OK;
    }
    choices->rows[choices->row_count++] = row;
    choices->part_count += used;
    *slot = (uint32_t)choices->row_count;
    return RGM_OK;
}

double rgm_reach(const rgm_choices *choices, const double *step)
{
    double most = 0;
    for (size_t i = 0; i < choices->row_count; i++) {
        const rgm_part *parts = choices->parts + choices->rows[i].start;
        double sum = 0;
        for (size_t k = 0; k < choices->rows[i].ends[0]; k++) {
            sum += parts[k].value * step[parts[k].index];
        }
        most = fmax(most, fabs(sum));
    }
    return most;
}
