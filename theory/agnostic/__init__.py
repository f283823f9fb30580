"""Agnostic boosting: the lemmas and theorems of Kalai, Mansour and Verbin (2008)."""

CLAIMS = ()
