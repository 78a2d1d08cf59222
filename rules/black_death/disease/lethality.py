"""Set-up's choice among the three disease rules."""

from typing import NamedTuple

from rules.black_death.disease.illness import DISEASE
from rules.core.engine import Table
from rules.core.gm.house_rules import SetHouseRule


class DiseaseRule(NamedTuple):
    name: str
    label: str
    how: str
    deaths: int  # in 100, from `python -m benchmarks.disease`


RULES = {
    "printed": DiseaseRule("As printed", "disease as printed", "the book's rule, now in force", 93),
    "endure": DiseaseRule(
        "Gentler", "gentler disease", "the Endure skill helps, even against the plague", 22
    ),
    "campaign": DiseaseRule(
        "For a campaign", "campaign disease", "illness is rarer, but the plague is as deadly", 23
    ),
}


def offer_the_rules(table: Table) -> None:
    printed, campaign = RULES["printed"], RULES["campaign"]
    table.note(
        f"The book's disease kills {printed.deaths} in 100 in a year of travel. "
        f"Campaign disease kills {campaign.deaths}."
    )
    table.button(f"GM: {campaign.label}", SetHouseRule(DISEASE.id, "campaign"))
    with table.in_detail():
        table.note("Of 100 new characters who tour cities for a year, and get help when ill:")
        for value, rule in RULES.items():
            table.note(f"{rule.name}, {rule.deaths} die: {rule.how}.")
            if rule is not campaign:
                table.button(f"GM: {rule.label}", SetHouseRule(DISEASE.id, value))
