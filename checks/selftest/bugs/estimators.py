from checks.selftest.mutation import Bug

BUGS = [
    Bug(
        name="estimator-ignores-weights",
        file="impl/estimators/base.py",
        old="labels == classes[1], sample_weight)",
        new="labels == classes[1])",
        claims=("training-error",),
    ),
    Bug(
        name="classes-in-order-of-appearance",
        file="impl/estimators/base.py",
        old="return np.sort(pair)",
        new="return pair",
        claims=("training-error",),
    ),
    Bug(
        name="folds-train-on-their-test-part",
        file="impl/estimators/folds.py",
        old="_part(distinct, 1 - share)",
        new="distinct",
        claims=("theorem-3",),
    ),
    Bug(
        name="cross-validated-size-unused",
        file="impl/estimators/branching_program.py",
        old="run.program_at(min(self.n_iter_, len(run.steps)))",
        new="run.program",
        claims=("theorem-3",),
    ),
]
