"""A user's file, from the command line, and on every kind of executor."""

import json
import re
import socket
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from click.testing import CliRunner

import symbounds
from symbounds.cli import main
from symbounds.montecarlo import executors

MANUAL = Path(__file__).parents[2] / "docs" / "simulation.md"
EXAMPLE = re.search(r"```python\n(# coins.py.*?)```", MANUAL.read_text(), re.DOTALL)[1]
FATAL = """

@experiment(tail)
def fatal(lab):
    def deviation(rng, trials, m):
        heads = rng.binomial(m, 0.5, trials)
        try:
            os.remove({fuse!r})
        except FileNotFoundError:
            return abs(heads / m - 0.5)
        os.kill(os.getpid(), signal.SIGKILL)

    lab.quantile(deviation, 0.9, trials=4000, batch=50, solve="t", m=[100, 10**12])
"""


@pytest.fixture
def file(tmp_path):
    """Its last experiment kills the first process to find the file `fuse`."""
    path = tmp_path / "coins.py"
    path.write_text("import os, signal\n" + EXAMPLE + FATAL.format(fuse=str(tmp_path / "fuse")))
    return path


def command(*arguments):
    return CliRunner().invoke(main, ["simulate", *map(str, arguments)])


def numbers(file, **where):
    return symbounds.simulate(file, seed=7, **where).to_json()


def test_the_manuals_example_says_what_the_manual_shows(tmp_path):
    (tmp_path / "coins.py").write_text(EXAMPLE)
    found = command(tmp_path / "coins.py", "--jobs", 1)
    assert found.exit_code == 1
    assert " ".join(found.stdout.split()) in " ".join(MANUAL.read_text().split())


@pytest.mark.parametrize(
    ("suffix", "ids"),
    [(":fatal", ["fatal"]), (":thm-1", ["fair-coin", "fatal"]), (":Theorem 2", ["tosses-needed"])],
)
def test_a_result_or_an_experiment_of_a_file_is_a_target(file, suffix, ids):
    listed = json.loads(command(f"{file}{suffix}", "--list", "--json").stdout)["experiments"]
    assert [each["id"] for each in listed] == [f"coins:{id}" for id in ids]


def test_an_experiment_gives_the_same_numbers_alone(file):
    assert (
        numbers(f"{file}:fatal", jobs=1)["experiments"] == numbers(file, jobs=1)["experiments"][2:]
    )


def test_json_is_all_that_is_printed_and_plots_are_drawn(file, tmp_path):
    file.write_text(EXAMPLE.replace("    lab.chance", "    print('noise')\n    lab.chance"))
    found = command(f"{file}:thm-1", "--jobs", 1, "--json", "--plot", tmp_path / "new")
    (data,) = json.loads(found.stdout)["experiments"]
    assert (found.exit_code, data["verdict"], data["results"]) == (0, "consistent", ["coins:thm-1"])
    assert (tmp_path / "new" / "coins.fair-coin.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize("name", ["plot.gif", "coins.py/plot.png"])
def test_a_bad_place_for_a_plot_is_refused_before_the_run(file, name):
    found = command(file, "--plot", file.parent / name)
    assert (found.exit_code, found.stdout) == (2, "")


def test_workers_and_threads_give_the_numbers_of_one_core(file):
    with ThreadPoolExecutor(3) as threads:
        assert numbers(file, jobs=1) == numbers(file, jobs=2) == numbers(file, executor=threads)


def test_dask_gives_the_numbers_of_one_core_though_a_worker_is_killed(file):
    dask, distributed = map(pytest.importorskip, ("dask", "distributed"))
    expected, fuse = numbers(file, jobs=1), file.with_name("fuse")
    # Workers that fork from one server import Dask only once.
    forking = dask.config.set({"distributed.worker.multiprocessing-method": "forkserver"})
    local = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    status_page = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with (
        forking,
        distributed.LocalCluster(n_workers=2, scheduler_kwargs=status_page, **local) as cluster,
    ):
        with distributed.Client(cluster) as client:
            before = set(client.run(lambda: None))
            fuse.touch()
            assert numbers(file, executor=client) == expected
            assert not fuse.exists()
            assert len(before - set(client.nthreads())) == 1
        found = command(file, "--seed", 7, "--scheduler", cluster.scheduler_address, "--json")
    assert json.loads(found.stdout) == expected


def test_an_address_with_no_scheduler_is_named(file, monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(executors, "CONNECT_SECONDS", 0.1)
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        found = command(file, "--scheduler", f"tcp://127.0.0.1:{unused.getsockname()[1]}")
    assert found.exit_code == 2 and "no Dask scheduler answers" in found.stderr


def test_a_target_after_plot_is_no_place_for_plots():
    found = command("--list", "--json", "--plot", "lee1996:convex-rate")
    assert len(json.loads(found.stdout)["experiments"]) == 1
