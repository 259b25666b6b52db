# The way into the C library: contexts, calls, and its errors and notes as conditions.

# Calls the C function `.name`, whose parameters are given by their names in the headers, and gives
# its outputs by theirs. After using a new function, field or constant, run tools/write_calls.py.
invoke <- function(.name, ..., .context = new_context()) {
  .Call(C_call, .name, .context, list(...))
}

# `graphs` are those that a formula names.
new_context <- function(seed = 0, graphs = NULL) {
  settings <- list(
    seed = seed,
    rgm.threads = getOption("rgm.threads", default_threads()),
    rgm.memory_limit = getOption("rgm.memory_limit")
  )
  define_graphs(.Call(C_new_context, settings), graphs)
}

define_graphs <- function(context, graphs) {
  for (name in names(graphs)) {
    invoke("rgm_define_graph", name = name, graph = graphs[[name]]$handle, .context = context)
  }
  context
}

# R CMD check allows a package two cores.
default_threads <- function() {
  if (tolower(Sys.getenv("_R_CHECK_LIMIT_CORES_")) %in% c("", "false")) 0 else 2
}

# A seed of 52 bits from R's own generator, so that set.seed() makes a run repeat.
choose_seed <- function(seed) {
  if (is.null(seed)) sum(floor(stats::runif(2) * 2^26) * c(2^26, 1)) else seed
}

constant <- function(name) {
  .Call(C_constant, name)
}

# The sum of the constants that are given as TRUE.
flags <- function(...) {
  given <- list(...)
  for (place in seq_along(given)) {
    check_switch(given[[place]], all.vars(substitute(list(...))[[place + 1]])[1])
  }
  constant(names(given)[unlist(given)])
}

check_switch <- function(value, name = deparse(substitute(value))) {
  if (!is.logical(value) || length(value) != 1 || is.na(value)) {
    refuse(name, " must be TRUE or FALSE")
  }
  value
}

# The library would take 0 for its default.
nonzero <- function(value) {
  if (is_zero(value)) {
    refuse(deparse(substitute(value)), " is 0; it must be above 0, or NULL for the default")
  }
  value
}

is_zero <- function(value) {
  is.numeric(value) && isTRUE(value == 0)
}

is_string <- function(value) {
  is.character(value) && length(value) == 1 && !is.na(value)
}

is_count <- function(value) {
  is.numeric(value) && isTRUE(value >= 0 & value %% 1 == 0)
}

one_of <- function(value, choices, name = deparse(substitute(value))) {
  if (!is_string(value) || !value %in% choices) {
    refuse(name, " must be one of ", toString(dQuote(choices, FALSE)))
  }
  value
}

direction_code <- function(direction) {
  codes <- c(all = "RGM_ALL", out = "RGM_OUT", "in" = "RGM_IN")
  constant(codes[[one_of(direction, names(codes))]])
}

with_commas <- function(words) {
  if (!is.null(words)) paste(words, collapse = ",")
}

# A file's name is bytes in the locale's encoding, except on Windows, where the library takes UTF-8.
native_path <- function(path, name = deparse(substitute(path))) {
  if (is.null(path)) {
    return(NULL)
  }
  if (!is_string(path)) {
    refuse(name, " must be the name of a file")
  }
  path <- path.expand(path)
  if (.Platform$OS.type == "unix") {
    path <- enc2native(path)
    Encoding(path) <- "bytes"
  }
  path
}

`%||%` <- function(value, otherwise) {
  if (is.null(value)) otherwise else value
}

need <- function(package) {
  if (!requireNamespace(package, quietly = TRUE)) {
    refuse("this needs the package ", package, "; run install.packages(\"", package, "\")")
  }
}

# The outermost call into this package, which is the one that the user wrote.
user_call <- function() {
  for (frame in seq_len(sys.nframe())) {
    if (identical(environment(sys.function(frame)), environment(user_call))) {
      return(sys.call(frame))
    }
  }
}

error_classes <- c(
  RGM_ERROR_ARGUMENT = "rgm_argument_error",
  RGM_ERROR_MEMORY = "rgm_memory_error",
  RGM_ERROR_IO = "rgm_file_error",
  RGM_ERROR_FORMAT = "rgm_format_error",
  RGM_ERROR_OVERFLOW = "rgm_overflow_error",
  RGM_ERROR_DATA = "rgm_data_error"
)

# Raises the error of a status. The C code calls fail() and tell() by name.
fail <- function(status, message) {
  class <- error_classes[vapply(names(error_classes), constant, 0) == status]
  stop(errorCondition(message, class = c(unname(class), "rgm_error"), call = user_call()))
}

refuse <- function(...) {
  fail(constant("RGM_ERROR_ARGUMENT"), paste0(...))
}

tell <- function(notes, class = "rgm_note") {
  for (note in notes) {
    condition <- simpleMessage(paste0(note, "\n"))
    class(condition) <- c(class, class(condition))
    message(condition)
  }
}

# Tells a result's notes. They are a warning if its chains cannot be trusted.
tell_notes <- function(parts) {
  if (isFALSE(parts$values[["converged"]]) || isFALSE(parts$values[["mixed"]])) {
    text <- paste(parts$notes, collapse = " ")
    warning(warningCondition(text, class = "rgm_warning", call = user_call()))
  } else {
    tell(parts$notes)
  }
}
