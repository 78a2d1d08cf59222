import asyncio

import pytest

from bot.store.cache import Cache


async def test_the_least_recently_used_go_first():
    loads = []

    async def load(key):
        loads.append(key)
        return "x" * key

    cache = Cache(load, budget=6, weigh=len)
    for key in (1, 2, 3, 1, 4, 1, 4, 2, 7, 7):
        assert await cache.get(key) == "x" * key
    assert loads == [1, 2, 3, 4, 2, 7, 7]


async def test_one_oversized_value_does_not_empty_the_cache():
    cache = Cache(None, budget=6, weigh=len)
    cache.put(1, "small")
    cache.put(2, "far too large")
    assert await cache.get(1) == "small"


@pytest.mark.parametrize("write", [lambda c: c.put(1, "new"), lambda c: c.drop(1)])
async def test_a_slow_read_never_hides_a_write(write):
    stored = "old"
    finish = asyncio.Event()

    async def load(key):
        value = stored
        await finish.wait()
        return value

    cache = Cache(load, budget=10)
    slow = asyncio.create_task(cache.get(1))
    await asyncio.sleep(0)
    stored = "new"
    write(cache)
    finish.set()
    await slow
    assert await cache.get(1) == "new"
