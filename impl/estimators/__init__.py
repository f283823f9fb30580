"""The boosters as scikit-learn estimators."""
