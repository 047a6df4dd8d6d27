"""From raw text to sentences and tokens."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterator
from dataclasses import KW_ONLY, dataclass
from functools import cache, lru_cache
from typing import NamedTuple

from lmir.errors import InputError, require_choice
from lmir.resources import ROOT

# Python's \w leaves out combining marks, so each pattern has a slot for those that a text uses.
_TOKENIZERS: dict[str, Callable[[str], str]] = {
    "words": lambda marks: rf"(?:[^\W_]|[{marks}])+" if marks else r"[^\W_]+",
    "wordpunct": lambda marks: rf"[\w{marks}]+|[^\w\s{marks}]+",
    "whitespace": lambda marks: r"\S+",
    "characters": lambda marks: r"\S|(?<=\S)\s+(?=\S)",
}


class Span(NamedTuple):
    """A term, and where its token stands in the `normalized` text."""

    term: str
    start: int
    end: int


@dataclass(frozen=True)
class Analyzer:
    """Turns a text into terms: fold case, cut into tokens, drop stop words, stem.

    `tokens` is one of:

    - "words": runs of letters, digits and combining marks, in any script;
    - "wordpunct": words, and runs of punctuation as tokens of their own;
    - "whitespace": whatever stands between spaces;
    - "characters": single characters, with one space for each gap between words.

    A regular expression in `pattern` takes the place of `tokens`. `stop` is True for the English
    list, or your own words. `stem` applies Porter's stemmer.
    """

    tokens: str = "words"
    _: KW_ONLY
    lowercase: bool = True
    stop: bool | Collection[str] = False
    stem: bool = False
    pattern: str | None = None

    def __post_init__(self) -> None:
        require_choice("tokens", self.tokens, _TOKENIZERS)
        if isinstance(self.stop, str):
            raise InputError("stop takes True or a list of words, not a single string.")
        if not isinstance(self.stop, bool):
            words = frozenset(_lowercase(normalized(word)) for word in self.stop)
            object.__setattr__(self, "stop", words)  # hashable, so analyzers can key a cache
        try:
            re.compile(self.pattern or "")
        except re.error as error:
            raise InputError(f"{self.pattern!r} is not a regular expression: {error}.") from None

    def __call__(self, text: str) -> list[str]:
        text = self._folded(text)
        if self.tokens == "whitespace" and not self.pattern:
            tokens = text.split()  # the same as its pattern gives, in a fifth of the time
        elif (regex := self._regex(text)).groups or self.tokens == "characters":
            tokens = [span.term for span in self._token_spans(regex, text)]
        else:
            tokens = list(filter(None, regex.findall(text)))
        if stop_words := self._stop_words:
            tokens = [token for token in tokens if token.lower() not in stop_words]
        return list(map(_stem, tokens)) if self.stem else tokens

    def spans(self, text: str) -> Iterator[Span]:
        """The same terms as a call gives, each with its place in `normalized(text)`."""
        text, stop_words = self._folded(text), self._stop_words
        for span in self._token_spans(self._regex(text), text):
            if span.term.lower() not in stop_words:
                yield span._replace(term=_stem(span.term)) if self.stem else span

    def __str__(self) -> str:
        return ", ".join(
            [
                f"tokens matching {self.pattern}" if self.pattern else f"{self.tokens} tokens",
                "lower case" if self.lowercase else "case kept",
                *(["stop list"] if self.stop else []),
                *(["Porter stems"] if self.stem else []),
            ]
        )

    @property
    def _stop_words(self) -> Collection[str]:
        return english_stop_words() if self.stop is True else self.stop or ()

    def _folded(self, text: str) -> str:
        return _lowercase(normalized(text)) if self.lowercase else normalized(text)

    def _regex(self, text: str) -> re.Pattern[str]:
        return _compiled(self.pattern or _TOKENIZERS[self.tokens](_combining_marks(text)))

    def _token_spans(self, regex: re.Pattern[str], text: str) -> Iterator[Span]:
        for match in regex.finditer(text):
            if token := match[0]:
                yield Span(" " if token.isspace() and not self.pattern else token, *match.span())


def normalized(text: str) -> str:
    """One spelling for each accented letter, and no byte-order marks or soft hyphens."""
    return unicodedata.normalize("NFC", text.replace("\ufeff", "").replace("\xad", ""))


@cache
def english_stop_words() -> frozenset[str]:
    return frozenset((ROOT / "data/stopwords/english").read_text("utf-8").split())


_compiled = lru_cache(maxsize=64)(re.compile)


def _lowercase(text: str) -> str:
    # İ is the one letter whose lower case is longer, which would shift every later span.
    return text.replace("İ", "i").lower()


def _combining_marks(text: str) -> str:
    if text.isascii():
        return ""
    return "".join(sorted(c for c in set(text) if unicodedata.category(c).startswith("M")))


@cache
def _porter() -> Callable[..., str]:
    from nltk.stem.porter import PorterStemmer  # slow to import, and often not needed

    stem: Callable[..., str] = PorterStemmer().stem
    return stem


@lru_cache(maxsize=1 << 17)
def _stem(token: str) -> str:
    return _porter()(token, to_lowercase=False)


_TITLES = "Mr Mrs Ms Messrs Mme Mlle Dr Prof Rev St Capt Col Gen Lt Sgt Hon Jr Sr".split()  # noqa: SIM905
_NO_TITLE_BEFORE = "".join(rf"(?<!\b(?i:{title}))" for title in _TITLES)
_NO_INITIAL_BEFORE = r"(?<!\b[A-HJ-Z])"  # "I" is far more often a word
_POSSIBLE_END = (
    rf"(?:[!?…]|{_NO_TITLE_BEFORE}{_NO_INITIAL_BEFORE}\.)[\"'”’)\]_]*\s+|[。！？]+[」』”]*"
)


def sentences(text: str) -> list[str]:
    """Split prose at blank lines, and at . ! or ? unless a lower-case letter follows.

    The full stop of a title ("Mr.") or an initial ends no sentence.
    """
    found = []
    for paragraph in re.split(r"\n[^\S\n]*\n", text):
        start = 0
        for end in (match.end() for match in _compiled(_POSSIBLE_END).finditer(paragraph)):
            if not paragraph[end : end + 1].islower():
                found.append(paragraph[start:end])
                start = end
        found.append(paragraph[start:])
    return [" ".join(words) for sentence in found if (words := sentence.split())]


class Chunk(NamedTuple):
    start: int
    text: str


def chunks(text: str, size: int = 2**20) -> Iterator[Chunk]:
    """A long text in pieces of about `size`, cut at a blank line, or failing that at any gap."""
    start = 0
    while start < len(text):
        cuts = (text.find(gap, start + size, start + 2 * size) for gap in ("\n\n", "\n", " "))
        end = next((cut for cut in cuts if cut > 0), start + 2 * size)
        yield Chunk(start, text[start:end])
        start = end
