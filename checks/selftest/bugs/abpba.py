"""Mistakes that an implementer of ABPBA might make, and wrong constants in its bounds."""

from functools import partial

from checks.selftest.mutation import Bug

EXACT = ("lemma-7", "lemma-7-sharp", "theorem-10", "theorem-10-sharp", "interval-unions")
booster = partial(Bug, file="impl/abpba.py", claims=EXACT)
sampled = partial(Bug, file="impl/sampled_abpba.py", claims=("theorem-3",))
bound = partial(Bug, file="theory/agnostic/booster.py")

ASK = "learner(leaf.sample.balanced())"
BEST = "next(leaf for leaf in leaves if leaf.gain * TIE >= most)"
SAFE = "cost <= merge_threshold * best.gain * TIE"
SPLITTABLE = "([leaf for leaf in leaves if leaf.candidate] or leaves)"

BUGS = [
    booster(name="no-balancing", old=ASK, new="learner(leaf.sample)"),
    booster(
        name="balancing-before-conditioning",
        old=ASK,
        new="learner(leaf.sample.reweighted(leaf.sample.weight / "
        "np.sum([each.sample.totals for each in leaves], axis=0)[leaf.sample.y]))",
    ),
    booster(name="never-merging", old=SAFE, new="False"),
    booster(name="always-merging", old=SAFE, new="True"),
    booster(name="merge-threshold-0.1", old="MERGE_THRESHOLD = 0.5", new="MERGE_THRESHOLD = 0.1"),
    booster(name="merge-threshold-0.9", old="MERGE_THRESHOLD = 0.5", new="MERGE_THRESHOLD = 0.9"),
    booster(
        name="unsorted-merge",
        file="impl/uncertainty.py",
        old="_cheapest_neighbours(masses, by_p)",
        new="_cheapest_neighbours(masses, np.sort(by_p))",
    ),
    booster(
        name="non-adjacent-merge",
        file="impl/uncertainty.py",
        old="_cheapest_neighbours(masses, by_p)",
        new="_cheapest_neighbours(masses, np.append(by_p[::2], by_p[1::2]))",
    ),
    booster(
        name="heaviest-leaf-split",
        old=BEST,
        new=f"max({SPLITTABLE}, key=lambda leaf: leaf.negative + leaf.positive)",
    ),
    booster(
        name="random-leaf-split",
        old=BEST,
        new=f"np.random.default_rng(leaves[-1].name).choice({SPLITTABLE})",
    ),
    booster(name="third-new-leaf-not-asked", old="leaves[-3:]", new="leaves[-2:]"),
    booster(name="certifying-too-early", old="< 4 * self.gamma**2", new="< 4 * self.gamma"),
    booster(
        name="label-threshold-0.6",
        file="impl/leaf.py",
        old="self.positive > self.negative * TIE",
        new="self.positive > self.negative * 1.5",
    ),
    booster(
        name="merge-redirects-one-leaf",
        file="impl/run.py",
        old="node[name] = node[union[0]]",
        new="node[name] = node[union[0]] if name == step.merged[0] else len(steps)",
    ),
    booster(
        name="open-interval-in-prediction",
        file="impl/interval_program.py",
        old="np.nextafter([float(test.high) for test in tests], np.inf)",
        new="[float(test.high) for test in tests]",
    ),
    sampled(
        name="choosing-on-training-sample",
        old="HeldOut(_checked(draw, budget.held_out), run.root_label)",
        new="HeldOut([_checked(draw, budget.held_out), leaves[0].sample][1], run.root_label)",
    ),
    sampled(
        name="failed-leaf-never-retried", old="leaves[i].tries)[:1]", new="leaves[i].tries)[:0]"
    ),
    sampled(
        name="examples-sorted-by-label",
        file="impl/balanced_draws.py",
        old="rng.permutation(len(y))",
        new="np.argsort(y)",
    ),
    sampled(
        name="counts-ignored-in-draws",
        file="impl/balanced_draws.py",
        old='counts.cumsum().searchsorted(chosen, side="right")',
        new="chosen % len(rows)",
    ),
    bound(
        name="lemma-7-constant-4.2",
        old="return 4 * gamma**2",
        new="return 21 * gamma**2 / 5",
        claims=EXACT[:2],
    ),
    bound(
        name="lemma-7-sharp-room-doubled",
        old="tau + alpha * (1 - U)",
        new="tau + 2 * alpha * (1 - U)",
        claims=("lemma-7-sharp",),
    ),
    bound(
        name="leaf-limit-halved",
        old="sp.sqrt(2 * epsilon))",
        new="sp.sqrt(8 * epsilon))",
        claims=("theorem-10-sharp",),
    ),
    bound(
        name="growth-rate-doubled",
        old="GROWTH = 2 * gamma**2",
        new="GROWTH = 4 * gamma**2",
        claims=("theorem-10-sharp",),
    ),
    bound(
        name="printed-rate-gamma-cubed",
        old="1 / (gamma**4 * epsilon)",
        new="1 / (gamma**3 * epsilon)",
        claims=("theorem-10", "theorem-10-sharp"),
    ),
]
