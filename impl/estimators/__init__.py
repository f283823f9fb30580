"""The boosters as scikit-learn estimators."""

from impl.estimators.branching_program import BranchingProgramClassifier
from impl.estimators.sampling_adaboost import SamplingAdaBoostClassifier

__all__ = ["BranchingProgramClassifier", "SamplingAdaBoostClassifier"]
