"""A picture of how an author's samples lie around the author's model."""

from collections.abc import Sequence

import numpy as np
from numpy.linalg import eigh

from lmir.explanation import Floats
from lmir.lm.classification.ball import Sample
from lmir.lm.distribution import largest

_MAPPED_WORDS = 100


def sample_map(samples: Sequence[Sample], centre: Floats) -> Floats:
    """A point in the plane for each sample, exactly as far from the origin as it is from `centre`.

    So a ball about the centre is a true circle on the map. A point's direction comes from the two
    principal components of the commonest words, and is only a rough guide.
    """
    column = np.full(len(centre), _MAPPED_WORDS)
    common = largest(centre, _MAPPED_WORDS)
    column[common] = np.arange(len(common))
    offsets = np.array(
        [np.bincount(column[s.words], s.probabilities, _MAPPED_WORDS + 1)[:-1] for s in samples]
    )
    offsets = offsets[:, : len(common)] - centre[common]
    directions = offsets / np.maximum(np.linalg.norm(offsets, axis=1, keepdims=True), 1e-300)
    axes = eigh(directions.T @ directions)[1][:, [-1, -min(2, len(common))]]
    axes *= np.sign(axes[np.abs(axes).argmax(axis=0), [0, 1]])  # the same way round everywhere
    angles = np.arctan2(directions @ axes[:, 1], directions @ axes[:, 0])
    distances = np.array([sample.distance(centre) for sample in samples])
    return np.column_stack([distances * np.cos(angles), distances * np.sin(angles)])
