"""Runs a function under limits of time and memory, in a process that can be killed.

A worker is this file run as a script: nothing is forked and the caller's `__main__` is never
imported, so workers are safe in notebooks, threads and unguarded scripts. Idle ones are reused.
"""

from __future__ import annotations

import atexit
import faulthandler
import gc
import importlib.util
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from typing import IO, Any, TypeVar, cast

MEMORY_LIMIT = 2 * 2**30  # bytes of address space for each worker, where the system enforces it
_START_SECONDS = 120.0
_CALLS_PER_WORKER = 4000  # A fresh one then takes over, so that caches cannot fill the memory.
_ENVIRONMENT = {
    "PYTHONHASHSEED": "0",  # The same claim gets the same search.
    **dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1"),
    "VECLIB_MAXIMUM_THREADS": "1",
}

Item = TypeVar("Item")
Result = TypeVar("Result")


class WorkerFailed(Exception):
    """A call gave no result. The message completes a sentence, as in "ran out of time"."""

    def __init__(self, message: str, seconds: float = 0.0) -> None:
        super().__init__(message)
        self.seconds = seconds


def run(
    function: Callable[..., Result],
    *args: Any,
    timeout: float,
    prepare: Callable[[], None] | None = None,
) -> tuple[Result, float]:
    """`function(*args)` in a worker, and the seconds that it took. All must be picklable.

    Starting a worker is not timed, and nor is `prepare`, which each worker calls once. An error
    of `symbounds.errors` is raised again here; any other failure raises WorkerFailed.
    """
    if _cancelled().is_set():
        raise _Cancelled
    worker = _idle_worker()
    try:
        if prepare and prepare not in worker.prepared:
            worker.call(prepare, (), _START_SECONDS)
            worker.prepared.add(prepare)
        start = time.monotonic()
        result = worker.call(function, args, timeout)
    except BaseException:
        worker.stop()
        raise
    seconds = time.monotonic() - start
    if worker.calls < _CALLS_PER_WORKER:
        _idle.append(worker)
    else:
        worker.stop()
    return result, seconds


def in_parallel(
    function: Callable[[Item], Result], items: Iterable[Item], jobs: int | None = None
) -> Iterator[tuple[int, Result]]:
    """Each item's index and `function(item)`, as they finish, for a function that calls `run`.

    `jobs` defaults to the number of cores. Leaving the loop early kills the calls in progress.
    """
    waiting, cancelled = deque(enumerate(items)), threading.Event()
    finished: SimpleQueue[tuple[int, Any, BaseException | None]] = SimpleQueue()

    def work() -> None:
        _thread.cancelled = cancelled
        with suppress(IndexError):
            while not cancelled.is_set():
                index, item = waiting.popleft()
                try:
                    finished.put((index, function(item), None))
                except BaseException as error:
                    finished.put((index, None, error))

    # Daemons, unlike an executor's threads, let Python exit in the middle of an abandoned loop.
    total = len(waiting)
    threads = [
        threading.Thread(target=work, daemon=True) for _ in range(min(jobs or cores(), total))
    ]
    for thread in threads:
        thread.start()
    try:
        for _ in range(total):
            index, result, error = finished.get()
            if error:
                raise error
            yield index, result
    finally:
        cancelled.set()
        if not sys.is_finalizing():
            for thread in threads:
                thread.join()


def cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


# The caller's side.

_idle: list[_Worker] = []  # Threads share it through `append` and `pop`, which are atomic.
_alive: set[_Worker] = set()
_thread = threading.local()
_never = threading.Event()


class _Cancelled(BaseException):
    """Ends a thread of a parallel loop that has been left."""


def _cancelled() -> threading.Event:
    return getattr(_thread, "cancelled", _never)


