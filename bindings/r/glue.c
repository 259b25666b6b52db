/* The C side of example.R. R's .Call passes only R objects, so a few lines convert them. Every
 * handle goes straight into an external pointer, since an R error leaves without returning. */
#define R_NO_REMAP
#include <Rinternals.h>
#include <rgm/rgm.h>

#define FINALIZER(kind)                                                                            \
    static void free_##kind(SEXP owner)                                                            \
    {                                                                                              \
        rgm_##kind##_free(R_ExternalPtrAddr(owner));                                               \
    }
FINALIZER(context)
FINALIZER(model)
FINALIZER(graph)
FINALIZER(result)

/* The caller unprotects it. */
static SEXP own(void *handle, R_CFinalizer_t finalizer)
{
    SEXP owner = PROTECT(R_MakeExternalPtr(handle, R_NilValue, R_NilValue));
    R_RegisterCFinalizer(owner, finalizer);
    return owner;
}

static void check_for_interrupt(void *unused)
{
    (void)unused;
    R_CheckUserInterrupt();
}

/* R_ToplevelExec keeps R's longjmp from crossing the library's frames. */
static int interrupted(void *user, const char *stage, double fraction)
{
    (void)user, (void)stage, (void)fraction;
    return !R_ToplevelExec(check_for_interrupt, NULL);
}

/* Leaves one object protected. */
static rgm_context *new_context(uint64_t seed)
{
    rgm_context *context = R_ExternalPtrAddr(own(rgm_context_new(seed), free_context));
    rgm_context_set_progress(context, interrupted, NULL);
    return context;
}

static void check(rgm_context *context, rgm_status status)
{
    if (status != RGM_OK) {
        Rf_error("%s", rgm_context_error(context));
    }
}

static const char *text(SEXP string)
{
    return Rf_translateCharUTF8(Rf_asChar(string));
}

SEXP sample_graph(SEXP spec, SEXP seed)
{
    rgm_context *context = new_context((uint64_t)Rf_asInteger(seed));
    rgm_model *model;
    rgm_graph *graph;
    check(context, rgm_model_from_spec(context, text(spec), &model));
    own(model, free_model);
    check(context, rgm_model_sample(context, model, &graph));
    SEXP owner = own(graph, free_graph);
    UNPROTECT(3);
    return owner;
}

/* Doubles, because R's integers stop at 2^31-1. */
SEXP graph_ends(SEXP owner)
{
    const rgm_graph *graph = R_ExternalPtrAddr(owner);
    const rgm_node *ends = rgm_graph_edges(graph);
    SEXP copy = Rf_allocVector(REALSXP, 2 * (R_xlen_t)rgm_graph_edge_count(graph));
    for (R_xlen_t i = 0; i < XLENGTH(copy); i++) {
        REAL(copy)[i] = ends[i];
    }
    return copy;
}

SEXP fit_model(SEXP name, SEXP graph)
{
    rgm_context *context = new_context(0);
    rgm_result *result;
    check(context, rgm_fit(context, text(name), R_ExternalPtrAddr(graph), NULL, &result, NULL));
    SEXP owner = own(result, free_result);
    UNPROTECT(2);
    return owner;
}

SEXP test_motifs(SEXP graph, SEXP size, SEXP samples, SEXP seed)
{
    rgm_context *context = new_context((uint64_t)Rf_asInteger(seed));
    rgm_test_options options = {.size = sizeof options, .samples = (uint64_t)Rf_asInteger(samples)};
    rgm_result *result;
    check(context, rgm_test_motifs(context, R_ExternalPtrAddr(graph), (uint32_t)Rf_asInteger(size),
                                   &options, &result));
    SEXP owner = own(result, free_result);
    UNPROTECT(2);
    return owner;
}

SEXP result_column(SEXP owner, SEXP table, SEXP name)
{
    const rgm_result *result = R_ExternalPtrAddr(owner);
    size_t rows = rgm_result_row_count(result, text(table));
    SEXP column = PROTECT(Rf_allocVector(REALSXP, (R_xlen_t)rows));
    for (size_t row = 0; row < rows; row++) {
        REAL(column)[row] = rgm_result_real(result, text(table), text(name), row);
    }
    UNPROTECT(1);
    return column;
}
