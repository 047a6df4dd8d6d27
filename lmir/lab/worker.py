"""The lab inside a PyScript worker. `web/engine.js` is the other end of this conversation."""

import json
import traceback
from dataclasses import asdict
from typing import Any

from pyscript import fetch, sync

from lmir import datasets
from lmir.lab.page import Progress
from lmir.lab.rendering import Answer, Job

_SLICE_SECONDS = 0.03

_addresses: dict[str, str] = {}
_fetched: dict[str, bytes] = {}
_paused: dict[str, Job] = {}


class _NotFetchedError(Exception):
    """Panels cannot await a download, so one that needs a bundle is abandoned and run again."""


def start() -> None:
    sync.configure = _configure
    sync.advance = _advance


def _configure(addresses: str) -> None:
    _addresses.update(json.loads(addresses))


async def _advance(panel: str, settings: str) -> str:
    reply: dict[str, Any]
    try:
        reply = asdict(await _with_bundles(panel, json.loads(settings)))
    except Exception as error:
        reply = {"fault": _plain_words(error), "details": traceback.format_exc()}
    return json.dumps(reply)


async def _with_bundles(panel: str, settings: dict[str, str]) -> Answer | Progress:
    try:
        with datasets.served_from(datasets.Bundles(list(_addresses), _bundle)):
            return _step(panel, settings)
    except _NotFetchedError as missing:
        [name] = missing.args
    _fetched[name] = await _download(_addresses[name])
    return Progress("Reading the data")


def _step(panel: str, settings: dict[str, str]) -> Answer | Progress:
    job = _paused.pop(panel, None)
    if job is None or not job.adopt(settings):
        job = Job(panel, settings)
    result = job.advance(_SLICE_SECONDS)
    if isinstance(result, Progress):
        _paused[panel] = job
    return result


def _bundle(name: str) -> bytes:
    if name not in _fetched:
        raise _NotFetchedError(name)
    return _fetched[name]


async def _download(address: str) -> bytes:
    try:
        response = await fetch(address)
        if response.ok:
            return bytes(await response.bytearray())
    except Exception as error:
        raise ConnectionError(address) from error
    raise ConnectionError(address)


def _plain_words(error: Exception) -> str:
    if isinstance(error, ConnectionError):
        return "The data for this panel could not be downloaded."
    if isinstance(error, MemoryError):
        return "The browser ran out of memory for this panel."
    return "The lab failed to work this out. The fault is the lab's, not yours."
