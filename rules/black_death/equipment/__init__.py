"""Buying, carrying and using gear; potions and treasure."""
