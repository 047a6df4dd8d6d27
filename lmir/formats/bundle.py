"""The form in which a data set travels to the browser: versioned JSON, gzipped."""

import gzip
import json
import zlib
from dataclasses import astuple
from typing import Any, cast

from lmir.errors import InputError
from lmir.formats.collection import Collection
from lmir.ir import Document

VERSION = 1

Content = str | dict[str, str] | Collection  # a text, some named files, or a test collection


def pack(content: Content) -> bytes:
    fields: dict[str, Any]
    if not isinstance(content, Collection):
        fields = {"text": content}
    else:
        fields = {
            "documents": [astuple(document) for document in content.documents],
            "topics": content.topics,
            "qrels": content.qrels,
            "grade_names": list(content.grade_names.items()),
            "simulated": content.simulated,
        }
    text = json.dumps({"version": VERSION, **fields}, ensure_ascii=False, separators=(",", ":"))
    return gzip.compress(text.encode(), compresslevel=6, mtime=0)


def unpack(bundle: bytes) -> Content:
    try:
        fields = json.loads(gzip.decompress(bundle))
    except (OSError, EOFError, ValueError, zlib.error):
        raise InputError("A data file of this site is damaged. Reload the page.") from None
    if fields["version"] != VERSION:
        raise InputError("A data file is from another version of the lab. Reload the page.")
    if "text" in fields:
        return cast(Content, fields["text"])
    return Collection(
        [Document(*values) for values in fields["documents"]],
        fields["topics"],
        fields["qrels"],
        dict(fields["grade_names"]),
        fields["simulated"],
    )
