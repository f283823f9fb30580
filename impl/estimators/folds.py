"""Cross-validation folds of a weighted sample."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from impl.sample import Sample


def folds(sample: Sample, count: int, rng: np.random.Generator) -> Iterator[tuple[Sample, Sample]]:
    fold = np.empty(len(sample), np.intp)
    fold[np.lexsort((rng.random(len(sample)), sample.y))] = np.arange(len(sample)) % count
    for each in range(min(count, len(sample))):
        yield sample.split(fold == each)
