"""Fights: attacks, tricks, Luck and their aftermath."""
