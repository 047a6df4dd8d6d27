"""The named texts and collections.

Natively they are read from `data/`, from the folder that `LMIR_DATA` names, or from the cache.
In the browser they come from the site's bundles. What a user has added there goes by its title,
and is read natively from a saved workspace in the current folder.
"""

import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Literal, cast

from lmir import formats
from lmir.errors import InputError
from lmir.formats import Collection, bundle, plays, workspace
from lmir.formats.collection import with_simulated_topics
from lmir.formats.files import parse_file
from lmir.resources import ROOT, cache_folder

Kind = Literal[
    "text",
    "collection",
    "judgments",
    "run",
    "model",
    "network",
    "counts",
    "ranker",
    "smoother",
    "script",
    "lesson",
]
_FILES: tuple[Kind, ...] = ("run", "model", "network", "counts")  # each is stored as one text


@dataclass(frozen=True)
class DataSet:
    name: str
    kind: Kind
    title: str
    credit: str
    files: tuple[str, ...]  # relative to a data folder
    read: Callable[..., bundle.Content]  # takes the paths of the files
    embedded: bool = True
    in_menus: bool = True  # or else only one page has a use for it

    def paths(self) -> list[Path] | None:
        """Where the files are on this machine, if they all are."""
        for folder in [ROOT / "data"] if self.embedded else _outside_folders():
            paths = [folder / file for file in self.files]
            if all(path.is_file() for path in paths):
                return paths
        return None


@dataclass(frozen=True)
class Added:
    """Something that a user has added in the browser."""

    name: str
    kind: Kind
    title: str
    summary: str = ""
    code: str = ""  # of a ranker or a smoother
    kept: bool = True  # whether it will outlast this visit


class Library:
    """The data sets that can be loaded here: those whose files are on this machine."""

    added: Sequence[Added] = ()

    def available(self, kind: Kind) -> list[DataSet | Added]:
        listed = (one for one in CATALOGUE.values() if one.kind == kind and one.in_menus)
        named = filter(self._has, listed)
        return [*named, *(one for one in self.added if one.kind == kind)]

    def titles(self, *kinds: Kind) -> dict[str, str]:
        """By name, for a menu."""
        return {one.name: one.title for kind in kinds for one in self.available(kind)}

    def load_text(self, name: str) -> str:
        """A book, or all that stands between the tags of the plays, speakers' names included."""
        content = self._load(name, "text")
        if isinstance(content, dict):
            return "\n".join(map(plays.without_tags, content.values()))
        assert isinstance(content, str)
        return content

    def load_plays(self, name: str = "shakespeare") -> dict[str, str]:
        """The XML of each play, in order of file name."""
        content = self._load(name, "text")
        if not isinstance(content, dict):
            raise InputError(f"{name!r} is not a set of plays.")
        return content

    def load_collection(self, name: str) -> Collection:
        content = self._load(name, "collection")
        assert isinstance(content, Collection)
        return content

    def load_file(self, name: str) -> "formats.File":
        """An added run, model or table of counts, for the readers in `lmir.formats`."""
        found = self._added_as(name, *_FILES)
        if found is None:
            raise self._unknown(name, *_FILES)
        content = self.load_added(found.name)
        if not isinstance(content, str):
            raise InputError(f"{name!r} is a {found.kind}, and not one file.")
        return formats.File(found.title, content.encode())

    def load_added(self, name: str) -> bundle.Content:
        return bundle.unpack(self.raw_bytes(name))

    def raw_bytes(self, name: str) -> bytes:
        raise InputError(f"Nothing called {name!r} has been added.")

    def _load(self, name: str, kind: Kind) -> bundle.Content:
        if found := self._added_as(name, kind):
            return self.load_added(found.name)
        dataset = CATALOGUE.get(name)
        if dataset is None or dataset.kind != kind:
            raise self._unknown(name, kind)
        if not self._has(dataset):
            raise InputError(f"{dataset.title} is not here. {self._how_to_get(dataset)}")
        return self._read(dataset)

    def _added_as(self, name: str, *kinds: Kind) -> Added | None:
        """By its name, or else by its title, which cannot hide a data set of the lab's own."""
        found = [one for one in self.added if one.name == name]
        if not found and name not in CATALOGUE:
            found = [one for one in self.added if one.title == name and one.kind in kinds]
        if len(found) > 1:
            names = ", ".join(repr(one.name) for one in found)
            raise InputError(f"Several have the title {name!r}. Oldest first, they are {names}.")
        return found[0] if found else None

    def _unknown(self, name: str, *kinds: Kind) -> InputError:
        known = [one.name for one in CATALOGUE.values() if one.kind in kinds]
        known += [repr(one.title) for one in self.added if one.kind in kinds]
        return InputError(
            f"No {' or '.join(kinds)} is called {name!r}. "
            + (f"The names are {', '.join(known)}. " if known else "")
            + "Your own comes from the Data page, or outside the lab from "
            f"{workspace.FILE_NAME} in the current folder."
        )

    def _how_to_get(self, dataset: DataSet) -> str:
        download = ", or run `lmir build` once to download it" * (dataset.name == "cranfield")
        return f"Set LMIR_DATA to a folder that has {dataset.files[0]}{download}."

    def _has(self, dataset: DataSet) -> bool:
        return dataset.paths() is not None

    def _read(self, dataset: DataSet) -> bundle.Content:
        return dataset.read(*dataset.paths() or [])


