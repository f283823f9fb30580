"""Bugs in Grouping, the Parity Helper, Q_Z and the learner, and wrong constants in their claims."""

from functools import partial

from checks.selftest.mutation import Bug

matching = partial(Bug, file="impl/matching.py", claims=("lemma-12",))
grouping = partial(Bug, file="impl/grouping.py", claims=("lemma-12",))
replay = partial(Bug, file="impl/matching.py", claims=("lemma-11",))
helper = partial(Bug, file="impl/parity_helper.py", claims=("lemma-11", "lemma-11-sharp"))
learner = partial(Bug, file="impl/parity.py", claims=("theorem-2",))

MATE = "i, j = uint32(at + 1), uint32(at + 1) + r"

BUGS = [
    matching(name="matching-in-input-order", old=MATE, new="i, j = uint32(at + 1), uint32(at + 1)"),
    matching(
        name="large-buckets-not-shuffled",
        old=MATE,
        new="i, j = uint32(at + 1), uint32(at + 1) + (r & uint64(255))",
    ),
    matching(
        name="always-dropping-the-last-element",
        old="i, j = uint32(end), uint32(start) + r",
        new="i, j = uint32(end), uint32(end)",
    ),
    matching(
        name="reusing-an-element",
        old="sums[i], sums[j], origin[i], origin[j] = sums[j], sums[i], origin[j], origin[i]\n"
        "            unions",
        new="sums[i], origin[i] = sums[j], origin[j]\n            unions",
    ),
    grouping(name="wrong-block", old="len(x), (a - t) * b", new="len(x), max(a - t - 1, 0) * b"),
    grouping(name="sums-cut-to-32-bits", old="shift + b <= 32", new="shift + b <= 48"),
    grouping(
        name="same-matching-in-every-call",
        old="rng.integers(2**64, size=a",
        new="np.random.default_rng(0).integers(2**64, size=a",
    ),
    helper(
        name="leaked-test-label",
        old="    sets = group(",
        new="    if query in x:\n        return int(y[x == query][0])\n    sets = group(",
    ),
    helper(
        name="unmatched-query-answered-with-1",
        old="    return int(y[members",
        new="    return int(not members.size or y[members",
    ),
    helper(
        name="helper-takes-a-majority",
        old="y[members[members != len(x)]].sum() % 2",
        new="2 * y[members[members != len(x)]].sum() >= 2**a",
    ),
    replay(
        name="circuit-ignores-removals",
        old="changes[end], end = ~table[left, PARENT], end + 1",
        new="pass",
    ),
    replay(
        name="circuit-ignores-removals-at-later-levels",
        old="changes[end], end = ~table[s, PARENT], end + 1",
        new="pass",
    ),
    replay(
        name="circuit-never-displaces-a-pair",
        old="if left == s:",
        new="left = s\n                        if left == s:",
    ),
    replay(
        name="circuit-remembers-its-queries",
        old="range(written - 1, -1, -1)",
        new="range(written - 1, 0, -1)",
    ),
    learner(
        name="parity-learner-trains-on-held-out",
        old="    del sample",
        new="    training = sample",
    ),
    learner(
        name="parity-learner-ignores-balancing",
        old="(distribution.weight / distribution.weight.max())",
        new="np.ones(len(distribution))",
    ),
    learner(
        name="parity-learner-does-not-boost",
        old="learner, iterations=iterations)",
        new="learner, iterations=1)",
    ),
    Bug(
        name="transform-forgets-an-odd-bit",
        file="impl/walsh.py",
        old="range(len(out) - width)",
        new="range(0)",
        claims=("theorem-2",),
    ),
    Bug(
        name="lemma-12-sharp-half-the-unmatched",
        file="theory/parity/grouping.py",
        old="(2**a - 1) * 2**b",
        new="(2**a - 1) * 2**b / 2",
        claims=("lemma-12-sharp",),
    ),
    Bug(
        name="main-term-with-half-the-labels",
        file="theory/parity/symbols.py",
        old="(1 - 2 * opt) ** (2**a)",
        new="(1 - 2 * opt) ** (2 ** (a - 1))",
        claims=("lemma-11-sharp",),
    ),
    Bug(
        name="lemma-11-sharp-without-unmatched-queries",
        file="theory/parity/helper.py",
        old="_SHARP_LOSS = (a + 1) *",
        new="_SHARP_LOSS = a *",
        claims=("lemma-11-sharp",),
    ),
    Bug(
        name="ineq-2-loss-only-doubles",
        file="theory/parity/advantage.py",
        old="_GROWTH = 3",
        new="_GROWTH = 2",
        claims=("ineq-2",),
    ),
    Bug(
        name="theorem-2-edge-doubled",
        file="theory/parity/learner.py",
        old="_ADVANTAGE / 4",
        new="_ADVANTAGE / 2",
        claims=("theorem-2",),
    ),
]
