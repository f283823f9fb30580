"""The hot loops of parity learning: draw uniform matchings, and add one point to them.

A bucket holds the sets whose sums agree on the current block. A level lists its sets bucket by
bucket. In a bucket, neighbours (0, 1), (2, 3), ... are matched, and an odd last set is left over.
"""

from __future__ import annotations

import numpy as np
from numpy import uint32, uint64

from impl.compiled import kernel
from impl.sample import Array

START, SIZE, SPARE = range(3)  # columns of a bucket; SPARE is its leftover
MATE, PARENT, LABEL = range(3)  # columns of a set; PARENT is its union with its mate
NOBODY, REMOVED = -1, -2
CLAIMED = -1  # the SIZE of a bucket that has only new sets; a row of SIZE 0 is free


@kernel
def _mix(z: uint64) -> uint64:
    """The output function of SplitMix64."""
    z = (z ^ (z >> uint64(30))) * uint64(0xBF58476D1CE4E5B9)
    z = (z ^ (z >> uint64(27))) * uint64(0x94D049BB133111EB)
    return z ^ (z >> uint64(31))


@kernel
def uniform_below(k: uint64, state: uint64) -> tuple[uint64, uint64]:
    """A uniform number below k < 2^32, by multiply and reject, and the generator's next state."""
    while True:
        state += uint64(0x9E3779B97F4A7C15)
        product = (_mix(state) >> uint64(32)) * k
        low = uint64(uint32(product))
        if low >= k or low >= uint64(2**32) % k:
            return product >> uint64(32), state


@kernel
def _probe(z: uint64, first: uint64, rows: uint64, keys: Array, buckets: Array) -> uint64:
    """The row of bucket z in a hash table, for blocks too wide to have a row for each value."""
    row = (_mix(z) >> uint64(32)) * rows >> uint64(32)
    while buckets[first + row, SIZE] != 0 and keys[first + row] != z:
        row = (row + uint64(1)) % rows
    keys[first + row] = z
    return first + row


@kernel
def sort_into_buckets(
    x: Array,
    source: Array,
    shift: uint64,
    mask: uint64,
    keys: Array,
    buckets: Array,
    sums: Array,
    origin: Array,
) -> None:
    """Figure 2, step 1: a counting sort of (x, source) into (sums, origin), by one block."""
    rows = uint64(len(buckets))
    for i in range(len(x)):
        z = x[i] >> shift & mask
        row = z if mask < rows else _probe(z, uint64(0), rows, keys, buckets)
        buckets[row, SIZE] += 1
    end = 0
    for i in range(len(buckets)):
        end += buckets[i, SIZE]
        buckets[i, START] = end
    for i in range(len(x)):
        z = x[i] >> shift & mask
        row = z if mask < rows else _probe(z, uint64(0), rows, keys, buckets)
        buckets[row, START] -= 1
        at = uint32(buckets[row, START])
        sums[at], origin[at] = x[i], source[i]


@kernel
def match_buckets(
    buckets: Array, sums: Array, origin: Array, state: uint64, unions: Array, pairs: Array
) -> int:
    """Figure 2, step 2: reorder each bucket into a uniform matching, and count the pairs.

    Pair i is the sets at `pairs[i]` and `pairs[i] + 1`, and `unions[i]` is its sum.
    """
    count = 0
    for row in range(len(buckets)):
        start = buckets[row, START]
        end = start + buckets[row, SIZE]
        if buckets[row, SIZE] % 2:  # 2a: ignore one at random
            r, state = uniform_below(uint64(end - start), state)
            end -= 1
            i, j = uint32(end), uint32(start) + r
            sums[i], sums[j], origin[i], origin[j] = sums[j], sums[i], origin[j], origin[i]
        for at in range(start, end, 2):  # 2a: give the first free set a mate among the others
            r, state = uniform_below(uint64(end - at - 1), state)
            i, j = uint32(at + 1), uint32(at + 1) + r
            sums[i], sums[j], origin[i], origin[j] = sums[j], sums[i], origin[j], origin[i]
            unions[uint32(count)], pairs[uint32(count)] = sums[uint32(at)] ^ sums[i], at  # 2b
            count += 1
    return count


