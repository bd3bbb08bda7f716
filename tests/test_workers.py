import os
import signal
import subprocess
import sys
import time

import psutil
import pytest

from symbounds import InputError, workers

LONG = 120
FOREVER_IN_C = "sum(iter(int, 1))"
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs fork and signals")
linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces this")


def run(function, *args, timeout=LONG):
    return workers.run(function, *args, timeout=timeout)[0]


def wait_until(condition):
    deadline = time.monotonic() + LONG
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def is_gone(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_a_worker_is_another_process_and_is_reused():
    assert os.getpid() != run(os.getpid) == run(os.getpid)


@linux
def test_a_worker_that_died_while_idle_is_replaced():
    pid = run(os.getpid)
    psutil.Process(pid).kill()
    os.waitid(os.P_PID, pid, os.WEXITED | os.WNOWAIT)  # It is a zombie before its last thread ends.
    assert run(os.getpid) != pid


def test_the_time_limit_stops_c_code():
    pid = run(os.getpid)
    with pytest.raises(workers.WorkerFailed, match="ran out of time"):
        run(exec, FOREVER_IN_C, timeout=0.2)
    assert is_gone(pid)


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        ("import os; os.abort()", "crashed"),
        ("def f(): f()\nf()", "recursed too deeply"),
        ("1/0", "ZeroDivisionError"),
        pytest.param(f"bytes({workers.MEMORY_LIMIT})", "ran out of memory", marks=linux),
    ],
)
def test_a_failure_is_reported_and_the_next_call_works(code, reason):
    with pytest.raises(workers.WorkerFailed, match=reason):
        run(exec, code, {})
    assert run(abs, -1) == 1


def test_an_input_error_reaches_the_caller():
    with pytest.raises(InputError, match="as it is"):
        run(exec, "import symbounds; raise symbounds.InputError('as it is')")


def test_stray_output_does_not_corrupt_the_reply():
    assert run(os.write, 1, b"noise") == 5
    assert run(os.read, 0, 10) == b""


def test_parallel_calls_keep_their_indices():
    results = workers.in_parallel(lambda n: run(pow, n, 2), range(6), jobs=2)
    assert sorted(results) == [(n, n**2) for n in range(6)]


def test_leaving_a_parallel_loop_kills_the_calls_in_progress():
    results = workers.in_parallel(lambda code: run(eval, code, timeout=1e5), [FOREVER_IN_C, "7"], 2)
    assert next(results) == (1, 7)
    results.close()
    assert workers._alive == set(workers._idle)


@posix
def test_an_unguarded_script_may_fork_among_files_named_like_libraries(tmp_path):
    (tmp_path / "flint.py").write_text("raise SystemExit('shadowed')")
    (tmp_path / "script.py").write_text(
        "import os\n"
        "from symbounds.workers import run\n"
        "run(exec, 'import flint', timeout=120)\n"
        "mine = run(os.getpid, timeout=120)[0]\n"
        "child = os.fork()\n"
        "if child: os.wait()\n"
        "print(run(os.getpid, timeout=120)[0] == mine)\n"
    )
    # Python may warn of forking beside a thread that has been joined but is still exiting.
    command = [sys.executable, "-W", "ignore::DeprecationWarning", "script.py"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True)
    assert (done.stdout.split(), done.stderr) == ([b"False", b"True"], b"")


@linux
@pytest.mark.parametrize("how", ["SIGINT", "SIGKILL"])
def test_no_worker_outlives_its_parent(tmp_path, how):
    started = tmp_path / "started"
    job = f"open({str(started)!r}, 'w').close(); {FOREVER_IN_C}"
    script = (
        "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "from symbounds.workers import in_parallel, run\n"
        f"list(in_parallel(lambda job: run(exec, job, timeout=600), [{job!r}]))"
    )
    with subprocess.Popen([sys.executable, "-c", script], stderr=subprocess.DEVNULL) as parent:
        wait_until(started.exists)
        (worker,) = psutil.Process(parent.pid).children()
        parent.send_signal(getattr(signal, how))
    wait_until(lambda: is_gone(worker.pid))


def test_python_exits_in_the_middle_of_an_abandoned_loop():
    script = (
        "from symbounds.workers import in_parallel, run\n"
        f"jobs = ['7'] + 5*[{FOREVER_IN_C!r}]\n"
        "results = in_parallel(lambda job: run(eval, job, timeout=600), jobs, 2)\n"
        "print(next(results)[0])"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=LONG)
    assert (done.returncode, done.stdout.strip(), done.stderr) == (0, b"0", b"")
