"""Results as HTML tables, for a notebook. Every name and value is escaped."""

from collections.abc import Iterable, Sequence
from html import escape


def cell_text(value: object) -> str:
    return f"{value:.6g}" if isinstance(value, float) else str(value)


def escaped(value: object) -> str:
    """A byte of a name that is not UTF-8 becomes U+FFFD. A dollar sign stands alone in a span,
    since a notebook would take the text between two of them for a formula."""
    text = cell_text(value).encode("utf-8", "surrogateescape").decode("utf-8", "replace")
    return escape(text).replace("$", "<span>$</span>")


def cells(tag: str, values: Iterable[object]) -> str:
    return "".join(f"<{tag}>{escaped(value)}</{tag}>" for value in values)


def paragraph(text: str) -> str:
    return f"<p>{escaped(text)}</p>"


def table(titles: Iterable[str], rows: Iterable[Sequence[object]], caption: str = "") -> str:
    head = f"<thead><tr>{cells('th', titles)}</tr></thead>"
    body = "".join(f"<tr>{cells('td', row)}</tr>" for row in rows)
    title = cells("caption", [caption] if caption else [])
    return f"<table>{title}{head}<tbody>{body}</tbody></table>"