class DamagedDownloadError(ConnectionError):
    def __init__(self, dataset: DataSet) -> None:
        super().__init__(f"{dataset.title} came damaged. Reload the page.")
        self.name = dataset.name


@dataclass(frozen=True)
class Bundles(Library):
    """A site's data sets and those that its user has added, and how to get the bytes of each."""

    names: Sequence[str]
    read: Callable[[str], bytes]
    added: Sequence[Added] = ()

    def raw_bytes(self, name: str) -> bytes:
        return self.read(name)

    def _has(self, dataset: DataSet) -> bool:
        return dataset.name in self.names

    def _read(self, dataset: DataSet) -> bundle.Content:
        try:
            return bundle.unpack(self.read(dataset.name), is_ours=True)
        except bundle.DamagedError:
            raise DamagedDownloadError(dataset) from None

    def _how_to_get(self, dataset: DataSet) -> str:
        return "This copy of the lab was built without it."


class Workspace(Library):
    """This machine's data sets, and those in a saved workspace."""

    def __init__(self, path: Path) -> None:
        items = workspace.read_workspace(path)
        self.added = [Added(one.name, cast(Kind, one.kind), one.title) for one in items]
        self._bundles = {one.name: one.data for one in items}

    def raw_bytes(self, name: str) -> bytes:
        return self._bundles[name]


LOCAL = Library()
in_browser: Bundles | None = None  # set for the scripts that run there


def names() -> list[str]:
    """What can be loaded here: the lab's own data by name, and added data by title."""
    library = _library()
    own = [name for name, dataset in CATALOGUE.items() if library._has(dataset)]
    return [*own, *(one.title for one in library.added)]


def load_text(name: str) -> str:
    """A book such as "emma", the words of the plays, or an added text by its title."""
    return _library(name).load_text(name)


def load_plays(name: str = "shakespeare") -> dict[str, str]:
    """The XML of each play, in order of file name."""
    return _library(name).load_plays(name)


def load_collection(name: str) -> Collection:
    """Documents, topics and judgments: "scenes", "cranfield", or an added collection's title."""
    return _library(name).load_collection(name)


def load_file(name: str) -> "formats.File":
    """An added run, model or table of counts by its title, for the readers in `lmir.formats`."""
    return _library(name).load_file(name)


def _library(name: str = "") -> Library:
    saved = Path(workspace.FILE_NAME)
    return in_browser or (Workspace(saved) if name not in CATALOGUE and saved.is_file() else LOCAL)


def _outside_folders() -> Iterator[Path]:
    if folder := os.environ.get("LMIR_DATA"):
        yield Path(folder)
    yield cache_folder() / "data"


def _read_xml(*paths: Path) -> dict[str, str]:
    return {path.stem: formats.read_text(path) for path in paths}


