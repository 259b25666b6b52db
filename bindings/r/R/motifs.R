# Censuses of small subgraphs, and their tests.

#' Count small subgraphs, and find the motifs among them
#'
#' `rgm_census()` counts the sets of `size` nodes that induce each connected pattern. `rgm_motifs()`
#' tests those counts against a null model. A motif is a pattern that is commoner than in the null.
#'
#' Patterns of four nodes or more may be common only because of the triads in them. To allow for
#' that, use `null = "triads"`.
#'
#' @inheritParams rgm_graph
#' @inheritParams rgm_test
#' @param size The number of nodes: 3 to 6, or 3 to 5 in a directed graph.
#' @param null As for [rgm_test()].
#' @param all_triads Lists the three disconnected triads of a directed graph too.
#' @param induced `FALSE` counts every copy of a pattern, whatever other edges join its nodes.
#' @param distribution Keeps every sample's counts, for [rgm_details()].
#' @return A data frame with a row for each pattern: mfinder's `id`, its `name` if it has a usual
#'   one, its `triad` label, its `edges`, the `observed` count and its share, the `concentration`. A
#'   test adds the columns of [rgm_test()], and the significance `profile`: z over the length of the
#'   vector of all z.
#' @examples
#' set.seed(1)
#' genes <- rgm_example("regulation")
#' rgm_census(genes)
#' motifs <- rgm_motifs(genes)
#' subset(motifs, p_adjusted <= 0.05 & z > 0, c(name, edges, observed, mean, z))
#' plot(motifs)
#' @export
rgm_motifs <- function(x, size = 3, null = NULL, samples = NULL, trials_per_edge = NULL,
                       times = NULL, partition = NULL, all_triads = FALSE, induced = TRUE,
                       distribution = FALSE, seed = NULL) {
  bits <- flags(
    RGM_TEST_ALL_TRIADS = all_triads, RGM_TEST_NON_INDUCED = !induced,
    RGM_TEST_DISTRIBUTION = distribution
  )
  plan <- plan_test(observed_graph(x), null, samples, trials_per_edge, times, partition, bits, seed)
  parts <- run_test("rgm_test_motifs", plan, size = size)
  new_table(parts, "motifs", "rgm_motifs", seed = plan$seed)
}

#' @rdname rgm_motifs
#' @export
rgm_census <- function(x, size = 3, all_triads = FALSE, induced = TRUE) {
  options <- list(
    flags = flags(RGM_CENSUS_ALL_TRIADS = all_triads, RGM_CENSUS_NON_INDUCED = !induced)
  )
  graph <- described_graph(x)
  made <- invoke("rgm_motif_census", graph = graph$handle, size = size, options = options)
  new_table(made$result, "motifs")
}
