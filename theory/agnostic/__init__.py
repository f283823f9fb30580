"""Agnostic boosting: the lemmas and theorems of Kalai, Mansour and Verbin (2008)."""

from theory.agnostic.booster import (
    INTERVAL_UNIONS,
    LEMMA_7,
    LEMMA_7_SHARP,
    THEOREM_3,
    THEOREM_10,
    THEOREM_10_SHARP,
)
from theory.agnostic.learners import CLAIM_5, CLAIM_5_SHARP, LEMMA_4
from theory.agnostic.merges import LEMMA_8, LEMMA_8_SHARP, LEMMA_9, LEMMA_9_SHARP
from theory.agnostic.splits import EQ_1, EQ_1_SHARP, LEMMA_6, LEMMA_6_SHARP, UNCERTAINTY_BOUND

CLAIMS = (
    *(EQ_1, EQ_1_SHARP, UNCERTAINTY_BOUND, LEMMA_4, CLAIM_5, CLAIM_5_SHARP, INTERVAL_UNIONS),
    *(LEMMA_6, LEMMA_6_SHARP, LEMMA_7, LEMMA_7_SHARP, LEMMA_8, LEMMA_8_SHARP),
    *(LEMMA_9, LEMMA_9_SHARP, THEOREM_10, THEOREM_10_SHARP, THEOREM_3),
)
