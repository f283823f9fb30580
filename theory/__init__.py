"""What is claimed, in sympy. Nothing here runs an algorithm."""

from theory.calculator import bound, solve
from theory.claim import Claim, Proposition
from theory.lookup import builtin_claims

__all__ = ["Claim", "Proposition", "bound", "builtin_claims", "solve"]
