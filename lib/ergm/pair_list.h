/* A list of distinct pairs of nodes, in which a pair's place can be found. */
#ifndef RGM_ERGM_PAIR_LIST_H
#define RGM_ERGM_PAIR_LIST_H

#include "graph/pair_set.h"

/* A zeroed struct is an empty list with no room. */
typedef struct {
    rgm_node *ends;
    uint64_t count;
    bool directed;
    rgm_pair_set set;
    uint64_t *places; /* By the set's slot. */
} rgm_pair_list;

#define RGM_NOT_LISTED UINT64_MAX

static inline rgm_status rgm_pair_list_open(rgm_context *context, rgm_pool *pool, uint64_t capacity,
                                            bool directed, rgm_pair_list *list)
{
    *list = (rgm_pair_list){.directed = directed, .set = rgm_pair_set_new(context, pool, capacity)};
    list->ends = rgm_pool_array(context, pool, capacity, 2 * sizeof *list->ends);
    list->places = rgm_pool_array(context, pool, list->set.size, sizeof *list->places);
    return pool->status;
}

/* Does nothing if the pair is listed already. */
static inline void rgm_pair_list_add(rgm_pair_list *list, rgm_node tail, rgm_node head)
{
    uint64_t key = rgm_pair_key(tail, head, list->directed);
    uint64_t *slot = rgm_pair_set_find(&list->set, key);
    if (*slot == 0) {
        *slot = key;
        list->places[slot - list->set.slots] = list->count;
        list->ends[2 * list->count] = tail;
        list->ends[2 * list->count + 1] = head;
        list->count++;
    }
}

RGM_INLINE uint64_t rgm_pair_place(const rgm_pair_list *list, rgm_node tail, rgm_node head)
{
    if (list->count == 0) {
        return RGM_NOT_LISTED;
    }
    const uint64_t *slot = rgm_pair_set_find(&list->set, rgm_pair_key(tail, head, list->directed));
    return *slot ? list->places[slot - list->set.slots] : RGM_NOT_LISTED;
}

RGM_INLINE bool rgm_is_listed(const rgm_pair_list *list, rgm_node tail, rgm_node head)
{
    return rgm_pair_place(list, tail, head) != RGM_NOT_LISTED;
}

#endif
