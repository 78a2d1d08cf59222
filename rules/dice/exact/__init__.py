"""Exact distributions. Importing this loads icepool, so `rules.dice.odds` does it on first use."""