class _Worker:
    def __init__(self) -> None:
        self.calls = 0
        self.prepared: set[Callable[[], None]] = set()
        watched, held = os.pipe()  # See _die_with_parent.
        self.lifeline = os.fdopen(held, "wb")
        try:
            self.process = subprocess.Popen(
                # -P keeps this folder off the path, as running a file does the current one.
                [sys.executable, "-P", __file__, str(watched), *filter(None, map(str, sys.path))],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env=os.environ | _ENVIRONMENT,
                pass_fds=[watched] if sys.platform == "linux" else [],
                start_new_session=True,  # Ctrl-C reaches only the caller, who then decides.
            )
        except OSError as error:
            self.lifeline.close()
            raise WorkerFailed(f"could not start ({error})") from error
        finally:
            os.close(watched)
        self.requests = cast(IO[bytes], self.process.stdin)
        self.replies = cast(IO[bytes], self.process.stdout)
        self._limits: tuple[float, threading.Event] | None = None  # of the call in progress
        self._is_watched, self._lock = False, threading.Lock()
        _alive.add(self)

    def call(self, function: Callable[..., Any], args: tuple[Any, ...], timeout: float) -> Any:
        self.calls += 1
        request = pickle.dumps((function, args))
        start = time.monotonic()
        deadline = start + timeout
        with self._lock:
            self._limits = deadline, _cancelled()
            if not self._is_watched:
                self._is_watched = True
                threading.Thread(target=self._watch, daemon=True).start()
        try:
            pickle.dump((timeout, request), self.requests)
            self.requests.flush()
            failure, result = pickle.load(self.replies)
        except (EOFError, OSError, pickle.UnpicklingError):
            late = time.monotonic() >= deadline
            failure = "ran out of time" if late else "crashed, or ran out of memory"
        finally:
            with self._lock:
                self._limits = None
        if isinstance(failure, Exception):
            raise failure
        if failure:
            raise WorkerFailed(failure, time.monotonic() - start)
        return result

    def _watch(self) -> None:
        """Kill the process if a call is late or cancelled. One thread serves a run of calls."""
        while True:
            time.sleep(0.05)
            with self._lock:
                if self._limits is None:
                    self._is_watched = False
                    return
                deadline, cancelled = self._limits
                if time.monotonic() >= deadline or cancelled.is_set():
                    self.process.kill()
                    self.process.wait()

    def stop(self) -> None:
        _alive.discard(self)
        self.process.kill()
        self.process.wait()
        for pipe in (self.requests, self.replies, self.lifeline):
            with suppress(OSError):
                pipe.close()


def _idle_worker() -> _Worker:
    while _idle:
        with suppress(IndexError):  # Another thread took it.
            if (worker := _idle.pop()).process.poll() is None:
                return worker
            worker.stop()
    worker = _Worker()
    try:
        worker.call(os.getpid, (), _START_SECONDS)
    except BaseException:
        worker.stop()
        raise
    return worker


@atexit.register
def _stop_all() -> None:
    for worker in list(_alive):
        worker.stop()


def _disown_all() -> None:
    """After a fork: the workers are the parent's, and must still notice if it dies."""
    with open(os.devnull, "r+b") as nothing:
        for worker in _alive:
            worker.process.returncode = 0
            for pipe in (worker.requests, worker.replies, worker.lifeline):
                os.dup2(nothing.fileno(), pipe.fileno(), inheritable=False)
    _alive.clear()
    _idle.clear()


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_disown_all)


# The worker's side.


def _serve(lifeline: int, callers_path: list[str]) -> None:
    gc.set_threshold(100_000)  # Jobs keep most of what they build, so collecting often is wasted.
    # The pipes move to private descriptors, out of reach of any stray print or read.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nothing = os.open(os.devnull, os.O_RDWR)
    os.dup2(nothing, 0)
    os.dup2(nothing, 1)
    _die_with_parent(lifeline)
    _limit_memory()
    sys.path += callers_path  # Last, so that a user's files shadow no library.
    _import_this_package()
    while True:
        timeout, request = pickle.load(requests)
        # The last resort, on every system: a timer in C that needs no lock of Python's.
        faulthandler.dump_traceback_later(timeout + 5, exit=True)
        reply = _reply(request)
        faulthandler.cancel_dump_traceback_later()
        replies.write(reply)
        replies.flush()


def _reply(request: bytes) -> bytes:
    from symbounds.errors import InputError, SoundnessError

    failure: Exception | str
    try:
        function, args = pickle.loads(request)
        return pickle.dumps((None, function(*args)))
    except (InputError, SoundnessError) as error:
        failure = error
    except MemoryError:
        failure = "ran out of memory"
    except RecursionError:
        failure = "recursed too deeply"
    except Exception as error:
        failure = f"failed with {type(error).__name__}: {str(error)[:300]}"
    return pickle.dumps((failure, None))


def _die_with_parent(lifeline: int) -> None:
    """Have Linux send a fatal signal when the parent's end of an unused pipe closes.

    That works in the middle of C code, and whichever of the parent's threads started us.
    """
    if sys.platform == "linux":
        import fcntl

        signal.signal(signal.SIGIO, signal.SIG_DFL)
        fcntl.fcntl(lifeline, fcntl.F_SETOWN, os.getpid())
        fcntl.fcntl(lifeline, fcntl.F_SETFL, os.O_ASYNC)


def _limit_memory() -> None:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(ValueError, OSError):  # macOS refuses, and so does a lower limit in force.
            resource.setrlimit(resource.RLIMIT_AS, (MEMORY_LIMIT, MEMORY_LIMIT))


def _import_this_package() -> None:
    """Load the caller's copy of symbounds, even if it is not the installed one."""
    location = Path(__file__).with_name("__init__.py")
    spec = importlib.util.spec_from_file_location("symbounds", location)
    assert spec and spec.loader
    sys.modules["symbounds"] = package = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(package)


if __name__ == "__main__":
    _serve(int(sys.argv[1]), sys.argv[2:])
