from msgspec import Struct

from rules.core.engine import stored


def test_ids_are_listed_by_their_numbers_with_new_ones_in_their_places():
    keys = ("note:10", "seat:3", "note:9.10", "note:9.2", "note:9")
    by_age = ["note:9", "note:9.2", "note:9.10", "note:10"]
    added = ["note:11", "seat:4", "note:2"]
    assert stored.keys_by_age(keys, added, "note:") == ["note:2", *by_age, "note:11"]
    assert stored.keys_by_age(keys, [], "note:") == by_age  # another action's are forgotten


def test_skimmed_documents_are_forgotten_once_they_fill_their_room(monkeypatch):
    class Titled(Struct):
        title: str

    monkeypatch.setattr(stored, "REMEMBERED", 100)
    known = stored.skimmed(Titled)
    for number in range(50):
        assert known[b'{"title":"%d","text":"Long"}' % number].title == str(number)
    assert 0 < len(known) <= 4
