"""The lab inside a PyScript worker. `web/python/engine.js` is the other end."""

import gc
import json
import sys
import traceback
import warnings
from collections.abc import Awaitable, Callable, Mapping
from functools import partial

import js
from pyscript import sync

from lmir import datasets
from lmir.cache import MEMORY
from lmir.lab.engine.jobs import Answer, Job
from lmir.lab.engine.packs import CONTENTS, PackFinder
from lmir.lab.engine.page import Progress
from lmir.lab.engine.session import Session, Upload
from lmir.lab.engine.student import RUNNING, Sandbox
from lmir.lab.engine.waiting import NotYetError

_SLICE_SECONDS = 0.02
_READER = "chardet"  # of added files, which should not have to wait half way through

NewJob = Callable[[str, Mapping[str, str], Session], Job]  # `lab.job`, which knows the pages

_session = Session()
_addresses: dict[str, str] = {}
_fetched: dict[str, bytes] = {}
_paused: dict[str, Job] = {}
_packs = PackFinder(CONTENTS.read_text("utf-8"), lambda pack: _unpack(pack))


def start(new_job: NewJob) -> None:
    # A search for cycles walks every cached sentence, which can take a fifth of a second. Panels
    # leave none that hold much memory, so it can be 25 times rarer than Python would have it.
    gc.set_threshold(50_000)
    sys.meta_path.insert(0, _packs)
    MEMORY.releases.append(_paused.clear)  # a page that was left may hold large counts
    _session.sandbox = Sandbox(_ask_student)
    _session.announce = lambda label, done: sync.announce(label, done)
    warnings.simplefilter("ignore")  # the pages say these things themselves
    sync.lifeline = lambda: js.lifeline  # see web/python/worker/boot.js
    sync.configure = _configure
    sync.advance = partial(_advance, new_job)


def _configure(text: str) -> None:
    """Take over what the page holds: see `Shelf.describe` in web/data/shelf.js."""
    facts = json.loads(text)
    for name in list(_fetched):
        if facts["addresses"].get(name) != _addresses[name]:  # removed, or repaired
            del _fetched[name]
    _addresses.clear()
    _addresses.update(facts["addresses"])
    added, upload = [datasets.Added(**item) for item in facts["added"]], facts["upload"]
    _session.data = datasets.Bundles(list(_addresses), _bundle, added)
    _session.upload = upload and Upload(upload["name"], tuple(map(tuple, upload["files"])))
    _session.ran = facts["ran"]
    _paused.clear()


def _advance(new_job: NewJob, panel: str, settings: str) -> str | Awaitable[str]:
    """Not a coroutine, whose turns in the event loop would delay every move of a slider."""
    try:
        reply = dict(vars(_step(new_job, panel, json.loads(settings))))
    except NotYetError as waiting:
        return _wait(waiting.label, waiting.obtain)
    except Exception as error:
        return _fault(error)
    if panel in _paused:
        reply["read"] = list(_paused[panel].basis)
    return json.dumps(reply)


async def _wait(label: str, obtain: Callable[[], Awaitable[None]]) -> str:
    try:
        await obtain()
    except Exception as error:
        return _fault(error)
    return json.dumps(vars(Progress(label)))


def _fault(error: Exception) -> str:
    if isinstance(error, datasets.DamagedDownloadError):
        _fetched.pop(error.name, None)  # so that it is fetched again
    details, exhausted = traceback.format_exc(), isinstance(error, MemoryError)
    return json.dumps({"fault": _plain_words(error), "details": details, "exhausted": exhausted})


def _step(new_job: NewJob, panel: str, settings: dict[str, str]) -> Answer | Progress:
    job = _paused.pop(panel, None)
    if job is None or not job.adopt(settings):
        job = new_job(panel, settings, _session)
    result = job.advance(_SLICE_SECONDS)
    if isinstance(result, Progress):
        _paused[panel] = job
    return result


def _bundle(name: str) -> bytes:
    async def download() -> None:
        if (content := await sync.readBundle(_addresses[name])) is False:
            raise ConnectionError(name)
        if _session.upload:
            await _packs.install_for(_READER)
        _fetched[name] = content.to_bytes()

    if name not in _fetched:
        raise NotYetError("Reading the data", download)
    return _fetched[name]


async def _unpack(pack: str) -> None:
    if not await js.install(await sync.readBundle(pack)):  # see web/python/worker/boot.js
        raise ConnectionError(pack)


async def _ask_student(question: str, code: str, size: int) -> str:
    sync.announce(RUNNING, 0, True)  # before it starts, since it may never end
    reply: str = await sync.askStudent(question, code, size)
    return reply


def _plain_words(error: Exception) -> str:
    if isinstance(error, ConnectionError):
        return "The data for this panel could not be downloaded, or came damaged."
    if isinstance(error, MemoryError):
        return "The browser ran out of memory for this panel."
    return "The lab failed to work this out. The fault is the lab's, not yours."
