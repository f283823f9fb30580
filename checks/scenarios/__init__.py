"""Distributions, strategies and adversaries that the checks run on."""
