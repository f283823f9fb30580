"""Planted bugs, one module for each topic."""
