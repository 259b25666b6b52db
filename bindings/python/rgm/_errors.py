"""An exception for each status code. Each is also the built-in exception that a caller expects."""


class Error(Exception):
    """The base of the library's errors."""


class ArgumentError(Error, ValueError):
    """An argument is missing, out of range or impossible."""


class MemoryLimitError(Error, MemoryError):
    """The work passes the memory limit, or an allocation failed."""


class CancelledError(Error):
    """The progress callback asked to stop."""


class FileError(Error, OSError):
    """A file could not be opened, read or written."""


class FormatError(Error, ValueError):
    """A file is broken or ambiguous, or cannot hold the graph."""


class FrameError(FormatError, ArgumentError):
    """A DataFrame, which is both a table and an argument, is broken or ambiguous."""


class CountOverflowError(Error, OverflowError):
    """A count does not fit in 64 bits."""


class DataError(Error, ValueError):
    """The call is valid, but has no answer for these data."""


class Note(UserWarning):
    """What reading, writing or rewiring assumed or left out."""


BY_STATUS: dict[int, type[Error]] = {
    1: ArgumentError,
    2: MemoryLimitError,
    3: CancelledError,
    4: FileError,
    5: FormatError,
    6: CountOverflowError,
    7: DataError,
}
