"""The algorithms. They know nothing of claims, pytest or plots."""

from impl.sample import Sample

__all__ = ["Sample"]
