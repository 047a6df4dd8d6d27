"""Putting the site together."""

import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path
from zipfile import ZipFile

from lmir.lab.views import environment
from lmir.resources import PACKAGE, ROOT
from lmir.site import bundles, runtime, shell, tools
from lmir.site.publish import Destination

_STOP_WORDS = "data/stopwords/english"


def build(out: Path, include: Sequence[str] = (), *, download: bool = True) -> bool:
    """Write the site to `out`. Returns False if the very same site was there already."""
    destination = Destination(out)
    third_party = runtime.runtime_folder()
    chosen = bundles.chosen(include, download=download)
    data_files = [path for dataset in chosen for path in dataset.paths() or []]
    # The name changes with anything in the site, so a browser never mixes two versions.
    assets = f"lab-{tools.digest([third_party.name, *_sources(), *data_files])}"
    if destination.holds(assets):
        return False

    print("Building the site…", flush=True)
    packed = {dataset.name: bundles.packed(dataset) for dataset in chosen}
    with tempfile.TemporaryDirectory() as scratch:
        draft = Path(scratch).resolve()
        folder = draft / assets
        (folder / "data").mkdir(parents=True)
        for name, content in packed.items():
            (folder / shell.bundle_path(name)).write_bytes(content)
        _pack_lmir(folder)
        tools.node("bundle.js", ROOT / "web", folder)
        for name in ("start.py", "student.py", "icon.svg"):
            shutil.copyfile(ROOT / "web" / name, folder / name)
        shutil.copyfile(PACKAGE / "formula.py", folder / "formula.py")
        shutil.copytree(third_party, folder, dirs_exist_ok=True)
        (draft / ".nojekyll").touch()
        (draft / "index.html").write_text(shell.index_html(assets, packed), "utf-8", newline="\n")
        destination.publish(draft)
    return True


def _sources() -> list[Path]:
    found = [*PACKAGE.rglob("*"), *(ROOT / "web").rglob("*")]
    found += [ROOT / name for name in ("index.html", "pyscript.toml", _STOP_WORDS)]
    wanted = (path for path in found if path.is_file() and "__pycache__" not in path.parts)
    return sorted(wanted)


def _pack_lmir(folder: Path) -> None:
    """lmir.zip: the package without its build tools, and with its templates compiled."""
    jinja = environment()
    with ZipFile(folder / "lmir.zip", "w") as archive, tempfile.TemporaryDirectory() as compiled:
        for path in sorted(PACKAGE.rglob("*.py")):
            name = path.relative_to(PACKAGE)
            if name.parts[0] not in ("site", "_resources", "__main__.py"):
                archive.writestr(f"lmir/{name.as_posix()}", path.read_bytes())
        jinja.compile_templates(compiled, zip=None, ignore_errors=False)
        for path in sorted(Path(compiled).iterdir()):
            archive.writestr(f"lmir/lab/compiled/{path.name}", path.read_bytes())
        archive.writestr(f"lmir/_resources/{_STOP_WORDS}", (ROOT / _STOP_WORDS).read_bytes())
    runtime.precompile(folder)