def _read_scenes(*paths: Path) -> Collection:
    parsed = (parse_file(path, partial(plays.parse_play, name=path.stem)) for path in paths)
    scenes = [scene for play in parsed for scene in play.scenes]
    return with_simulated_topics(scenes, "scene")


def _read_declaration(*paths: Path) -> Collection:
    from lmir.formats.udhr import parse_articles  # the browser gets the result, so never needs it

    texts = {_LANGUAGES[path.stem]: formats.read_text(path) for path in paths}
    return Collection([one for name in texts for one in parse_articles(texts[name], name)])


def _book(name: str, title: str, file: str) -> DataSet:
    credit = "Project Gutenberg, public domain"
    return DataSet(name, "text", title, credit, (f"gutenberg/{file}.txt",), formats.read_text)


def _test_collection(name: str, title: str, credit: str, files: str) -> DataSet:
    paths = tuple(f"{name}/{file}" for file in files.split())

    def read(*files: Path) -> Collection:
        return formats.read_collection(*files)  # looked up only now: see lmir/formats/__init__.py

    return DataSet(name, "collection", title, credit, paths, read, False)


def _play_files(folder: str, names: str) -> tuple[str, ...]:
    return tuple(f"{folder}/{name}.xml" for name in sorted(names.split()))


_EIGHT = "a_and_c dream hamlet j_caesar macbeth merchant othello r_and_j"
_THE_REST = """all_well as_you com_err coriolan cymbelin hen_iv_1 hen_iv_2 hen_v hen_vi_1 hen_vi_2
    hen_vi_3 hen_viii john lear lll m_for_m m_wives much_ado pericles rich_ii rich_iii t_night
    taming tempest timon titus troilus two_gent win_tale"""
_EIGHT_PLAYS = _play_files("shakespeare", _EIGHT)
_ALL_PLAYS = _play_files("shakespeare-37", f"{_EIGHT} {_THE_REST}")
_MOBY = "Moby text, public domain; XML by Jon Bosak"
_LANGUAGES = {
    "eng": "English",
    "deu": "German",
    "nld": "Dutch",
    "swe": "Swedish",
    "fra": "French",
    "ita": "Italian",
    "spa": "Spanish",
    "por": "Portuguese",
}

CATALOGUE = {
    dataset.name: dataset
    for dataset in [
        _book("emma", "Emma (Austen)", "austen-emma"),
        _book("persuasion", "Persuasion (Austen)", "austen-persuasion"),
        _book("alice", "Alice in Wonderland (Carroll)", "carroll-alice"),
        _book("brown", "Father Brown (Chesterton)", "chesterton-brown"),
        _book("thursday", "The Man Who Was Thursday (Chesterton)", "chesterton-thursday"),
        _book("paradise", "Paradise Lost (Milton)", "milton-paradise"),
        DataSet("shakespeare", "text", "Shakespeare, 8 plays", _MOBY, _EIGHT_PLAYS, _read_xml),
        DataSet(
            "shakespeare-37",
            "text",
            "Shakespeare, 37 plays",
            _MOBY,
            _ALL_PLAYS,
            _read_xml,
            False,
        ),
        _test_collection(
            "cranfield",
            "Cranfield",
            "Cyril Cleverdon and the Cranfield judges",
            "cran.all.1400 cran.qry cranqrel",
        ),
        DataSet("scenes", "collection", "Shakespeare's scenes", _MOBY, _EIGHT_PLAYS, _read_scenes),
        _test_collection(
            "cacm", "CACM", "the CACM test collection", "cacm.all query.text qrels.text"
        ),
        _test_collection(
            "npl", "NPL", "the NPL (Vaswani) test collection", "doc-text.trec query-text.trec qrels"
        ),
        DataSet(
            "udhr",
            "collection",
            "The Universal Declaration of Human Rights in eight languages",
            "UDHR in Unicode, public domain",
            tuple(f"udhr/{code}.txt" for code in _LANGUAGES),
            _read_declaration,
            in_menus=False,
        ),
    ]
}
