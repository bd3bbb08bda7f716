"""The time and the peak memory of `symbounds simulate`, and the same at ten times the trials.

    python tests/benchmarks/simulation_memory.py [TARGET]...

Memory is the largest sum, sampled twenty times a second, over the command and its workers.
"""

import json
import resource
import subprocess
import sys
import tempfile
import time
from contextlib import suppress

import psutil


def measure(scale):
    command = [sys.executable, "-m", "symbounds", "simulate", "--json", "--scale", str(scale)]
    start, cpu, peak = time.monotonic(), children_cpu(), 0
    with tempfile.TemporaryFile() as output:
        process = psutil.Popen([*command, *sys.argv[1:]], stdout=output)
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(member.memory_info().rss for member in family))
            time.sleep(0.05)
        if process.returncode:
            raise subprocess.CalledProcessError(process.returncode, command)
        output.seek(0)
        count = len(json.load(output)["experiments"])
    print(
        f"scale {scale}: {count} experiments, {time.monotonic() - start:.1f} s, "
        f"{children_cpu() - cpu:.1f} s of CPU, {peak / 2**20:.0f} MiB"
    )
    return peak


def children_cpu():
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


if __name__ == "__main__":
    usual = measure(1)
    print(f"ten times the trials take {measure(10) / usual:.2f} times the memory")
