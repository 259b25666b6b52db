/* Each node's roles in the connected triads of a directed graph. As in the census, only triangles
 * are listed. Degrees count the pairs of links that meet, and those that no triangle closes are the
 * open triads. A role is a triad's code with the node in hand as node 0. */
#include "core/pace.h"
#include "core/parallel.h"
#include "motif/methods.h"
#include "motif/orbits.h"
#include "motif/triad.h"

#include <rgm/orbits.h>

enum {
    ROLES = 30,
    NAME_SIZE = 8,
    NODES_PER_TASK = 1024,
    NANOSECONDS_PER_PAIR = 30
};

typedef struct {
    uint32_t ab, ac, bc;
} triad_links;

typedef struct {
    const rgm_adjacency *rows;
    uint8_t role_of[RGM_TRIAD_CODES];
    triad_links examples[ROLES];
    char names[ROLES][NAME_SIZE];
    uint64_t *counts; /* Each role's n are together. */
    uint8_t *marks;   /* n for each worker. */
    bool shared;
} role_job;

static uint32_t link_in(const rgm_catalogue *catalogue, uint32_t code, uint32_t from, uint32_t to)
{
    return (code & rgm_arc_code(catalogue, from, to) ? RGM_LINK_OUT : 0) |
           (code & rgm_arc_code(catalogue, to, from) ? RGM_LINK_IN : 0);
}

static void number_roles(const rgm_catalogue *catalogue, role_job *job)
{
    memset(job->role_of, ROLES, sizeof job->role_of);
    uint8_t roles = 0;
    for (uint32_t index = 0; index < catalogue->classes; index++) {
        uint32_t code = catalogue->codes[index];
        for (uint32_t a = 0; a < 3; a++) {
            triad_links links = {link_in(catalogue, code, a, (a + 1) % 3),
                                 link_in(catalogue, code, a, (a + 2) % 3),
                                 link_in(catalogue, code, (a + 1) % 3, (a + 2) % 3)};
            if (job->role_of[rgm_triad_code(links.ab, links.ac, links.bc)] == ROLES) {
                job->role_of[rgm_triad_code(links.ab, links.ac, links.bc)] = roles;
                job->role_of[rgm_triad_code(links.ac, links.ab, rgm_reverse_link(links.bc))] =
                    roles;
                job->examples[roles] = links;
                rgm_format(job->names[roles++], NAME_SIZE, "%s.%" PRIu32,
                           rgm_triad_labels[rgm_triad_class(code)], a);
            }
        }
    }
}

RGM_INLINE uint64_t *count_of(const role_job *job, uint64_t a, uint32_t ab, uint32_t ac,
                              uint32_t bc)
{
    return &job->counts[job->role_of[rgm_triad_code(ab, ac, bc)] * job->rows->n + a];
}

RGM_INLINE void add(const role_job *job, uint64_t *count, uint64_t more)
{
    if (job->shared) {
        __atomic_fetch_add(count, more, __ATOMIC_RELAXED);
    } else {
        *count += more;
    }
}

static uint64_t links_at(const rgm_adjacency *rows, uint64_t node, uint32_t link)
{
    uint64_t mutual = rgm_mutual_pairs_at(rows, node);
    return link == RGM_LINK_MUTUAL ? mutual
                                   : rows->arc_degrees[2 * node + (link == RGM_LINK_IN)] - mutual;
}

/* The paths of two links that start with the one from a to b, closed or not. */
static void add_paths(const role_job *job, uint64_t a, uint64_t b, uint32_t ab)
{
    for (uint32_t bc = RGM_LINK_OUT; bc <= RGM_LINK_MUTUAL; bc++) {
        add(job, count_of(job, a, ab, 0, bc),
            links_at(job->rows, b, bc) - (bc == rgm_reverse_link(ab)));
    }
}

static void add_triangles(const role_job *job, const uint8_t *marks, uint64_t a, uint64_t b,
                          uint32_t ab)
{
    const rgm_dyad *row = rgm_row(job->rows, b);
    for (uint64_t i = 0, length = rgm_degree(job->rows, b); i < length; i++) {
        uint32_t ac = marks[rgm_dyad_node(row[i])];
        uint32_t bc = rgm_dyad_link(row[i]);
        if (ac) {
            add(job, count_of(job, a, ab, ac, bc), 1);
            add(job, count_of(job, b, rgm_reverse_link(ab), bc, ac), 1);
            add(job,
                count_of(job, rgm_dyad_node(row[i]), rgm_reverse_link(ac), rgm_reverse_link(bc),
                         ab),
                1);
        }
    }
}

