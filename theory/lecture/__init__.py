"""The claims of the lecture notes "Equivalence between weak and strong learning"."""

from theory.lecture.boosting import RETRY, TRAINING_ERROR
from theory.lecture.compression import (
    ADABOOST_COMPRESSION,
    COMPRESSION_COROLLARY,
    COMPRESSION_THEOREM,
    THRESHOLD_ERM,
)
from theory.lecture.equivalence import SAMPLE_SIZE, WEAK_TO_STRONG

CLAIMS = (
    TRAINING_ERROR,
    THRESHOLD_ERM,
    COMPRESSION_THEOREM,
    COMPRESSION_COROLLARY,
    ADABOOST_COMPRESSION,
    SAMPLE_SIZE,
    RETRY,
    WEAK_TO_STRONG,
)
