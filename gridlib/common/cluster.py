"""Dask's executor, with clear errors. Dask itself is loaded on first use."""

import asyncio
import logging
from collections.abc import Iterator
from concurrent.futures import CancelledError, Executor, ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any

from gridlib.common.errors import InputError

CONNECT_SECONDS = 5
WORKER_SECONDS = 15


@contextmanager
def cluster_executor(address: str) -> Iterator[Executor]:
    try:
        import distributed
    except ImportError as error:
        raise InputError(
            '--scheduler needs Dask: in the project\'s folder, run  pip install ".[cluster]"'
        ) from error
    if not address.strip():  # Dask would start a cluster of its own
        raise InputError("the scheduler's address is empty; it looks like tcp://HOST:8786")
    logging.getLogger("distributed.client").setLevel(logging.CRITICAL)  # we report its failures
    try:
        with ThreadPoolExecutor(1) as aside:  # a notebook's own thread already has an event loop
            aside.submit(asyncio.run, _knock(address)).result()
        client = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except Exception as error:  # what Dask raises depends on who, if anyone, answers there
        cause = f"no answer in {CONNECT_SECONDS} s" if isinstance(error, OSError) else error
        raise InputError(f"cannot reach a Dask scheduler at {address}: {cause}") from error
    try:
        _check_workers(client, address)
        # Not pure: two equal jobs are two measurements, and must not share one result.
        yield client.get_executor(pure=False)
    except distributed.KilledWorker as error:
        raise InputError(f"workers at {address} keep dying on one job: {error}") from error
    except CancelledError as error:
        raise InputError(f"lost the Dask scheduler at {address}") from error
    finally:
        client.close()


async def _knock(address: str) -> None:
    """Dask's own time limit covers connecting, but not a port that accepts and stays silent."""
    import distributed

    security = distributed.Security().get_connection_args("client")
    async with distributed.rpc(address, connection_args=security) as scheduler:
        answer = await asyncio.wait_for(scheduler.identity(), CONNECT_SECONDS)
    if answer["type"] != "Scheduler":
        raise ValueError(f"that is a {answer['type']}")


def _check_workers(client: Any, address: str) -> None:
    try:
        client.wait_for_workers(1, timeout=WORKER_SECONDS)
    except TimeoutError as error:
        raise InputError(f"the Dask scheduler at {address} has no workers") from error
    try:
        client.run_on_scheduler(_is_installed)
        client.run(_is_installed)
    except ImportError as error:
        raise InputError(
            f"install gridlib for the scheduler at {address} and for all its workers: {error}"
        ) from error
    except OSError:
        pass  # a worker has just gone, and the others will do its share


def _is_installed() -> bool:
    """Sent by name, so it can only be run where gridlib can be imported."""
    return True
