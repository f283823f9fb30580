"""Automatic mutants that change no promised behaviour: (file, mutated line) -> why."""

EQUIVALENT = {}