static rgm_status follow_rows(rgm_context *worker, void *shared, uint64_t task)
{
    const role_job *job = shared;
    const rgm_adjacency *rows = job->rows;
    uint8_t *marks = job->marks + worker->worker * rows->n;
    uint64_t last = rgm_min((task + 1) * NODES_PER_TASK, rows->n);
    uint64_t spent = 0;
    for (uint64_t a = task * NODES_PER_TASK; a < last; a++) {
        const rgm_dyad *row = rgm_row(rows, a);
        uint64_t length = rgm_degree(rows, a);
        for (uint64_t i = 0; i < length; i++) {
            marks[rgm_dyad_node(row[i])] = (uint8_t)rgm_dyad_link(row[i]);
        }
        for (uint64_t i = 0; i < length; i++) {
            rgm_node b = rgm_dyad_node(row[i]);
            add_paths(job, a, b, rgm_dyad_link(row[i]));
            add_paths(job, b, a, rgm_reverse_link(rgm_dyad_link(row[i])));
            add_triangles(job, marks, a, b, rgm_dyad_link(row[i]));
            RGM_TRY(rgm_spend(worker, &spent, 1 + rgm_degree(rows, b)));
        }
        for (uint64_t i = 0; i < length; i++) {
            marks[rgm_dyad_node(row[i])] = 0;
        }
    }
    return RGM_OK;
}

/* Adds the pairs of links that meet at the node, and takes out whatever a triangle closes. */
static void finish_node(const role_job *job, uint64_t a)
{
    for (size_t role = 0; role < ROLES; role++) {
        triad_links links = job->examples[role];
        uint64_t *count = &job->counts[role * job->rows->n + a];
        if (links.ab && links.ac && links.bc) {
            *count_of(job, a, links.ab, links.ac, 0) -= *count;
            *count_of(job, a, links.ab, 0, links.bc) -= *count;
            *count_of(job, a, 0, links.ac, links.bc) -= *count;
        } else if (links.ab && links.ac) {
            uint64_t first = links_at(job->rows, a, links.ab);
            *count += links.ab == links.ac ? rgm_pairs_among(first)
                                           : first * links_at(job->rows, a, links.ac);
        }
    }
}

rgm_status rgm_triad_roles(rgm_context *context, const rgm_graph *graph, rgm_result **result)
{
    RGM_OUTPUT(context, result);
    RGM_REQUIRE(context, graph);
    if (!graph->directed) {
        return RGM_FAIL(context, RGM_ERROR_ARGUMENT,
                        "triad roles need a directed graph; those of an undirected one are its "
                        "orbits 1 to 3");
    }
    RGM_POOL(pool);
    role_job job = {.counts = rgm_pool_touched(context, &pool, ROLES * graph->n, sizeof(uint64_t))};
    RGM_TRY(pool.status);
    RGM_DYADS(dyads);
    RGM_TRY(rgm_find_dyads(context, graph, &dyads));
    RGM_OWNED(rgm_catalogue) catalogue = NULL;
    RGM_TRY(rgm_catalogue_new(context, true, 3, 0, &catalogue));
    number_roles(catalogue, &job);
    uint64_t tasks = rgm_divide_up(graph->n, NODES_PER_TASK);
    uint32_t workers = rgm_worker_count(context, tasks, NANOSECONDS_PER_PAIR * (double)dyads.pairs);
    job.rows = &dyads.rows;
    job.shared = workers > 1;
    job.marks = rgm_pool_zeroed(context, &pool, workers * graph->n, sizeof *job.marks);
    RGM_TRY(pool.status);
    RGM_TRY(rgm_parallel_for(context, "counting roles", tasks, workers, follow_rows, &job));
    RGM_FOR_POLLED (context, node, graph->n) {
        finish_node(&job, node);
    }
    RGM_OWNED(rgm_result) built = rgm_result_new(context);
    rgm_put_edge_counts(built, graph, &dyads.edges);
    rgm_put_integer(built, NULL, "size", 3);
    RGM_TRY(rgm_put_node_names(context, graph, NULL, 1, graph->n, built, "orbits", "node"));
    for (size_t role = 0; role < ROLES; role++) {
        rgm_put_cells(built, "orbits", job.names[role], RGM_TYPE_INTEGER,
                      job.counts + role * graph->n, graph->n);
    }
    return rgm_result_finish(&built, result);
}
