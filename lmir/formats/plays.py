"""Shakespeare's plays in Jon Bosak's XML."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from xml.etree import ElementTree

from lmir.errors import InputError
from lmir.ir import Document


@dataclass(frozen=True)
class Play:
    title: str
    speeches: list[str]  # the spoken lines alone: no speakers' names, no stage directions
    scenes: list[Document]


def parse_play(xml: str, name: str) -> Play:
    """Scenes get ids such as `name`-1.3, for act 1, scene 3."""
    try:
        root = ElementTree.fromstring(xml)
    except ElementTree.ParseError as error:
        raise InputError(f"this is not well-formed XML ({error}).") from None
    title = root.findtext("TITLE", name)
    scenes = [
        Document(
            f"{name}-{act_number}.{scene_number}",
            "\n\n".join(_paragraphs(scene)),
            f"{title}, {act.findtext('TITLE')}, {scene.findtext('TITLE')}",
        )
        for act_number, act in enumerate(root.iter("ACT"), start=1)
        for scene_number, scene in enumerate(act.iter("SCENE"), start=1)
    ]
    speeches = ["\n".join(map(_spoken, speech.iter("LINE"))) for speech in root.iter("SPEECH")]
    return Play(title, speeches, scenes)


def without_tags(xml: str) -> str:
    """The raw text, entities and all, so that its counts are those of the file's own tokens."""
    return re.sub(r"<[^>]*>|-->", " ", xml)


def _paragraphs(scene: ElementTree.Element) -> Iterator[str]:
    for part in scene:
        if part.tag != "TITLE":
            lines = list(part) if part.tag == "SPEECH" else [part]
            yield "\n".join("".join(line.itertext()).strip() for line in lines)


def _spoken(line: ElementTree.Element) -> str:
    return "".join([line.text or "", *(direction.tail or "" for direction in line)]).strip()
