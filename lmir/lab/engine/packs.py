"""Code that the browser fetches when it is first imported. lmir/site/packs.py cuts it up."""

import asyncio
import json
import sys
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path

from lmir.lab.engine.waiting import NotYetError

CONTENTS = Path(__file__).with_name("packs.json")  # which the build writes


class PackFinder:
    """First in `sys.meta_path`, it holds up the import of a module that is not here yet."""

    def __init__(self, contents: str, unpack: Callable[[str], Awaitable[None]]) -> None:
        """`unpack` fetches a pack, and puts its files where imports look."""
        self._unpack = unpack
        self._needs: dict[str, list[str]] = {
            module: pack["needs"]
            for pack in json.loads(contents).values()
            for module in pack["modules"]
        }
        self._installed: set[str] = set()

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        # Jinja imports a template from a package whose name it makes up.
        name = name.rpartition(".")[2] if name.startswith("_jinja2") else name
        if not self._installed.issuperset(self._needs.get(name, [])):
            raise NotYetError("Loading", partial(self.install_for, name))

    async def install_for(self, module: str) -> None:
        """All its packs at once, so that a module and all that it imports take one round trip."""
        missing = [pack for pack in self._needs[module] if pack not in self._installed]
        await asyncio.gather(*map(self._install, missing))

    async def _install(self, pack: str) -> None:
        await self._unpack(pack)
        self._installed.add(pack)
        sys.path_importer_cache.clear()  # importlib.invalidate_caches() would load much more
