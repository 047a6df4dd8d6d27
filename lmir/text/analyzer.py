"""From raw text to tokens."""

import re
import sys
import unicodedata
from collections.abc import Callable, Collection, Iterator
from dataclasses import KW_ONLY, dataclass
from functools import cache, lru_cache
from itertools import filterfalse

from lmir.errors import InputError, require_choice
from lmir.resources import ROOT
from lmir.text.splitting import LONG, cut_at_gaps
from lmir.text.tokenizer import Span

# Wherever a text has the mark, its token is the unknown word of the language models.
UNKNOWN_MARK, UNKNOWN = "⟨unk⟩", "<unknown word>"

TOKENS = ("words", "wordpunct", "whitespace", "characters")

# For ASCII, translating by this table and splitting is faster than the pattern for words.
_GAPS_AS_SPACES = "".join(c if c.isalnum() else " " for c in map(chr, range(128)))


@dataclass(frozen=True)
class Analyzer:
    """Turns a text into terms: fold case, cut into tokens, drop stop words, stem.

    `tokens` is one of:

    - "words": runs of letters, digits and combining marks, in any script;
    - "wordpunct": words, and runs of punctuation as tokens of their own;
    - "whitespace": whatever stands between spaces;
    - "characters": single characters, with one space for each gap between words.

    A regular expression in `pattern` takes the place of `tokens`. `stop` is True for the English
    list, or your own words. `stem` applies NLTK's extended variant of Porter's stemmer. `compounds`
    keeps a word whole across an inner apostrophe, hyphen or full stop.
    """

    tokens: str = "words"
    _: KW_ONLY
    lowercase: bool = True
    stop: bool | Collection[str] = False
    stem: bool = False
    compounds: bool = False
    pattern: str | None = None

    def __post_init__(self) -> None:
        require_choice("tokens", self.tokens, TOKENS)
        if isinstance(self.stop, str):
            raise InputError("stop takes True or a list of words, not a single string.")
        if not isinstance(self.stop, bool):
            words = frozenset(lowercased(normalized(word)) for word in self.stop)
            object.__setattr__(self, "stop", words)  # hashable, so analyzers can key a cache
        try:
            re.compile(self.pattern or "")
        except re.error as error:
            raise InputError(f"{self.pattern!r} is not a regular expression: {error}.") from None

    def __call__(self, text: str) -> list[str]:
        if len(text) <= 2 * LONG or self.pattern or self.tokens == "characters":
            return self._terms(text)
        # Interned, so that a word is stored once however often it occurs.
        return [sys.intern(term) for part in cut_at_gaps(text) for term in self._terms(part)]

    def _terms(self, text: str) -> list[str]:
        text = self._folded(text)
        marked = UNKNOWN_MARK in text
        if self.tokens == "whitespace" and not (self.pattern or marked):
            tokens = text.split()  # the same as its pattern gives, in a fifth of the time
        elif self.tokens == "characters" and not (self.pattern or marked):
            tokens = list(" ".join(text.split()))
        elif self.tokens == "words" and text.isascii() and not (self.pattern or self.compounds):
            tokens = text.translate(_GAPS_AS_SPACES).split()
        elif (regex := self._regex(text)).groups or marked:
            tokens = [span.term for span in self._token_spans(regex, text)]
        else:
            tokens = list(filter(None, regex.findall(text)))
        if (stop_words := self._stop_words) and self.lowercase:
            tokens = list(filterfalse(stop_words.__contains__, tokens))
        elif stop_words:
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
                *(["compounds kept whole"] if self.compounds else []),
                *(["stop list"] if self.stop else []),
                *(["Porter stems"] if self.stem else []),
            ]
        )

    @property
    def _stop_words(self) -> Collection[str]:
        return english_stop_words() if self.stop is True else self.stop or ()

    def _folded(self, text: str) -> str:
        return lowercased(normalized(text)) if self.lowercase else normalized(text)

    def _regex(self, text: str) -> re.Pattern[str]:
        if self.pattern:
            return _compiled(self.pattern)
        pattern = _pattern(self.tokens, combining_marks(text), compounds=self.compounds)
        return _compiled(f"{UNKNOWN_MARK}|{pattern}" if UNKNOWN_MARK in text else pattern)

    def _token_spans(self, regex: re.Pattern[str], text: str) -> Iterator[Span]:
        for match in regex.finditer(text):
            if (token := match[0]) == UNKNOWN_MARK:
                yield Span(UNKNOWN, *match.span())
            elif token:
                yield Span(" " if token.isspace() and not self.pattern else token, *match.span())


def normalized(text: str) -> str:
    """One spelling for each accented letter, and no byte-order marks or soft hyphens."""
    return unicodedata.normalize("NFC", text.replace("\ufeff", "").replace("\xad", ""))


@cache
def english_stop_words() -> frozenset[str]:
    """NLTK's list of 179 common words."""
    return frozenset((ROOT / "data/stopwords/english").read_text("utf-8").split())


_compiled = lru_cache(maxsize=64)(re.compile)


@lru_cache(maxsize=64)
def _pattern(tokens: str, marks: str, *, compounds: bool) -> str:
    """Python's \\w leaves out combining marks, so `marks` gives those that the text uses."""
    if tokens == "whitespace":
        return r"\S+"
    if tokens == "characters":
        return r"\S|(?<=\S)\s+(?=\S)"
    if tokens == "words":
        word, others = (rf"(?:[^\W_]|[{marks}])+" if marks else r"[^\W_]+"), ""
    else:
        word, others = rf"[\w{marks}]+", rf"|[^\w\s{marks}]+"
    return word + rf"(?:['’.-]{word})*" * compounds + others


def lowercased(text: str) -> str:
    # İ is the one letter whose lower case is longer, which would shift every later span.
    return text.replace("İ", "i").lower()


def combining_marks(text: str) -> str:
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
