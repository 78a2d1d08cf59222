"""The last word on a soul, by the least DP that earn it, the worst first."""

from rules.black_death.model.mutations import DAMNED, HERETIC, SINNER

OF_THE_DEAD = {
    DAMNED: (
        "Hell has the receipt.",
        "Was collected promptly.",
        "Nothing grows on the grave.",
        "Was known by name at the gate.",
    ),
    HERETIC: (
        "Buried outside the wall.",
        "No bell was rung.",
        "Lies at a crossroads, to be safe.",
        "The priest was busy that day.",
    ),
    SINNER: (
        "No worse than the times.",
        "Will be a while in Purgatory.",
        "Could use a Mass or two.",
        "Meant to repent in the spring.",
    ),
    1: (
        "Had a little left to confess.",
        "Left a small account unpaid.",
        "Will be let in, after a talking-to.",
        "Was good, on the whole.",
    ),
    0: (
        "Owed Hell nothing.",
        "Went straight up.",
        "The Devil did not trouble to attend.",
        "Candles are lit there still.",
    ),
}
OF_THE_LIVING = {
    DAMNED: (
        "Is expected below.",
        "Has a place kept by the fire.",
        "Means to live a very long time, and had better.",
        "Dogs leave the room.",
    ),
    HERETIC: (
        "No priest will share the road.",
        "Is preached against by name.",
        "Takes the long way round a church.",
        "Moves house when the friars come.",
    ),
    SINNER: (
        "Sleeps badly, but sleeps.",
        "Means to repent in the spring.",
        "Sits at the back on Sundays.",
        "Gives to beggars, and counts it.",
    ),
    1: (
        "Has a little left to confess.",
        "Blushes at one memory.",
        "Owes a candle or two.",
        "Is good, on the whole.",
    ),
    0: (
        "Owes Hell nothing.",
        "Bores the confessor.",
        "Sleeps like a child.",
        "Came through clean, and is not believed.",
    ),
}
