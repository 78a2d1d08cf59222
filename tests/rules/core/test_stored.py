import pickle
import random

import msgspec
import pytest

from rules.core.engine import stored
from rules.core.engine.stored import Stored

NOTE = "library.note:"


class Titled(msgspec.Struct):
    title: str


def note(title):
    return msgspec.json.encode({"title": str(title), "text": "Long"})


def test_ids_are_listed_by_their_numbers_with_new_ones_in_their_places():
    first = Stored(dict.fromkeys(["note:10", "seat:3", "note:9.10", "note:9.2", "note:9"], b"{}"))
    by_age = ["note:9", "note:9.2", "note:9.10", "note:10"]
    assert first.listing("note:").keys == by_age
    later = first.after(dict.fromkeys(["note:11", "seat:4", "note:2"], b"{}"))
    assert later.listing("note:").keys == ["note:2", *by_age, "note:11"]
    assert first.listing("note:").keys == by_age


@pytest.mark.parametrize("most_followed", [2, 50])
def test_a_listing_that_follows_changes_is_the_same_as_a_fresh_one(monkeypatch, most_followed):
    monkeypatch.setattr(stored, "MOST_FOLLOWED", most_followed)
    rng, documents = random.Random(1), Stored({})
    keys = [f"{start}{number}" for start in (NOTE, "seat:") for number in range(12)]
    for turn in range(200):
        changes = {key: rng.choice([None, note(turn)]) for key in rng.sample(keys, turn % 5)}
        documents = documents.after(changes)
        for start in (NOTE, "seat:"):
            assert documents.listing(start, Titled) == Stored(documents).listing(start, Titled)


def test_only_what_has_changed_is_skimmed_again():
    own, library = Stored({"seat:1": b"{}"}), Stored({f"{NOTE}{n}": note(n) for n in range(2)})
    assert not own.listing(NOTE, Titled).keys
    kept, _ = own.with_library(library).listing(NOTE, Titled).records
    later = own.with_library(library.after({f"{NOTE}1": note("New")}))
    same, new = later.listing(NOTE, Titled).records
    assert same is kept and new.title == "New"


def test_a_worker_is_sent_the_documents_without_their_listings():
    documents = Stored({f"{NOTE}1": note(1)})
    sent = pickle.dumps(documents)
    listing = documents.listing(NOTE, Titled)
    assert pickle.dumps(documents) == sent
    assert pickle.loads(sent).listing(NOTE, Titled) == listing
