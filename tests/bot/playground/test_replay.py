import io
import sys

import pytest

from bot import playground
from bot.playground import replay

SCRIPT = """\
# A short evening
gm: /setup campaign name:Prague

ann: /char new name:Greta class:Landsknecht quick:true
ann: /check what:Hear Noise
"""


def test_a_seed_gives_one_conversation_however_the_script_was_saved(tmp_path, monkeypatch, capsys):
    clean = tmp_path / "evening.txt"
    clean.write_text(SCRIPT)
    assert replay(str(clean), 7) == 0
    conversation = capsys.readouterr().out
    assert "Hear Noise" in conversation.split("ann: /check what:Hear Noise\n")[1]

    from_notepad = SCRIPT.replace("\n", " \r\n").encode("utf-8-sig")
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(from_notepad)))
    assert replay("-", 7) == 0
    assert capsys.readouterr().out == conversation


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "Cannot read"),
        (b"# Nothing yet\n", "nothing to play"),
        (b"ann: /roll\n\nann rolls\n", "Line 3: Write a name"),
        ("ann: /roll".encode("utf-16"), "Save it as UTF-8"),
        (b"#" * 1_000_001, "1,000,000 bytes"),
    ],
    ids=["missing", "empty", "typo", "utf-16", "huge"],
)
def test_a_bad_script_is_refused_in_one_line_before_any_play(tmp_path, capsys, content, message):
    script = tmp_path / "script.txt"
    if content:
        script.write_bytes(content)
    assert replay(str(script), None) == 1
    out, error = capsys.readouterr()
    assert (out, error.count("\n")) == ("", 1)
    assert message in error


def test_the_playground_says_which_extra_it_needs(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "linkify_it", None)
    assert playground.serve(None, None) == 1
    assert ".[playground]" in capsys.readouterr().err