@kernel
def halves(pairs: Array, origin: Array, out: Array) -> None:
    """Where both sets of each pair came from."""
    for i in range(len(pairs)):
        out[2 * i], out[2 * i + 1] = origin[uint32(pairs[i])], origin[uint32(pairs[i] + 1)]


@kernel
def replay(
    queries: Array, seed: uint64, levels: Array, mask: uint64, word: Array, table: Array, out: Array
) -> None:
    """Figure 3 for each query, by adding it to a finished run of Figure 2 and undoing that.

    Inserting or removing one set keeps a bucket's matching uniform, and breaks and makes at most
    one pair: two changes for the next level. The set with the query is always the last change.

    `table` has a row for each bucket and set, then room for 2^a new sets; `word` holds their keys
    and sums. `levels[t]` is the shift of block t, its first bucket row and its number of them.
    """
    a = len(levels)
    changes = np.empty(2 << a, np.int64)  # s inserts set s, and ~s removes it
    undo = np.empty((8 << a, 3), np.int64)

    for q in range(len(queries)):
        state = _mix(seed ^ queries[q])
        newest = len(table) - (1 << a)
        word[newest], table[newest, LABEL] = queries[q], 0
        changes[0], begin, end, oldest, written = newest, 0, 1, newest, 0
        partner = NOBODY
        for t in range(a):
            shift, first, rows = levels[t, 0], levels[t, 1], levels[t, 2]
            mine, last = newest, end - 1
            for c in range(begin, end):
                s = max(changes[c], ~changes[c])
                z = word[s] >> shift & mask
                if t == a - 1 and z != word[mine] >> shift & mask:
                    continue  # No later level can bring another bucket into play.
                row = np.int64(first + z if mask < rows else _probe(z, first, rows, word, table))
                partner, left, single = int(table[row, SPARE]), NOBODY, s
                if changes[c] < 0:  # The mate of a removed set is single again.
                    single = table[s, MATE]
                    written = _write(table, undo, written, s, MATE, REMOVED)
                    if single == NOBODY:
                        partner = NOBODY
                    else:
                        changes[end], end = ~table[s, PARENT], end + 1
                        left = single if partner == NOBODY else NOBODY
                elif partner == NOBODY:  # Pick a member of the even bucket, or the newcomer itself.
                    size = max(table[row, SIZE], 0)
                    while True:
                        r, state = uniform_below(uint64(size + s - oldest + 1), state)
                        left = int(np.int64(r))
                        left += table[row, START] if left < size else oldest - size
                        if left == s:
                            break
                        if word[left] >> shift & mask == z and table[left, MATE] != REMOVED:
                            changes[end], end = ~table[left, PARENT], end + 1
                            partner, left = left, table[left, MATE]
                            break
                if partner != NOBODY:
                    newest += 1
                    word[newest] = word[single] ^ word[partner]
                    table[newest, LABEL] = table[single, LABEL] ^ table[partner, LABEL]
                    changes[end], end = newest, end + 1
                if c == last:
                    break  # Nothing reads this level again.
                written = _write(table, undo, written, row, SPARE, left)
                if table[row, SIZE] == 0:
                    written = _write(table, undo, written, row, SIZE, CLAIMED)
                if left != NOBODY:
                    written = _write(table, undo, written, left, MATE, NOBODY)
                if partner != NOBODY:
                    for one, other in ((single, partner), (partner, single)):
                        written = _write(table, undo, written, one, MATE, other)
                        written = _write(table, undo, written, one, PARENT, newest)
            if partner == NOBODY:
                break
            begin, oldest = last + 1, mine + 1
        out[q] = 0 if partner == NOBODY else table[newest, LABEL]
        for i in range(written - 1, -1, -1):
            table[undo[i, 0], undo[i, 1]] = undo[i, 2]


@kernel
def _write(table: Array, undo: Array, written: int, row: int, column: int, entry: int) -> int:
    undo[written, 0], undo[written, 1], undo[written, 2] = row, column, table[row, column]
    table[row, column] = entry
    return written + 1
