"""Play with no GM, as Black Death's hooks and chapters."""

from rules.black_death.disease import illness
from rules.black_death.model import harm, shared_bills
from rules.black_death.model.ap_and_dp import show_ap
from rules.black_death.solo import company, effects, remedies, roads, towns
from rules.black_death.solo.entries import PlagueEpisode, PlaguePlot
from rules.core.engine import Chapter
from rules.core.engine.solo import Solo
from rules.core.solo import play

SOLO = Solo(
    episodes=PlagueEpisode,
    plots=PlaguePlot,
    pitch="War, plague and devils, on the roads of 17th-century Europe.",
    prologue=(
        "Prague, March 1620. The war is two years old, the plague is older, and Hell is coming up "
        "through the cracks. You have a year, at best."
    ),
    primer="Sins are easy, and the new moon marks sinners.",
    begin=roads.begin,
    callings=company.CALLINGS,
    recruit=company.recruit,
    causes=company.CAUSES,
    swear=company.swear,
    kill=harm.die,
    epitaph=company.epitaph,
    hand_over=company.hand_over,
    ailments=illness.names_of,
    earned=lambda who: who.half_ap,
    show_earned=lambda half_ap: f"{show_ap(half_ap)} AP",
    earns_in_secret=True,  # or a gain would show a secret allegiance
    funds=shared_bills.funds,
    pay=effects.pay,
    is_damned=company.is_damned,
    conditions=effects.CONDITIONS,
    outcomes=effects.OUTCOMES,
    attempt=effects.attempt,
    number=effects.number,
    empower=effects.empower,
    minions=3,
    interludes=["allegiance"],
    quests=5,
    town=roads.town,
    status=roads.status,
    regions=roads.regions,
    journey=roads.journey,
    march=roads.march,
    favour=250,
    come_to_town=towns.come_to_town,
    errands=towns.errands,
    growth=company.growth,
    remedies=remedies.remedies,
    ruling=company.ruling,
    tidy=company.tidy,
)
CHAPTERS = (Chapter(entries=[PlagueEpisode, PlaguePlot]), play.CHAPTER)
