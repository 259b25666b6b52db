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
#' @param size The number of nodes: 3 to 8. Past 6, or 5 in a directed graph, only the patterns
#'   that occur are listed, and their `id` is text, since a double could not hold it.
#' @param null As for [rgm_test()].
#' @param all_triads Lists the three disconnected triads of a directed graph too.
#' @param induced `FALSE` counts every copy of a pattern, whatever other edges join its nodes.
#' @param node_colors,edge_colors The name of an attribute by whose values to split the patterns.
#'   The default null then keeps the mixing of the nodes' colours, and each node's degree in each of
#'   the edges' colours. The patterns of a two-mode graph are always split by mode.
#' @param signs The edge colours that activate and repress, such as `c(1, -1)`, which give the
#'   feed-forward loops Alon's names. The usual pairs are known.
#' @param fraction Takes each subgraph with this probability, which gives unbiased estimates sooner.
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
                       node_colors = NULL, edge_colors = NULL, signs = NULL, fraction = NULL,
                       distribution = FALSE, seed = NULL) {
  bits <- flags(
    RGM_TEST_ALL_TRIADS = all_triads, RGM_TEST_NON_INDUCED = !induced,
    RGM_TEST_DISTRIBUTION = distribution
  )
  plan <- plan_test(observed_graph(x), null, samples, trials_per_edge, times, partition, bits, seed)
  plan$options <- c(plan$options, census_options(node_colors, edge_colors, signs, fraction))
  parts <- run_test("rgm_test_motifs", plan, size = size)
  new_table(with_exact_ids(parts), "motifs", "rgm_motifs", seed = plan$seed)
}

#' @rdname rgm_motifs
#' @export
rgm_census <- function(x, size = 3, all_triads = FALSE, induced = TRUE, node_colors = NULL,
                       edge_colors = NULL, signs = NULL, fraction = NULL, seed = NULL) {
  options <- census_options(node_colors, edge_colors, signs, fraction)
  options$flags <- flags(RGM_CENSUS_ALL_TRIADS = all_triads, RGM_CENSUS_NON_INDUCED = !induced)
  seed <- if (!is.null(fraction)) choose_seed(seed)
  made <- invoke("rgm_motif_census",
    graph = described_graph(x)$handle, size = size, options = options,
    .context = new_context(seed)
  )
  new_table(with_exact_ids(made$result), "motifs", seed = seed)
}

census_options <- function(node_colors, edge_colors, signs, fraction) {
  list(
    node_colors = node_colors, edge_colors = edge_colors, signs = with_commas(signs),
    fraction = nonzero(fraction)
  )
}

with_exact_ids <- function(parts) {
  table <- parts$tables$motifs
  table[["id"]] <- table[["id_text"]] %||% table[["id"]]
  parts$tables$motifs <- table[names(table) != "id_text"]
  parts
}

#' List the subgraphs of one pattern
#'
#' @inheritParams rgm_motifs
#' @param motif The pattern's `id`, `name` or `class`, from [rgm_census()].
#' @param size The number of nodes. The default is the least that has such a pattern.
#' @param limit The most subgraphs to list. The default, or 0, is all.
#' @return A data frame with a row for each subgraph. `node1` is the node that is 0 in the pattern's
#'   `edges`, `node2` the one that is 1, and so on.
#' @examples
#' loops <- rgm_instances(rgm_example("regulation"), "feed-forward loop")
#' head(loops)
#' @export
rgm_instances <- function(x, motif, size = NULL, limit = NULL, induced = TRUE, node_colors = NULL,
                          edge_colors = NULL, signs = NULL, fraction = NULL, seed = NULL) {
  if (is.numeric(motif) && isTRUE(motif > 2^53)) {
    refuse("an id above 2^53 must be given as text")
  }
  graph <- described_graph(x)
  options <- census_options(node_colors, edge_colors, signs, fraction)
  options$flags <- flags(RGM_CENSUS_NON_INDUCED = !induced)
  seed <- if (!is.null(fraction)) choose_seed(seed)
  made <- invoke("rgm_motif_instances",
    graph = graph$handle, size = size, motif = id_text(motif), options = options,
    limit = limit, .context = new_context(seed)
  )
  new_table(made$result, "instances", seed = seed)
}
