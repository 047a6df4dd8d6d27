"""Moving a finished site into a folder that may hold an older one, and other people's files."""

import contextlib
import hashlib
import json
import shutil
from pathlib import Path

from lmir.site import SiteError

_NO_JEKYLL = ".nojekyll"
_SERVICE_WORKER = "sw.js"


class Destination:
    """A record lists each file that builds wrote here, with its checksum. No other is touched."""

    def __init__(self, folder: Path, page: str = "index.html") -> None:
        self.folder, self._page = folder, page
        if folder.exists() and not folder.is_dir():
            raise SiteError(f"{folder} is a file: give --out a folder.")
        self._record_path = folder / f".lmir-{page}.json"
        self._written = self._read_record()
        for name in (page, _SERVICE_WORKER) if page == "index.html" else (page,):
            self._refuse_if_foreign(name)

    @property
    def files(self) -> list[str]:
        return list(self._written)

    def holds(self, assets: str) -> bool:
        """Whether the site with this folder of assets is here, whole and alone."""
        folders = {name.partition("/")[0] for name in self._written if "/" in name}
        return folders == {assets} and all(map(self._is_ours, self._written))

    def publish(self, files: dict[str, Path]) -> None:
        """The old site works until its page is replaced, in one step, after the files it needs."""
        if (self.folder / _NO_JEKYLL).exists() and not self._is_ours(_NO_JEKYLL):
            files.pop(_NO_JEKYLL, None)  # the user's own does the same job
        fresh = {name: [_checksum(path)] for name, path in files.items()}
        self.folder.mkdir(parents=True, exist_ok=True)
        old = self._written
        self._record({name: old.get(name, []) + fresh.get(name, []) for name in old | fresh})
        for name in sorted(files, key=lambda name: (name == _SERVICE_WORKER, name == self._page)):
            self._place(files[name], name)
        for name in old.keys() - fresh.keys():
            self._remove(name)
        self._record(fresh)

    def _place(self, source: Path, name: str) -> None:
        target = self.folder / name
        target.parent.mkdir(parents=True, exist_ok=True)
        partial = target.with_name(f"{target.name}.lmir-partial")
        try:
            shutil.copyfile(source, partial)
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)

    def _remove(self, name: str) -> None:
        if self._is_ours(name):
            (self.folder / name).unlink()
            for parent in Path(name).parents[:-1]:
                with contextlib.suppress(OSError):  # something else is in it
                    (self.folder / parent).rmdir()

    def _is_ours(self, name: str) -> bool:
        path = self.folder / name
        inside = path.resolve().is_relative_to(self.folder.resolve())
        return inside and path.is_file() and _checksum(path) in self._written.get(name, [])

    def _refuse_if_foreign(self, name: str) -> None:
        if (self.folder / name).exists() and not self._is_ours(name):
            raise SiteError(
                f"{self.folder / name} is not as lmir wrote it, and would be lost: "
                "move it, or give --out another folder."
            )

    def _read_record(self) -> dict[str, list[str]]:
        try:
            return dict(json.loads(self._record_path.read_text("utf-8")))
        except (FileNotFoundError, ValueError, TypeError):
            return {}

    def _record(self, written: dict[str, list[str]]) -> None:
        self._written = written
        partial = self._record_path.with_suffix(".lmir-partial")
        partial.write_text(json.dumps(written, indent=0, sort_keys=True), "utf-8")
        partial.replace(self._record_path)


def _checksum(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()
