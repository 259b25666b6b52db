/* What classes are called, and how a result shows them. */
#include "motif/catalogue.h"
#include "motif/triad.h"

typedef struct {
    uint32_t size;
    const char *edges; /* In any labelling. */
    const char *name;
} usual_name;

static const usual_name directed_names[] = {
    {3, "", "empty"},
    {3, "01", "single arc"},
    {3, "01 10", "mutual pair"},
    {3, "01 02", "out-star"},
    {3, "10 20", "in-star"},
    {3, "01 12", "chain"},
    {3, "01 10 20", "mutual in"},
    {3, "01 10 02", "mutual out"},
    {3, "01 10 02 20", "mutual chain"},
    {3, "01 02 12", "feed-forward loop"},
    {3, "01 12 20", "3-cycle"},
    {3, "01 10 20 21", "regulated mutual"},
    {3, "01 10 02 12", "regulating mutual"},
    {3, "01 10 12 20", "mutual cascade"},
    {3, "01 10 02 20 12", "semi-clique"},
    {4, "01 02 03", "out-star"},
    {4, "10 20 30", "in-star"},
    {4, "01 12 23", "chain"},
    {4, "02 03 12 13", "bi-fan"},
    {4, "01 02 13 23", "bi-parallel"},
    {4, "01 12 23 30", "4-cycle"},
    {5, "01 02 03 04", "out-star"},
    {5, "10 20 30 40", "in-star"},
    {5, "01 12 23 34", "chain"},
    {5, "01 12 23 34 40", "5-cycle"},
};

static const usual_name undirected_names[] = {
    {3, "01 12", "path"},
    {3, "01 02 12", "triangle"},
    {4, "01 02 03", "star"},
    {4, "01 12 23", "path"},
    {4, "01 02 12 23", "paw"},
    {4, "01 12 23 30", "4-cycle"},
    {4, "01 12 23 30 02", "diamond"},
    {5, "01 02 03 04", "star"},
    {5, "01 12 23 34", "path"},
    {5, "01 02 03 34", "fork"},
    {5, "01 12 23 34 40", "5-cycle"},
    {5, "01 02 12 13 24", "bull"},
    {5, "01 02 12 03 04", "cricket"},
    {5, "01 02 12 23 34", "tadpole"},
    {5, "01 12 23 30 04", "banner"},
    {5, "01 02 12 03 04 34", "butterfly"},
    {5, "01 12 23 34 40 02", "house"},
    {5, "01 12 23 30 02 04", "dart"},
    {5, "01 12 23 30 02 14", "kite"},
    {5, "02 03 04 12 13 14", "K2,3"},
    {5, "01 02 03 04 12 23 34", "gem"},
    {5, "01 02 03 04 12 13 14", "book"},
    {5, "01 02 03 12 13 23 34", "lollipop"},
    {5, "01 02 03 04 12 23 34 41", "wheel"},
    {6, "01 02 03 04 05", "star"},
    {6, "01 12 23 34 45", "path"},
    {6, "01 12 23 34 45 50", "6-cycle"},
    {6, "01 02 12 03 14 25", "net"},
    {6, "01 12 23 34 45 50 03", "domino"},
    {6, "02 03 04 05 12 13 14 15", "K2,4"},
    {6, "03 04 05 13 14 15 23 24 25", "K3,3"},
    {6, "01 02 12 34 35 45 03 14 25", "prism"},
    {6, "01 02 03 04 05 12 23 34 45 51", "wheel"},
    {6, "02 03 04 05 12 13 14 15 24 25 34 35", "octahedron"},
};

const char *const rgm_triad_labels[RGM_TRIAD_CLASSES] = {
    "003",  "012",  "021D", "102",  "021C", "111U", "021U", "030T",
    "120U", "111D", "201",  "030C", "120C", "120D", "210",  "300"};

uint32_t rgm_edges_code(const rgm_catalogue *catalogue, const char *edges)
{
    uint32_t code = 0;
    for (const char *edge = edges; *edge; edge += edge[2] ? 3 : 2) {
        code |= rgm_arc_code(catalogue, (uint32_t)(edge[0] - '0'), (uint32_t)(edge[1] - '0'));
    }
    return code;
}

void rgm_name_classes(rgm_catalogue *catalogue)
{
    const usual_name *names = catalogue->directed ? directed_names : undirected_names;
    size_t count =
        catalogue->directed ? RGM_COUNT_OF(directed_names) : RGM_COUNT_OF(undirected_names);
    catalogue->names[catalogue->classes - 1] = "clique";
    for (size_t i = 0; i < count; i++) {
        if (names[i].size == catalogue->size) {
            uint32_t index = catalogue->class_of[rgm_edges_code(catalogue, names[i].edges)];
            if (index != RGM_UNLISTED) {
                catalogue->names[index] = names[i].name;
            }
        }
    }
}

void rgm_put_class(rgm_result *result, const char *table, const rgm_catalogue *catalogue,
                   uint32_t index)
{
    uint64_t id = rgm_class_id(catalogue, index);
    char edges[4 * (RGM_MOTIF_MAX_BITS + 1)];
    size_t length = 0;
    for (uint32_t from = 0; from < catalogue->size; from++) {
        for (uint32_t to = catalogue->directed ? 0 : from; to < catalogue->size; to++) {
            edges[length] = (char)('0' + from);
            edges[length + 1] = catalogue->directed ? '>' : '-';
            edges[length + 2] = (char)('0' + to);
            edges[length + 3] = ' ';
            length += 4 * (id >> (from * catalogue->size + to) & 1);
        }
    }
    edges[length ? length - 1 : 0] = '\0';

    rgm_put_integer(result, table, "id", id);
    rgm_put_text(result, table, "name", catalogue->names[index]);
    if (catalogue->directed && catalogue->size == 3) {
        rgm_put_text(result, table, "triad",
                     rgm_triad_labels[rgm_triad_class(catalogue->codes[index])]);
    }
    rgm_put_text(result, table, "edges", edges);
}
