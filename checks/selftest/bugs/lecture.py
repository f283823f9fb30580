"""Bugs in AdaBoost, its learners and compression, and wrong constants in the notes' bounds."""

from checks.selftest.mutation import Bug


def _in(file, *claims):
    return lambda name, old, new: Bug(name=name, file=file, old=old, new=new, claims=claims)


adaboost = _in("impl/adaboost.py", "training-error", "retry")
weights = _in("impl/weights.py", "training-error")
stumps = _in("impl/stumps.py", "training-error")
vote = _in("impl/vote.py", "training-error")
rays = _in("impl/rays.py", "weak-to-strong")
compression = _in("impl/compression.py", "adaboost-compression", "threshold-erm")
strong = _in("impl/weak_to_strong.py", "sample-size", "weak-to-strong")
boosting_bounds = _in("theory/lecture/boosting.py", "training-error", "retry")
compression_bounds = _in(
    "theory/lecture/compression.py", "compression-theorem", "compression-corollary"
)

BUGS = [
    adaboost("no-reweighting", "wrong, alpha - log_z, -alpha - log_z)", "wrong, 0.0, 0.0)"),
    adaboost("doubled-step", "(log_right - log_error) / 2", "log_right - log_error"),
    adaboost("halved-fixed-step", "atanh(2 * settings.gamma)", "atanh(settings.gamma)"),
    adaboost("skipped-edge-test", "error <= 0.5 - settings.gamma + ROUNDING and ", ""),
    adaboost("one-attempt-short", "settings.attempts + 1)", "max(settings.attempts, 2))"),
    adaboost(
        "subsample-ignores-weights", "draw_rows(weights,", "draw_rows(initial_weights(sample),"
    ),
    weights(
        "clipped-weights",
        "    log_mass = log_mass - log_mass.max()\n",
        "    log_mass = np.maximum(log_mass - log_mass.max(), _LOWEST)\n",
    ),
    weights("draws-a-weightless-row", "row += reached <= target", "row += reached < target"),
    stumps("stump-parts-equal-points", " or value[cut] == value[cut + 1]", ""),
    stumps("overflowing-midpoint", "= low / 2 + high / 2", "= (low + high) / 2"),
    stumps("stump-prunes-a-winner", "max(lead + up, -lead - down)", "abs(lead + up + down)"),
    vote("vote-flips-on-the-threshold", "column[i] > threshold", "column[i] >= threshold"),
    rays("ray-misses-its-end", "np.nextafter(smallest, -np.inf)", "smallest"),
    compression("threshold-parts-equal-points", "values[..., :-1] < values[..., 1:]", "1"),
    compression(
        "decompressor-peeks",
        "    return Examples(run.sample.x[rows], run.sample.y[rows])\n",
        "    globals()['Vote'] = lambda *_: run.vote\n"
        "    return Examples(run.sample.x[rows], run.sample.y[rows])\n",
    ),
    compression("misaligned-chunks", "slice(start, start +", "slice(max(start - 1, 0), start +"),
    compression(
        "subsamples-lose-their-order", "[each.rows for each", "[np.sort(each.rows) for each"
    ),
    compression("adaptive-run-compressed", "if not run.settings.fixed_step:", "if False:"),
    strong("too-few-rounds", "(2 * gamma) / gamma", "(2 * gamma)"),
    strong("delta-not-halved", "math.log(2) - math.log(delta)", "-math.log(delta)"),
    strong("attempts-without-union-bound", "(2 * rounds * denominator", "(2 * denominator"),
    boosting_bounds("decay-twice-as-fast", "exp(-2 * gamma**2 * T)", "exp(-4 * gamma**2 * T)"),
    boosting_bounds("shrinkage-without-its-root", "sp.sqrt(1 - 4 * gamma**2)", "1 - 4 * gamma**2"),
    boosting_bounds("retry-bound-without-rounds", "log(2 * T / delta, 2)", "log(2 / delta, 2)"),
    compression_bounds("union-bound-without-its-factor", "(m - k) * tuples", "(m - k)"),
    compression_bounds("kept-examples-count-as-tests", "** (m - k) * tuples", "** m * tuples"),
    compression_bounds("corollary-with-k-for-k-plus-one", "return ((k + 1) *", "return (k *"),
]
