"""`totentanz replay`: a script in, the conversation out."""

import asyncio
import io
import sys
from contextlib import nullcontext

from bot.playground.screen import Reply
from bot.playground.script import ScriptError, numbered_lines, on_line, parse_line
from bot.playground.stage import BotFault, Stage

MAX_SCRIPT_BYTES = 1_000_000


class SpokenStage(Stage):
    """A stage that prints the conversation as it goes."""

    def heard(self, reply: Reply) -> None:
        print(reply, end="\n\n", flush=True)


def read_script(file: str) -> str:
    """Read a script and check the form of every line, so that a typo shows before any play."""
    try:
        with nullcontext(sys.stdin.buffer) if file == "-" else open(file, "rb") as stream:
            data = stream.read(MAX_SCRIPT_BYTES + 1)
        if len(data) > MAX_SCRIPT_BYTES:
            raise ScriptError(f"A script may hold {MAX_SCRIPT_BYTES:,} bytes. Shorten this one.")
        script = data.decode("utf-8-sig")
    except OSError as error:
        raise ScriptError(f"Cannot read {file}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise ScriptError("The script is not UTF-8 text. Save it as UTF-8.") from None
    lines = list(numbered_lines(script))
    if not lines:
        raise ScriptError("The script has nothing to play. Try the line `ann: /roll dice:3d6`.")
    for number, text in lines:
        with on_line(number):
            parse_line(text)
    return script


def print_replay(file: str, seed: int | None) -> int:
    async def play(script: str) -> None:
        async with SpokenStage(seed) as stage:
            await stage.play(script)

    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # Cards hold arrows and moons.
    try:
        asyncio.run(play(read_script(file)))
    except (ScriptError, BotFault) as error:
        print(error, file=sys.stderr)
        return 1
    except (BrokenPipeError, KeyboardInterrupt):
        return 1
    return 0
