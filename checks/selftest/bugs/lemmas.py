"""Faults in interval ERM and in Lemma 4's conversion, and wrong constants in the lemmas."""

from checks.selftest.mutation import Bug


def planted(file, claims, bugs):
    return [Bug(name=n, file=file, old=old, new=new, claims=claims) for n, old, new in bugs]


GUESSER = [
    (
        "lemma-4-shared-coins",
        "guesser(draw(m), coins) for coins in rng.spawn(candidates)",
        "guesser(draw(m), np.random.default_rng(s)) for s in [rng.integers(2**63)] * candidates",
    ),
    (
        "lemma-4-shared-training-set",
        "guesser(draw(m), coins) for coins in",
        "guesser(z, coins) for z in [draw(m)] for coins in",
    ),
    ("lemma-4-keeps-the-worst", "np.argmin(errors)", "np.argmax(errors)"),
    ("lemma-4-logarithm-to-base-10", "math.log(20 / gamma)", "math.log10(20 / gamma)"),
]
INTERVALS = [
    ("interval-splits-ties", "if values[feature, i] != previous:", "if True:"),
    ("interval-ignores-weights", "Sample(x, y, weight)", "Sample(x, y)"),
    ("interval-open-on-the-right", "(values <= self.high)", "(values < self.high)"),
    (
        "interval-midpoint-overflows",
        "values[inner] / 2 + values[outer] / 2",
        "(values[inner] + values[outer]) / 2",
    ),
    (
        "interval-midpoint-hits-a-neighbour",
        "values[inner] if middle == values[outer] else middle",
        "middle",
    ),
    (
        "interval-misses-the-last-point",
        "after, first, stop = inside, start, len(y)",
        "pass",
    ),
    ("interval-takes-any-weights-for-equal", "min() == sample.weight.max()", "min() > 0"),
    ("union-one-interval-short", "for sign in [-1, 1] * n:", "for sign in [-1, 1] * (n - 1):"),
]
SPLITS = [
    ("eq-1-constant-too-large", "2 * g**2 * w * u", "sp.Rational(201, 100) * g**2 * w * u"),
    ("uncertainty-bound-a-third", "statement=err <= U / 2", "statement=err <= U / 3"),
    ("lemma-6-sharp-without-its-2", "(mu - opt) / (2 * mu)", "(mu - opt) / mu"),
]
MERGES = [
    ("lemma-8-constant-0.41", "Delta <= 2 * _SPREAD", "Delta <= sp.Rational(41, 100) * _SPREAD"),
    (
        "lemma-8-sharp-constant-not-attained",
        "_BEST_CONSTANT = sp.sqrt(2) - 1",
        "_BEST_CONSTANT = HALF",
    ),
    ("lemma-9-sharp-without-the-square", "VARPI**2 / (L - 1) ** 3", "VARPI / (L - 1) ** 3"),
]
LEARNERS = [
    ("claim-5-edge-alpha-over-n", "alpha / (2 * n) -", "alpha / n -"),
    ("lemma-4-test-set-halved", "_TEST_SIZE = 32 /", "_TEST_SIZE = 16 /"),
]

BUGS = [
    *planted("impl/guesser.py", ("lemma-4",), GUESSER),
    *planted("impl/intervals.py", ("claim-5", "claim-5-sharp"), INTERVALS),
    *planted("theory/agnostic/splits.py", ("eq-1", "uncertainty-bound", "lemma-6-sharp"), SPLITS),
    *planted("theory/agnostic/merges.py", ("lemma-8", "lemma-8-sharp", "lemma-9-sharp"), MERGES),
    *planted("theory/agnostic/learners.py", ("lemma-4", "claim-5"), LEARNERS),
]
