"""What is claimed, in sympy. Nothing here runs an algorithm."""

from theory.claim import Claim, Proposition
from theory.lookup import builtin_claims

__all__ = ["Claim", "Proposition", "builtin_claims"]
