from rules.black_death.clothes import RANKS, charisma, wear

__all__ = ["RANKS", "charisma", "wear"]
