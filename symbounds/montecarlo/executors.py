"""Where the tasks run: in this process, in local workers, or on an executor such as Dask's."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from contextlib import contextmanager
from functools import partial
from itertools import islice
from typing import Any

from symbounds import workers
from symbounds.errors import InputError
from symbounds.montecarlo.tallies import Tally
from symbounds.montecarlo.trials import Measure, one_thread, run_task

Task = tuple[Measure, int, int]  # the arguments of run_task
Runner = Callable[[Iterator[Task]], Iterator[tuple[Measure, Tally]]]
IN_FLIGHT = 1024  # No more tasks exist at once, however many trials there are.
CONNECT_SECONDS = 10
_TASK_SECONDS = 7 * 24 * 3600


@contextmanager
def runner(jobs: int | None, scheduler: str | None, executor: Any) -> Iterator[Runner]:
    if sum(choice is not None for choice in (jobs, scheduler, executor)) > 1:
        raise InputError("choose one of jobs, scheduler and executor")
    if jobs is not None and not (isinstance(jobs, int) and jobs >= 1):
        raise InputError(f"jobs must be a whole number, at least 1, not {jobs!r}")
    if scheduler is not None:
        with _connected(scheduler) as client:
            yield partial(_on_executor, _as_executor(client))
    elif executor is not None:
        with one_thread():  # Threads that each set and restore the limit would lose the original.
            yield partial(_on_executor, _as_executor(executor))
    else:
        jobs = min(jobs or workers.cores(), 4 * workers.cores())
        yield _here if jobs == 1 else partial(_in_workers, jobs)


def _here(tasks: Iterator[Task]) -> Iterator[tuple[Measure, Tally]]:
    return ((task[0], run_task(*task)) for task in tasks)


def _in_workers(jobs: int, tasks: Iterator[Task]) -> Iterator[tuple[Measure, Tally]]:
    while group := list(islice(tasks, IN_FLIGHT)):
        for index, tally in workers.in_parallel(_in_worker, group, jobs):
            yield group[index][0], tally


def _in_worker(task: Task) -> Tally:
    try:
        return workers.run(run_task, *task, timeout=_TASK_SECONDS)[0]
    except workers.WorkerFailed as failure:
        raise InputError(f"a worker of the experiment {task[0].experiment} {failure}") from None


def _on_executor(executor: Executor, tasks: Iterator[Task]) -> Iterator[tuple[Measure, Tally]]:
    running: dict[Future[Tally], Measure] = {}
    try:
        while True:
            for task in islice(tasks, IN_FLIGHT - len(running)):
                running[executor.submit(run_task, *task)] = task[0]
            if not running:
                return
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                yield running.pop(future), future.result()
    except InputError:
        raise
    except Exception as error:  # A trial's own errors are InputErrors, so this is the executor's.
        raise InputError(f"the executor failed with {type(error).__name__}: {error}") from error
    finally:
        for future in running:
            future.cancel()


def _as_executor(given: Any) -> Executor:
    # Dask would otherwise hash the arguments of each task to name it.
    executor = given.get_executor(pure=False) if hasattr(given, "get_executor") else given
    if not isinstance(executor, Executor):
        raise InputError(f"an executor is a concurrent.futures one or a Dask client, not {given!r}")
    return executor


@contextmanager
def _connected(address: str) -> Iterator[Any]:
    try:
        from distributed import Client
    except ImportError:
        raise InputError("a scheduler needs Dask: pip install 'symbounds[dask]'") from None
    if not isinstance(address, str) or not address.strip():  # Dask would start a cluster.
        raise InputError(f"a scheduler's address is like tcp://127.0.0.1:8786, not {address!r}")
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"no Dask scheduler answers at {address}: {error}") from None
    with client:
        try:
            client.wait_for_workers(1, timeout=CONNECT_SECONDS)
        except TimeoutError:
            raise InputError(f"the Dask scheduler at {address} has no workers") from None
        yield client
