"""Slow, literal second copies of the logic. They share no code with `impl`."""
