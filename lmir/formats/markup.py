"""The running text of HTML, XML and Markdown."""

import re
from html.parser import HTMLParser

from lmir.formats.limits import check_nesting

_INLINE = re.compile("a|abbr|b|cite|code|del|em|font|i|ins|mark|s|small|span|strong|sub|sup|u")
_HIDDEN = frozenset(["script", "style"])
# HTML lets these go unclosed, so they say nothing of depth.
_UNCLOSED = re.compile(
    "area|base|br|col|d[dt]|hr|img|input|li|link|meta|option|p|source|t[dhr]|wbr"
)


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self._open: list[str] = []

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self._separate(tag)
        if not _UNCLOSED.fullmatch(tag):
            self._open.append(tag)
            check_nesting(len(self._open), f"line {self.getpos()[0]}")

    def handle_endtag(self, tag: str) -> None:
        self._separate(tag)
        while tag in self._open and self._open.pop() != tag:
            pass

    def handle_data(self, data: str) -> None:
        if _HIDDEN.isdisjoint(self._open):
            self.pieces.append(data if data.strip() else " ")

    def unknown_decl(self, data: str) -> None:
        if data.startswith("CDATA["):
            self.pieces.append(data.removeprefix("CDATA["))

    def _separate(self, tag: str) -> None:
        if not _INLINE.fullmatch(tag):
            self.pieces.append("\n" if tag in ("br", "line") else "\n\n")


def markup_text(markup: str) -> str:
    """Without tags, scripts and styles, and with a blank line between blocks."""
    reader = _Reader()
    # Some versions of Python give up on a "<![" that opens no CDATA section.
    reader.feed(re.sub(r"<!\[(?!CDATA\[)", "<! ", markup))
    reader.close()
    return re.sub(
        r" ?\n(\s*\n)? ?", lambda gap: "\n\n" if gap[1] else "\n", "".join(reader.pieces)
    ).strip()


def markdown_text(markdown: str) -> str:
    from markdown_it import MarkdownIt  # only those who add Markdown load it

    return markup_text(MarkdownIt().enable(["table", "strikethrough"]).render(markdown))
