"""The n-gram model: counts, a smoother, and the questions that one can ask of them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from lmir.errors import InputError, require_whole
from lmir.explanation import Explanation, Flags, Floats, Ints, Value, named
from lmir.lm.counts import NgramCounts, Rows, largest
from lmir.lm.evidence import Evidence, as_array, as_explanation
from lmir.lm.perplexity import Evaluation
from lmir.lm.smoothing import MLE, Smoothing
from lmir.lm.vocabulary import (
    END_ID,
    START_ID,
    SYMBOLS,
    UNKNOWN_ID,
    Boundaries,
    Encoded,
    Vocabulary,
    padding,
    token_list,
    token_lists,
)

# How textbooks and other toolkits write the three symbols.
SPELLINGS = dict(zip(("<s>", "</s>", "<unk>"), SYMBOLS, strict=True))


@dataclass(frozen=True)
class Factor:
    """One P(word | context) of a sentence."""

    word: str
    context: tuple[str, ...]
    probability: Explanation


@dataclass(frozen=True)
class Distribution:
    """What may follow `context`. Each array has an entry for each of `words`."""

    context: tuple[str, ...]
    words: Sequence[str]
    counts: Floats
    probabilities: Floats
    own: Floats  # the part of each probability that comes from its count in this very context

    def likeliest(self, limit: int) -> list[int]:
        return largest(self.probabilities, limit)

    @property
    def unseen_mass(self) -> float:
        """The probability of all the words that never followed this context."""
        return float(self.probabilities[self.counts == 0].sum())


class NgramModel:
    """Predicts each word from the `order` − 1 tokens before it.

    `sentences` are lists of tokens. Words outside `vocabulary` count as `lm.UNKNOWN`.
    `vocabulary_size` is the V of the formulas: by default the words, the unknown word, and the
    end symbol where there is one.
    """

    def __init__(
        self,
        sentences: Iterable[Iterable[str]],
        order: int = 2,
        smoothing: Smoothing | None = None,
        *,
        boundaries: Boundaries = "sentences",
        vocabulary: Vocabulary | None = None,
        vocabulary_size: int | None = None,
    ) -> None:
        counts = NgramCounts(sentences, order, boundaries=boundaries, vocabulary=vocabulary)
        self._configure(counts, order, smoothing, vocabulary_size)

    @classmethod
    def from_counts(
        cls,
        counts: NgramCounts,
        order: int,
        smoothing: Smoothing | None = None,
        *,
        vocabulary_size: int | None = None,
    ) -> Self:
        """Another model of the same corpus, without counting it again."""
        require_whole("order", order, 1, counts.order)
        model = cls.__new__(cls)
        model._configure(counts, order, smoothing, vocabulary_size)
        return model

    def _configure(
        self, counts: NgramCounts, order: int, smoothing: Smoothing | None, size: int | None
    ) -> None:
        if not isinstance(smoothing, Smoothing | None):
            raise InputError(f"smoothing takes a smoother such as lm.AddK(1), not {smoothing!r}.")
        self.counts, self.order, self.smoothing = counts, order, smoothing or MLE()
        self.vocabulary = counts.vocabulary
        self.boundaries: Boundaries = counts.boundaries
        self.tables = self.smoothing.tables(counts, order)
        self._unpredicted = [START_ID] if self.boundaries == "sentences" else [START_ID, END_ID]
        self._outcomes = len(self.vocabulary) - len(self._unpredicted)
        self.vocabulary_size = self._outcomes if size is None else size
        require_whole("vocabulary_size", self.vocabulary_size, 1)

    def prob(self, word: str, context: Sequence[str] = ()) -> float:
        """P(word | context). A context shorter than the model's uses a lower order."""
        return self.explain(word, context).value

    def explain(self, word: str, context: Sequence[str] = ()) -> Explanation:
        """`prob`, with its working. Here "<s>" and "</s>" may stand for `lm.START` and `lm.END`."""
        *before, word = (
            token if token in self.vocabulary else SPELLINGS.get(token, token)
            for token in [*token_list(context), word]
        )
        return self.factor(word, before).probability

    def factor(self, word: str, context: Sequence[str]) -> Factor:
        """P(word | context) with its working, where text is only ever text."""
        context = self._recent(context)
        ids = self.vocabulary.ids([*context, word])
        if ids[-1] in self._unpredicted:
            return Factor(word, context, Explanation(0.0, "never predicted"))
        located = self.counts.locate(Encoded(ids, np.arange(len(ids), dtype=np.int64)), len(ids))
        levels = [Rows(rows.contexts[-1:], rows.ngrams[-1:]) for rows in located]
        result = 1 / Explanation(self.vocabulary_size, "vocabulary size V")
        for seen in self._evidence(levels, ids[-1:], as_explanation):
            if self._answers(seen)[0]:
                given = " ".join(context[len(context) + 1 - seen.order :])
                label = f"P({word} | {given})" if given else f"P({word})"
                result = named(self._estimate(seen, result)[0], label, "step")
        return Factor(word, context, result)

    def factors(self, sentence: Sequence[str]) -> list[Factor]:
        """The probabilities whose product is the probability of `sentence`."""
        predicted = [*token_list(sentence), *padding(self.boundaries)[1]]
        return list(map(self.factor, predicted, self.contexts(sentence)))

    def contexts(self, sentence: Sequence[str]) -> list[tuple[str, ...]]:
        """The context of each predicted token of `sentence`."""
        before, after = padding(self.boundaries)
        tokens = (*before, *token_list(sentence), *after)
        return [tokens[max(0, at + 1 - self.order) : at] for at in range(len(before), len(tokens))]

    def evaluate(self, sentences: Iterable[Iterable[str]]) -> Evaluation:
        """Score every token of a text that the model was not trained on."""
        sentences = token_lists(sentences)
        if not sentences:
            raise InputError("The test text has no words, so there is nothing to score.")
        text = self.vocabulary.encode(sentences, self.boundaries)
        result = np.full(len(text.ids), 1 / self.vocabulary_size)
        for seen in self._evidence(self.counts.locate(text, self.order), text.ids, as_array):
            applies = self._answers(seen) & (text.depth >= seen.order - 1)
            result = np.where(applies, self._estimate(seen, result)[0], result)
        predicted = text.ids != START_ID
        unknown = text.ids[predicted] == UNKNOWN_ID
        return Evaluation(sentences, self.boundaries, result[predicted], unknown)

    def distribution(self, context: Sequence[str] = ()) -> Distribution:
        """The probability of every word after `context`.

        Where the model has nothing to say (maximum likelihood in a context never seen), this
        backs off to a shorter context. The result's `context` is the one that was used.
        """
        context = self._recent(context)
        ids = self.vocabulary.ids(context)
        words = np.arange(len(self.vocabulary), dtype=np.int64)
        rows = [self.counts.row(ids[len(ids) - n :]) for n in range(len(ids) + 1)]
        levels = [
            Rows(np.array([row], dtype=np.int64), table.continuations(row))
            for row, table in zip(rows, self.tables, strict=False)
        ]
        result = own = np.full(len(words), 1 / self.vocabulary_size)
        used = 1
        for seen in self._evidence(levels, words, as_array):
            if self._answers(seen)[0] and (shares := self._estimate(seen, result))[0].any():
                (result, own), used = shares, seen.order
        # START is never counted, so it shows what each further word of a larger V would get.
        result, own = result.copy(), own.copy()
        further = max(self.vocabulary_size - self._outcomes, -1)
        result[UNKNOWN_ID] += further * result[START_ID]
        result[self._unpredicted] = own[self._unpredicted] = 0
        counts = self.counts.tables[used - 1].counts[levels[used - 1].ngrams]
        return Distribution(
            context[len(ids) + 1 - used :], self.vocabulary.words, counts, result, own
        )

    def _recent(self, context: Sequence[str]) -> tuple[str, ...]:
        tokens = token_list(context)
        return tuple(tokens[max(0, len(tokens) + 1 - self.order) :])

    def _evidence(
        self, levels: Iterable[Rows], words: Ints, read: Callable[[Floats, str], Value]
    ) -> Iterator[Evidence[Value]]:
        for order, (rows, table) in enumerate(zip(levels, self.tables, strict=False), start=1):
            yield Evidence(order, table, rows, words, self.tables[0], self.vocabulary_size, read)

    def _answers(self, seen: Evidence[Value]) -> Flags:
        """Where this order gives the answer, instead of leaving it to the order below."""
        return (seen.table.totals[seen.rows.contexts] > 0) | (not self.smoothing.backs_off)

    def _estimate(self, seen: Evidence[Value], shorter: Value) -> tuple[Value, Value]:
        """The probability at this order, and the part of it that is the word's own."""
        own, borrowed = self.smoothing.shares(seen, shorter)
        if borrowed is None:
            return own, own
        return named(own, "own share", "own") + named(borrowed, "borrowed share", "borrowed"), own
