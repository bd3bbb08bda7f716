"""A user's file, from the command line, and on every kind of executor."""

import json
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest
from click.testing import CliRunner

import symbounds
from symbounds.cli import main
from symbounds.montecarlo import executors

EXAMPLE = """
from sympy import exp, log, symbols

from symbounds.calculus import E, E_hat, Pr, function_class, m, theorem
from symbounds.montecarlo import experiment

t, delta = symbols("t delta")
f = function_class("F", 0, 1).member("f")
chance = Pr(abs(E_hat(f) - E(f)) >= t)

tail = theorem("1", "Tail", cites="Hoeffding", states=chance <= 2 * exp(-2 * m * t**2))
size = theorem(
    "2",
    "A hopeful sample size",
    pending="a guess",
    states=m >= log(2 / delta) / (8 * t**2),
    guarantees=chance <= delta,
)


def strays(rng, trials, m, t):
    return abs(rng.binomial(m, 0.5, trials) / m - 0.5) >= t


@experiment(tail)
def fair_coin(lab):
    lab.chance(strays, trials=50_000, m=[100, 10**12], t=[0.1, 1e-6])


@experiment(size)
def tosses_needed(lab):
    lab.suffices(strays, trials=5000, t=0.01, delta=0.05)
"""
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


def test_a_violation_fails_the_command(file):
    found = command(f"{file}:thm-2", "--jobs", 1)
    assert found.exit_code == 1 and "Experiments: 1 violated" in found.stdout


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
