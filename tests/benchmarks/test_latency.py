from benchmarks.latency import measure


async def test_the_everyday_script_times_real_answers(pytestconfig, tmp_path):
    script = (pytestconfig.rootpath / "benchmarks/everyday.txt").read_text(encoding="utf-8")
    timings = {timing.line: timing for timing in await measure(script, 2, tmp_path)}
    for line in ("ann: /check what:Hear Noise", "ann: /attack target:Wolf 1"):
        timing = timings[line]
        assert (len(timing.ours), len(timing.bare), timing.private) == (2, 2, 0)
        assert min(timing.ours + timing.bare) > 0
