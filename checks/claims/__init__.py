"""The checks of the built-in claims. Every module here is loaded."""
