"""Agnostic parity learning: Section 5 and Appendices B and C of Kalai, Mansour and Verbin."""

from theory.parity.advantage import INEQ_2, LEMMA_13, PAIRING_CONVEXITY
from theory.parity.grouping import LEMMA_12, LEMMA_12_SHARP
from theory.parity.helper import LEMMA_11, LEMMA_11_SHARP
from theory.parity.learner import THEOREM_2

CLAIMS = [
    LEMMA_12,
    LEMMA_12_SHARP,
    LEMMA_13,
    PAIRING_CONVEXITY,
    INEQ_2,
    LEMMA_11,
    LEMMA_11_SHARP,
    THEOREM_2,
]
