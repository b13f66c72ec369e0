"""Whatever happens in a call, the interpreter lives."""

import subprocess
import sys
import textwrap
from concurrent.futures import ThreadPoolExecutor

import gridpaths
import numpy as np
import pytest


def run(program):
    done = subprocess.run([sys.executable, "-c", textwrap.dedent(program)], capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


@pytest.mark.parametrize(
    "call",
    [
        "count(size=(10**9, 3000), moves='E,S,SW', mod=7)",
        "count(np.zeros((300, 300)), moves='E,S,SE')",
        "table(size=(60, 60), of='through')",
        "count(size=(3, 3), wall=((row, 1) for row in range(2)))",
    ],
)
def test_a_daemon_thread_may_be_in_a_call_at_exit(call):
    run(f"""
        import threading, time, numpy as np, gridpaths
        def work():
            while True:
                gridpaths.{call}
        for _ in range(2):
            threading.Thread(target=work, daemon=True).start()
        time.sleep(0.1)
    """)


def test_a_failed_allocation_is_an_exception():
    printed = run("""
        import resource, numpy as np, gridpaths
        slope = np.add.outer(np.arange(1200), np.arange(1200))
        for spare in (3, 12, 40):
            mapped = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
            resource.setrlimit(resource.RLIMIT_AS, (mapped + (spare << 20), resource.RLIM_INFINITY))
            for options in [
                {"size": (10**8, 10**8)},
                {"size": (1, 2), "moves": "0,0 E W", "goal": "all", "length": 10**9},
                {"grid": slope, "rule": "downhill", "moves": 8, "start": "all", "goal": "all", "engine": "flow"},
            ]:
                try:
                    gridpaths.count(**options, max_memory="1TB")
                except (MemoryError, gridpaths.LimitError):
                    print("refused")
            resource.setrlimit(resource.RLIMIT_AS, (resource.RLIM_INFINITY,) * 2)
        print(gridpaths.count(size=(3, 3)))
    """)
    assert printed == "refused\n" * 9 + "6\n"


def test_each_call_has_a_memory_limit_of_its_own():
    held = np.ones(100_000_000, np.uint8)
    small = {"size": (300, 300), "of": "through", "mod": 7}
    with ThreadPoolExecutor(2) as executor:
        large = executor.submit(gridpaths.table, size=(800, 800), of="from-start")
        while not large.done():
            assert gridpaths.table(**small, max_memory="30MB")[0, 0] == gridpaths.count(size=(300, 300), mod=7)
    with pytest.raises(gridpaths.LimitError, match="max_memory="):
        gridpaths.picture(size=(400, 400), sample=10_000, max_memory=held.nbytes // 4)
