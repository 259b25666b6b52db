# Rscript check.R SOURCE TOOL
#
# The checks of the installed package that need more than its tarball. scripts/check-r.sh runs it in
# a scratch folder.

library(rgm)
source_folder <- commandArgs(trailingOnly = TRUE)[1]
tool <- commandArgs(trailingOnly = TRUE)[2]
package <- file.path(source_folder, "bindings", "r")

run_tool <- function(...) {
  system2(tool, c(...), stdout = TRUE)
}

cat("== The version, and a seed's graphs and tests, are the tool's\n")
stopifnot(as.character(packageVersion("rgm")) %in% strsplit(run_tool("--version")[1], " ")[[1]])
for (spec in rgm_models()$example) {
  run_tool("generate", shQuote(spec), "--seed 1 --quiet -o graph.gml")
  theirs <- suppressMessages(rgm_read("graph.gml"))
  stopifnot(identical(rgm_edges(rgm_sample(spec, seed = 1)), rgm_edges(theirs)))
}
lines <- run_tool("motifs graph.gml --samples 99 --seed 2 --tsv --quiet")
table <- read.delim(text = lines[-seq_len(match("", lines))])
stopifnot(nrow(table) > 0, all.equal(rgm_motifs(theirs, samples = 99, seed = 2)$mean, table$mean))

cat("== The vignettes\n")
for (vignette in Sys.glob(file.path(package, "vignettes", "*.Rmd"))) {
  file.copy(vignette, ".")
  rmarkdown::render(basename(vignette), envir = new.env(), quiet = TRUE)
}

cat("== The manual's code, and our column of its tables\n")
page <- readLines(file.path(source_folder, "doc", "r.md"))
text <- c(readLines(file.path(source_folder, "README.md")), page)
fences <- which(startsWith(text, "```"))
starts <- which(text == "```r")
blocks <- unlist(lapply(starts, function(at) text[(at + 1):(min(fences[fences > at]) - 1)]))
row <- "^[|].*[|] `([^`]+)`[^|]*[|]$"
calls <- sub(row, "\\1", grep(row, page, value = TRUE))
stopifnot(length(blocks) > 0, length(calls) > 0)
scope <- new.env()
for (code in parse(text = c(blocks, calls))) {
  withCallingHandlers(
    suppressMessages(eval(code, scope)),
    error = function(error) cat("This failed:", deparse(code), "\n")
  )
}

cat("== lintr\n")
lints <- c(lintr::lint_package(package), lintr::lint(file.path(package, "tools", "check.R")))
for (lint in lints) print(lint)
quit(status = length(lints) > 0)
