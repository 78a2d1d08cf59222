import pytest


class Shapes:
    """Makes up legal-looking expressions from a `random.Random`, covering all the notation."""

    def __init__(self, rng, counts=(1, 1, 2, 3, 4), sides=(2, 3, 4, 6, 8, 10, 20, "F", 66)):
        self.rng, self.counts, self.sides = rng, counts, sides

    def modifier(self, names):
        pick = self.rng.choice
        return pick(names.split()).format(n=pick((1, 1, 2, 3)), s=pick(("", "", "<", ">", ">=")))

    def dice(self):
        pick = self.rng.choice
        names = (
            "kh{n} kl{n} km{n} dh{n} dl{n} k>{n} p{s}{n} rr{n} ro{s}{n} rol{n} ra{s}{n} rah1 "
            "e{n} ! !! mi{n} ma{n}"
        )
        modifiers = [self.modifier(names) for _ in range(pick((0, 0, 1, 1, 1, 2, 2, 3)))]
        scoring = pick(("", "", "", "", "", " t3", " t3 f1", " tl2"))
        return f"{pick(self.counts)}d{pick(self.sides)}{' '.join(modifiers)}{scoring}"

    def expression(self, depth=2):
        pick = self.rng.choice
        if not depth or self.rng.random() < 0.35:
            return pick((self.dice, self.dice, self.dice, lambda: pick(("1", "2", "7", "1.5"))))()
        one, other = self.expression(depth - 1), self.expression(depth - 1)
        return pick(
            (
                f"{one} {pick(('+', '+', '-', '*', '/', '//', '%'))} {other}",
                f"{one} {pick(('+', '-'))} {other}",
                f"({one} {pick(('<', '<=', '>', '>=', '==', '!='))} {other})",
                f"{pick(('floor', 'ceil', 'round', 'abs', '-'))}({one})",
                f"{pick(('min', 'max'))}({one}, {other})",
                f"({one}, {other}, 2){self.modifier('kh{n} kl{n} dl1 km1 k>{n} t{n}')}",
                f"({one}) [tag]",
            )
        )

    def command(self, depth=2):
        pick = self.rng.choice
        return pick(("{}", "{}", "{}", "2#{}", "{} >= 4", "{} # label")).format(
            self.expression(depth)
        )


@pytest.fixture
def shapes():
    return Shapes
