# The library's results, as data frames or as lists of them.

# The result as one list.
flatten <- function(parts, seed = NULL) {
  tell_notes(parts)
  values <- parts$values
  values$seed <- seed
  c(values, lapply(parts$tables, list2DF), list(notes = parts$notes))
}

# A list, of which as.data.frame() gives the table `main`.
new_result <- function(parts, main, class = NULL, seed = NULL) {
  structure(flatten(parts, seed), main = main, class = c(class, "rgm_result"))
}

# The table `main` as a data frame, with the rest as its details.
new_table <- function(parts, main, class = NULL, seed = NULL) {
  details <- flatten(parts, seed)
  structure(details[[main]] %||% data.frame(),
    details = details[names(details) != main], class = c(class, "rgm_table", "data.frame")
  )
}

#' Results and their details
#'
#' A result that is one table, such as that of [rgm_test()], is a data frame. One that has several,
#' such as a fit, is a list of values and data frames. `rgm_details()` gives such a list for both:
#' the null, the number of samples, the `seed` that repeats the call, the `notes`, and so on.
#'
#' `as.data.frame()` gives the main table. With the package broom or generics, `tidy()` gives it
#' too, in broom's names for a fit, and `glance()` gives the single values as one row.
#'
#' What is undefined is `NA`. Counts are doubles, so those above 2^53 are rounded.
#'
#' @param x A result.
#' @param ... Not used.
#' @return `rgm_details()` gives a named list.
#' @examples
#' test <- rgm_test(rgm_example("school"), ~triangle, samples = 99)
#' test$z
#' rgm_details(test)[c("null", "samples", "seed")]
#' as.data.frame(rgm_fit(rgm_example("school"), "gnp"))
#' @export
rgm_details <- function(x) {
  if (inherits(x, "rgm_result")) x[names(x)] else attr(x, "details")
}

#' @rdname rgm_details
#' @export
as.data.frame.rgm_result <- function(x, ...) {
  if (is.null(attr(x, "main"))) single_values(x) else x[[attr(x, "main")]]
}

#' @export
as.data.frame.rgm_table <- function(x, ...) {
  structure(x, details = NULL, class = "data.frame")
}

single_values <- function(x, ...) {
  details <- rgm_details(x)
  list2DF(details[vapply(details, is.atomic, NA) & names(details) != "notes"])
}

# nolint start: object_name_linter. The generics are those of a package that is only suggested.

#' @exportS3Method generics::glance
glance.rgm_result <- single_values

#' @exportS3Method generics::glance
glance.rgm_table <- single_values

#' @exportS3Method generics::tidy
tidy.rgm_result <- as.data.frame.rgm_result

#' @exportS3Method generics::tidy
tidy.rgm_table <- as.data.frame.rgm_table

#' @exportS3Method generics::tidy
tidy.rgm_fit <- function(x, ...) {
  table <- x$parameters
  broom <- c(
    name = "term", se = "std.error", p = "p.value", low = "conf.low", high = "conf.high"
  )[names(table)]
  stats::setNames(table, ifelse(is.na(broom), names(table), broom))
}

# nolint end

print_rows <- function(table, digits, most) {
  print(utils::head(table, most), digits = digits, row.names = FALSE)
  if (nrow(table) > most) {
    cat("... and", count_text(nrow(table) - most), "more rows\n")
  }
}

print_notes <- function(notes) {
  writeLines(strwrap(sprintf("Note: %s", notes), exdent = 2))
}

#' @export
print.rgm_result <- function(x, digits = 4, ...) {
  values <- single_values(x)
  values$seed <- NULL
  texts <- vapply(values, format, "", digits = digits, scientific = 8)
  if (length(texts) > 0) {
    writeLines(formatDL(names(texts), texts, indent = max(nchar(names(texts))) + 3))
  }
  for (name in names(Filter(function(part) is.data.frame(part) && nrow(part) > 0, x))) {
    cat("\n$", name, "\n", sep = "")
    print_rows(x[[name]], digits, most = 20)
  }
  invisible(x)
}

#' @export
print.rgm_table <- function(x, digits = 4, ...) {
  details <- rgm_details(x)
  if (is_string(details[["null"]])) {
    samples <- if (isTRUE(details$samples > 0)) c(", ", count_text(details$samples), " samples")
    cat("Null: ", toString(details[["null"]], width = 70), samples, "\n", sep = "")
  }
  print(as.data.frame(x), digits = digits, ...)
  invisible(x)
}
