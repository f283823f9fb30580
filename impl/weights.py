"""AdaBoost's distribution D_t over the rows of a sample: measure it, tilt it, draw from it."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from impl.compiled import kernel
from impl.sample import Array, Sample

_LOWEST = -600.0  # e^-600 and e^600 are well inside the range of doubles
_ONE = 0x3FF << 52  # the bits of the double 1.0
_BLOCK = 64


class Weights(NamedTuple):
    """Masses that sum to 1 and are never clipped.

    They are multiplied for as long as none can underflow. From then on their logarithms are kept
    instead, so that a row of mass e^-5000 still comes back when hypotheses get it wrong.
    """

    mass: Array
    floor: float  # no positive mass is below e^floor
    log_mass: Array | None = None


def initial_weights(sample: Sample) -> Weights:
    weight = sample.weight
    lightest = weight.min() or weight[weight > 0].min()
    floor = math.log(lightest) - math.log(weight.max()) - math.log(len(weight))
    return Weights(sample.mass, floor) if floor > _LOWEST else _from_logs(_log(weight))


def measure(weights: Weights, wrong: Array) -> tuple[float, float]:
    """The mass of the wrong rows, and its logarithm, which is -inf only if they truly have none."""
    error = _masked_sum(weights.mass, wrong)
    if weights.log_mass is not None and error < math.exp(_LOWEST):
        return error, float(np.logaddexp.reduce(weights.log_mass[wrong]))
    return error, math.log(error) if error else -math.inf


def tilt(weights: Weights, wrong: Array, log_up: float, log_down: float) -> Weights:
    """Multiply the wrong rows by e^log_up and the others by e^log_down; the sum must stay 1."""
    mass, floor, log_mass = weights
    floor += log_down
    if floor > _LOWEST:
        return Weights(_scaled(mass, wrong, math.exp(log_up), math.exp(log_down)), floor)
    if log_mass is None:
        log_mass = _log(mass)
    return _from_logs(log_mass + np.where(wrong, log_up, log_down))


def draw_rows(weights: Weights, count: int, rng: np.random.Generator) -> Array:
    """Independent draws, in the order drawn."""
    return _inverse_cdf(weights.mass, rng.random(count))


def _log(mass: Array) -> Array:
    with np.errstate(divide="ignore"):
        return np.log(mass)


def _from_logs(log_mass: Array) -> Weights:
    log_mass = log_mass - log_mass.max()
    mass = np.exp(log_mass)
    total = mass.sum()
    return Weights(mass / total, -math.inf, log_mass - math.log(total))


@kernel
def _masked_sum(mass: Array, mask: Array) -> float:
    # One partial sum a lane: vectorised, and in the same order on every processor.
    lanes = np.zeros(_BLOCK)
    for start in range(0, len(mass), _BLOCK):
        block, chosen = mass[start : start + _BLOCK], mask[start : start + _BLOCK]
        for i in range(len(block)):
            lanes[i] += block[i] * chosen[i]
    total = 0.0
    for lane in lanes:
        total += lane
    return total


@kernel
def _scaled(mass: Array, wrong: Array, up: float, down: float) -> Array:
    scaled = np.empty(len(mass))
    for i in range(len(mass)):
        scaled[i] = mass[i] * (up if wrong[i] else down)
    return scaled


@kernel
def _units(mass: float) -> int:
    """The mass in whole units of 2^-52, whose sums are exact. Unlike `int`, this is vectorised."""
    return np.float64(1 + mass).view(np.int64) - _ONE  # type: ignore[return-value]


@kernel
def _inverse_cdf(mass: Array, uniforms: Array) -> Array:
    # A running sum over blocks only: one over rows would cost more than the rest of the round.
    blocks = (len(mass) + _BLOCK - 1) // _BLOCK
    before = np.empty(blocks, np.int64)
    total = 0
    for index in range(blocks):
        before[index] = total
        block = mass[index * _BLOCK : (index + 1) * _BLOCK]
        for i in range(len(block)):
            total += _units(block[i])

    rows = np.empty(len(uniforms), np.int64)
    for draw in range(len(uniforms)):
        target = int(uniforms[draw] * total)
        index, width = 0, blocks
        while width > 1:  # the last block that starts at or before the target
            half = width // 2
            index += half * (before[index + half] <= target)
            width -= half
        reached, row = before[index], index * _BLOCK
        block = mass[row : row + _BLOCK]
        for i in range(len(block)):
            reached += _units(block[i])
            row += reached <= target
        rows[draw] = row
    return rows
