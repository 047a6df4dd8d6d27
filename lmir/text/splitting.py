"""Cutting a text into sentences, and a long one into pieces."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from lmir.errors import require_whole

# Unicode's Sentence_Terminal property, which Python's `re` does not know. The marks in the first
# group have other uses too, so what follows them decides.
_DOUBTFUL = "!?…\u2024\u203c\u203d\u2047-\u2049"
_CERTAIN = (
    "\u0589\u061d-\u061f\u06d4\u0700-\u0702\u07f9\u0837\u0839\u083d\u083e\u0964\u0965\u104a\u104b"
    "\u1362\u1367\u1368\u166e\u1735\u1736\u17d4\u17d5\u1803\u1809\u1944\u1945\u1aa8-\u1aab"
    "\u1b4e\u1b4f\u1b5a\u1b5b\u1b5e\u1b5f\u1b7d-\u1b7f\u1c3b\u1c3c\u1c7e\u1c7f\u2cf9-\u2cfb\u2e2e"
    "\u2e3c\u2e53\u2e54\u3002\ua4ff\ua60e\ua60f\ua6f3\ua6f7\ua876\ua877\ua8ce\ua8cf\ua92f"
    "\ua9c8\ua9c9\uaa5d-\uaa5f\uaaf0\uaaf1\uabeb\ufe12\ufe15\ufe16\ufe52\ufe56\ufe57\uff01\uff0e"
    "\uff1f\uff61\U00010a56\U00010a57\U00010f55-\U00010f59\U00010f86-\U00010f89"
    "\U00011047\U00011048\U000110be-\U000110c1\U00011141-\U00011143\U000111c5\U000111c6\U000111cd"
    "\U000111de\U000111df\U00011238\U00011239\U0001123b\U0001123c\U000112a9\U000113d4\U000113d5"
    "\U0001144b\U0001144c\U000115c2\U000115c3\U000115c9-\U000115d7\U00011641\U00011642"
    "\U0001173c-\U0001173e\U00011944\U00011946\U00011a42\U00011a43\U00011a9b\U00011a9c"
    "\U00011c41\U00011c42\U00011ef7\U00011ef8\U00011f43\U00011f44\U00016a6e\U00016a6f\U00016af5"
    "\U00016b37\U00016b38\U00016b44\U00016d6e\U00016d6f\U00016e98\U0001bc9f\U0001da88"
)
TERMINAL = f"[.{_DOUBTFUL}{_CERTAIN}]"

LONG = 2**20  # characters. A list of all the words of a text takes ten times the text's memory

UNSPACED = "\u0e00-\u0eff\u3040-\u9fff"  # Thai, Lao, Japanese and Chinese

_TITLES = "Mr Mrs Ms Messrs Mme Mlle Dr Prof Rev St Capt Col Gen Lt Sgt Hon Jr Sr".split()  # noqa: SIM905
_NO_TITLE = "".join(rf"(?<!\b(?i:{title})\.)" for title in _TITLES)
_NO_INITIAL = r"(?<!\b[A-HJ-Z]\.)"  # "I" is far more often a word
_CLOSERS = r"""(?:["'”’“‘«›)\]_]|\s?»)*"""
_POSSIBLE_END = rf"""
    {TERMINAL} (?:
        (?<=[{_CERTAIN}]) (?!(?<=\d．)\d) (?P<certain> [{_CERTAIN}]* [」』”’»）)]* (?:["']\s)? )
      | {_NO_TITLE} {_NO_INITIAL} {_CLOSERS} (?: (?:--+|[—–―]+) (?:{_CLOSERS}\s+)? | \s+ )
    )"""


class Lines(str):
    """A text that has one sentence on each line."""

    __slots__ = ()


def sentences(text: str) -> list[str]:
    """Split prose at blank lines and at the sentence terminals of any script, or `Lines` by line.

    After . ! or ? there must be a space or a dash, and then no lower-case letter, unless the
    whole text is in lower case. The full stop of a title ("Mr.") or an initial ends no sentence.
    """
    pieces = text.split("\n") if isinstance(text, Lines) else _prose_sentences(text)
    return list(filter(None, map(_single_spaced, pieces)))


def _single_spaced(text: str) -> str:
    if len(text) <= LONG:
        return " ".join(text.split())
    return " ".join(filter(None, (" ".join(part.split()) for part in cut_at_gaps(text))))


def cut_at_gaps(text: str) -> Iterator[str]:
    """Parts of about `LONG` characters. Unlike `chunks`, it never cuts a word, however long."""
    return (part[0] for part in re.finditer(rf"(?s).{{1,{LONG}}}\S*", text))


def _prose_sentences(text: str) -> Iterator[str]:
    has_capitals = not text.islower()
    for paragraph in re.split(r"\n[^\S\n]*\n", text):
        start = 0
        for match in _possible_end().finditer(paragraph):
            end = match.end()
            runs_on = has_capitals and starts_small(paragraph[end : end + 1])
            if match["certain"] is not None or not runs_on:
                yield paragraph[start:end]
                start = end
        yield paragraph[start:]


@cache
def _possible_end() -> re.Pattern[str]:
    return re.compile(_POSSIBLE_END, re.VERBOSE)


def starts_small(text: str) -> bool:
    """Whether the first letter is one that would be a capital if it opened a sentence."""
    return text[:1].islower() and text[:1].title() != text[:1]  # Georgian has no such capitals


def stretches(text: str, words: int) -> list[str]:
    """The text cut into runs of this many words, less what is left over at its end.

    A shorter text stays whole. In a script that has no spaces, each character counts as a word.
    """
    require_whole("words", words, 1)
    found = list(re.finditer(rf"[{UNSPACED}]|[^\s{UNSPACED}]+", text))
    ends = zip(found[::words], found[words - 1 :: words], strict=False)
    return [text[first.start() : last.end()] for first, last in ends] or [text]


class Chunk(NamedTuple):
    start: int
    text: str


def chunks(text: str, size: int = LONG) -> Iterator[Chunk]:
    """A long text in pieces of about `size`, cut at a blank line, or failing that at any gap."""
    start = 0
    while start < len(text):
        cuts = (text.find(gap, start + size, start + 2 * size) for gap in ("\n\n", "\n", " "))
        end = next((cut for cut in cuts if cut > 0), start + 2 * size)
        yield Chunk(start, Lines(text[start:end]) if isinstance(text, Lines) else text[start:end])
        start = end
