"""The books' tables, one folder a game."""
