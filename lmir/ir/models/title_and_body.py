"""A title says more, word for word, than a body."""

from dataclasses import dataclass

import numpy as np

from lmir.errors import require_range
from lmir.explanation import Value, share
from lmir.ir.index.match import Match
from lmir.ir.models.jelinek_mercer import JelinekMercer
from lmir.ir.models.likelihood import leftover_with_stored_credits


@dataclass(frozen=True)
class TitleAndBody(JelinekMercer, shortcut=leftover_with_stored_credits):
    """Jelinek-Mercer on the mix w P(t | title) + (1 − w) P(t | body), where w is `title_weight`.

    A document that lacks one of the two gives all the weight to the other.
    """

    title_weight: float = 0.3

    def __post_init__(self) -> None:
        super().__post_init__()
        require_range("title_weight", self.title_weight, 0, 1)

    def own_share(self, match: Match[Value]) -> Value:
        postings, title_lengths = match.postings, match.postings.title_lengths
        has_title, has_body = title_lengths > 0, title_lengths < postings.lengths
        weights = np.where(has_title & has_body, self.title_weight, has_title)
        w: Value = match.of_document(weights, "title weight")
        in_title: Value = match.of_posting(postings.title_counts, "count in the title")
        title_length: Value = match.of_document(title_lengths, "length of the title")
        body = share(match.count - in_title, match.length - title_length)
        kept: Value = match.constant(1 - self.collection_weight, "1 − λ")
        return kept * (w * share(in_title, title_length) + (1 - w) * body)
