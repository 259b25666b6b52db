/* A step ends wherever Gale and Ryser's inequality is tight: the k rows of greatest degree have all
 * the edges that the columns could give them. Each column then fills those rows before any other.
 * The first mode's nodes are the rows. */
#include "fit/weights/two_mode_chances.h"

#include "fit/weights/beta_solver.h"

/* Rows from class `end_row` down to `first_row`, and columns from `first_column` up to
 * `end_column`.
 */
typedef struct {
    uint64_t number;
    uint64_t rows_above;
    size_t first_row, end_row;
    size_t first_column, end_column;
    uint64_t columns_after; /* Each has an edge to every row of this step. */
} step;

static rgm_status solve_step(rgm_context *context, const rgm_degree_classes classes[2], step here,
                             rgm_beta_unknown *unknowns, rgm_two_mode_chances *chances)
{
    rgm_beta_system system = {.unknowns = unknowns};
    for (size_t row = here.first_row; row < here.end_row; row++) {
        const rgm_degree_class *own = &classes[0].classes[row];
        chances->of_class[0][row].step = here.number;
        unknowns[system.count++] = (rgm_beta_unknown){
            (double)own->nodes, (double)(own->degree[0] - here.columns_after), RGM_NO_MIRROR};
    }
    system.first_in = system.count;
    for (size_t column = here.first_column; column < here.end_column; column++) {
        const rgm_degree_class *own = &classes[1].classes[column];
        chances->of_class[1][column].step = here.number;
        if (own->degree[0] > here.rows_above) {
            unknowns[system.count++] = (rgm_beta_unknown){
                (double)own->nodes, (double)(own->degree[0] - here.rows_above), RGM_NO_MIRROR};
        }
    }
    if (system.count == system.first_in) {
        return RGM_OK;
    }
    RGM_TRY(rgm_solve_beta(context, &system));
    chances->log_likelihood += system.log_likelihood;
    for (size_t i = 0; i < system.count; i++) {
        rgm_stepped_weight *own = i < system.first_in
                                      ? &chances->of_class[0][here.first_row + i]
                                      : &chances->of_class[1][here.end_column - (system.count - i)];
        own->weight = exp(unknowns[i].log_weight);
    }
    return RGM_OK;
}

rgm_status rgm_fit_two_mode_chances(rgm_context *context, const rgm_degree_classes classes[2],
                                    rgm_pool *pool, rgm_two_mode_chances *chances)
{
    RGM_POOL(scratch);
    rgm_beta_unknown *unknowns =
        rgm_pool_array(context, &scratch, classes[0].count + classes[1].count, sizeof *unknowns);
    *chances = (rgm_two_mode_chances){
        {rgm_pool_zeroed(context, pool, classes[0].count, sizeof(rgm_stepped_weight)),
         rgm_pool_zeroed(context, pool, classes[1].count, sizeof(rgm_stepped_weight))}};
    RGM_TRY(scratch.status);
    RGM_TRY(pool->status);
    const rgm_degree_class *columns = classes[1].classes;
    step here = {.end_row = classes[0].count};
    for (size_t column = 0; column < classes[1].count; column++) {
        here.columns_after += columns[column].nodes;
        chances->of_class[1][column].step = UINT64_MAX; /* A full column is past every step. */
    }
    uint64_t rows = 0;
    uint64_t row_edges = 0;
    uint64_t short_column_edges = 0; /* Of the columns with fewer edges than `rows`. */
    for (size_t row = classes[0].count; row-- > 0;) {
        rows += classes[0].classes[row].nodes;
        row_edges += classes[0].classes[row].nodes * classes[0].classes[row].degree[0];
        for (; here.end_column < classes[1].count && columns[here.end_column].degree[0] < rows;
             here.end_column++) {
            short_column_edges +=
                columns[here.end_column].nodes * columns[here.end_column].degree[0];
            here.columns_after -= columns[here.end_column].nodes;
        }
        if (row_edges == short_column_edges + rows * here.columns_after) {
            here.first_row = row;
            RGM_TRY(solve_step(context, classes, here, unknowns, chances));
            here = (step){here.number + 1,   rows, 0, row, here.end_column, here.end_column,
                          here.columns_after};
        }
    }
    return RGM_OK;
}
