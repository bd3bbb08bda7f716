"""Tightens every shipped result, and holds the outcome to what docs/tightening.md says of it.

python tests/benchmarks/tighten_sources.py            fails if the table or a certificate is stale,
                                                      a goal is missed or an experiment is violated
python tests/benchmarks/tighten_sources.py --write    renews the certificates and the table
python tests/benchmarks/tighten_sources.py --time     times the slowest commands
"""

import argparse
import re
import resource
import subprocess
import sys
import time
from pathlib import Path

import symbounds
from symbounds.calculus.checks import certificates
from symbounds.calculus.checks.checking import Checker
from symbounds.calculus.declarations import sources
from symbounds.calculus.editions import REVISED
from symbounds.calculus.tightening.tighten import tighten_all
from symbounds.display.tightening import table
from symbounds.prover import Outcome

PAGE = Path(__file__).parents[2] / "docs" / "tightening.md"
TABLE = re.compile(r"(?<=<!-- table -->\n).*(?=<!-- end of table -->)", re.DOTALL)
GOALS = {"lee1996:sec-3.2.3": 1210, "lee1996:cor-3.5": 4100, "lee1996:thm-5.2": 22400}
SIMULATED = (*GOALS, "lee1996:cor-3.10.1", "lee1996:cor-3.10.3", "lee1996:thm-3.7")
SECONDS = 60


def write_certificates(checker):
    """Those that the sources' own folders lack. Returns the files."""
    written, plain = set(), {}
    for (source, module), claims in checker.claims.items():
        store = plain.setdefault(source, certificates.Store(source.certificates))
        new = [c for c in claims if not (store.offer(c) or store.gave_up(c))]
        outcomes = [checker.outcomes.get(claim, Outcome("unknown", claim)) for claim in new]
        name = certificates.file_of(source.certificates, module).name
        certificates.write(path := source.certificates / REVISED / name, outcomes)
        written.add(path)
    return written


def faults(found, checker):
    if TABLE.search(PAGE.read_text(encoding="utf-8"))[0] != table(found.values()):
        yield "the table is stale: run this with --write"
    if checker.searched:
        yield f"{len(checker.searched)} claims have no certificate: run this with --write"
    for id, each in found.items():
        if each.exit_status or each.no_worse != "proved":
            yield f"{id} does not pass its check"
    for id, goal in GOALS.items():
        if found[id].tightened > goal:
            yield f"{id} has the constant {found[id].tightened}, above {goal}"
    for id in SIMULATED:
        simulation = symbounds.simulate(*found[id].changed, scale=0.1)
        print(id, "experiments:", simulation.counts)
        if simulation.exit_status:
            yield f"an experiment violates a bound of the tightened {id}"


def time_commands():
    slowest = 0
    for id in (*GOALS, "lee1996:cor-3.10.3", "lee1996:cor-5.4"):
        start, before = time.monotonic(), resource.getrusage(resource.RUSAGE_CHILDREN)
        command = [sys.executable, "-m", "symbounds", "tighten", id, "--json"]
        subprocess.run(command, check=True, capture_output=True)
        seconds, after = time.monotonic() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
        print(f"{id}: {seconds:.0f} s, with {after.ru_utime - before.ru_utime:.0f} s of CPU")
        slowest = max(slowest, seconds)
    return slowest > SECONDS


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--write", action="store_true")
    parser.add_argument("--time", action="store_true")
    options = parser.parse_args()
    if options.time:
        return time_commands()
    shipped, checker, found = sources.installed_ids(), Checker(timeout=30), {}
    for each in tighten_all(shipped, checker):
        found[each.result.id] = each
        print(repr(each)[:150], flush=True)
    if options.write:
        folders = (sources.installed(id).certificates / REVISED for id in shipped)
        stale = {path for folder in folders for path in folder.glob("*.json")}
        for path in stale - write_certificates(checker):
            certificates.remove_if_store(path)
        page = TABLE.sub(lambda _: table(found.values()), PAGE.read_text(encoding="utf-8"))
        PAGE.write_text(page, encoding="utf-8")
        checker.searched.clear()
    problems = list(faults(found, checker))
    print("\n".join(problems) or "All is as the page says.")
    return bool(problems)


if __name__ == "__main__":
    sys.exit(main())
