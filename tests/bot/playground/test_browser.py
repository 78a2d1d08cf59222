import asyncio
import re
import signal
import sys
from asyncio.subprocess import PIPE

import pytest
from playwright.async_api import expect

from docs.screenshot import CHROMIUM, phone

SERVE = "from bot.playground import serve; raise SystemExit(serve(None, 'black-death'))"
PATIENCE = 60


async def as_if_outrun(route):
    """A press sent just before the page learns of the clock's last redrawing."""
    await route.continue_(post_data=route.request.post_data_json | {"published_revision": 0})


async def settled(page):
    """The page may draw an answer before its request ends, and ignores input until then."""
    await page.wait_for_function(
        "(_, p = window.simcordPreview) => p.ready && !(p.awaitingRevision > p.publishedRevision)"
    )


@pytest.mark.skipif(not CHROMIUM, reason="Chromium is not on PATH")
async def test_a_player_makes_a_check_in_a_real_browser(pytestconfig):
    playground = await asyncio.create_subprocess_exec(
        sys.executable, "-c", SERVE, cwd=pytestconfig.rootpath, stdout=PIPE, stderr=PIPE
    )
    try:
        greeting = await asyncio.wait_for(playground.stdout.readline(), PATIENCE)
        url = re.search(r"http://127\.0\.0\.1:\S+", greeting.decode())
        assert url, await playground.stderr.read()
        expect.set_options(timeout=PATIENCE * 1000)
        async with phone(url[0]) as page:
            messages = page.locator("#channel-message-list")
            await page.locator("#viewer-picker").select_option(label="ann")
            await settled(page)
            await expect(messages).to_contain_text("Greta")
            await page.locator("#channel-composer-input").fill("/check what:Hear Noise")
            await page.keyboard.press("Enter")
            await expect(messages).to_contain_text("ann used /check")
            await expect(messages.locator("> *").last).to_contain_text("Hear Noise")
            await expect(messages.locator("> *").last).to_be_in_viewport()
            await settled(page)
            await messages.get_by_role("button", name="Play with no GM").click()
            await expect(messages).not_to_contain_text("Matthias")
            await expect(messages.locator("> *").last).to_be_in_viewport()
            await page.route("**/api/action", as_if_outrun)
            for label, outcome in (("Cleric", ", cleric"), ("Love", "Quest: ")):
                await settled(page)
                await messages.get_by_role("button", name=label).click()
                record = messages.locator("> *", has_text=outcome).last
                await expect(record.locator(".embed-title")).to_be_in_viewport()
            await settled(page)
            await page.locator("#channel-composer-input").fill("/help")
            await page.keyboard.press("Escape")
            await page.keyboard.press("Enter")
            await expect(messages).to_contain_text("ann used /help")
    finally:
        if playground.returncode is None:
            playground.send_signal(signal.SIGTERM)
        _, errors = await asyncio.wait_for(playground.communicate(), PATIENCE)
    assert (playground.returncode, errors) == (0, b"")
