"""Where claims meet algorithms."""
