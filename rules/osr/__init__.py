"""The six-level OSR game. See docs/osr.md."""
