"""Real data as distributions. Both sets are from the UCI repository, as scikit-learn ships them."""

from functools import cache

from impl import Sample

REAL_DATA = ("breast-cancer", "wine")


@cache
def real_data(name: str) -> Sample:
    """Class 1 against the rest: benign tumours, and the second of three cultivars."""
    from sklearn import datasets

    load = {"breast-cancer": datasets.load_breast_cancer, "wine": datasets.load_wine}[name]
    x, y = load(return_X_y=True)
    return Sample(x, y == 1)
