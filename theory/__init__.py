"""What is claimed, in sympy. Nothing here runs an algorithm."""

from theory.claim import Claim, Proposition

__all__ = ["Claim", "Proposition"]
