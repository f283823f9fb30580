"""Automatic mutants that change no promised behaviour, by how `old line -> new line` ends."""

EQUIVALENT = {
    "@kernel -> (removed)": "The same code runs uncompiled.",
    "-> @dataclass(frozen=False)": "It only lets a caller overwrite a field; none does.",
    "-> @dataclass(frozen=False, kw_only=True)": "The same.",
    "-> _LOWEST = +600.0": "Masses are kept as logarithms from the start: slower, as exact.",
    "-> count = (m | 1) // width + 1": "At most an empty last chunk, which holds no cut.",
    "-> return max(m // _CHUNKS // 1, 64)": "Any chunk width gives the same stump.",
    "total = 0 -> total = 1": "One unit of 2^-60, where edges within 2^16 units are tied.",
    "surplus >= 0, prepend=False, append=False))": "The line before removes every zero.",
    "(k + 2 + math.sqrt(k)) / masses[leaf][y] for (leaf, y), k in missing.items())": (
        "Only the size of a batch of draws; more are drawn if it falls short."
    ),
    "reshape(~1, 1))": "NumPy infers any negative length.",
    "sample.x.dtype is np.float64": "Turns off a shortcut that gives the same interval.",
    "z < word[mine] >> shift & mask:": "Also updates last-level buckets that nothing reads.",
}
