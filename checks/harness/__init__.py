"""The machinery that turns a check into a verdict."""
