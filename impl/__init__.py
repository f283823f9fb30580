"""The algorithms. They know nothing of claims, pytest or plots."""

from impl.grouping import group
from impl.intervals import best_interval
from impl.sample import Sample

__all__ = ["Sample", "best_interval", "group"]
