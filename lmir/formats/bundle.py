"""The form in which a data set travels to the browser: versioned JSON, gzipped."""

import gzip
import json
import zlib
from typing import Any, cast

from lmir.errors import InputError
from lmir.formats.collection import Collection
from lmir.formats.limits import MAX_BYTES, check_json_nesting
from lmir.ir import Document

VERSION = 1
_GZIP = 31

Content = str | dict[str, str] | Collection  # a text, some named files, or a test collection


def pack(content: Content) -> bytes:
    fields: dict[str, Any]
    if not isinstance(content, Collection):
        fields = {"text": content}
    else:
        fields = {
            "documents": [list(vars(document).values()) for document in content.documents],
            "topics": content.topics,
            "qrels": content.qrels,
            "grade_names": list(content.grade_names.items()),
            "simulated": content.simulated,
        }
    text = json.dumps({"version": VERSION, **fields}, ensure_ascii=False, separators=(",", ":"))
    return gzip.compress(text.encode(), compresslevel=6, mtime=0)


def unpack(bundle: bytes) -> Content:
    """A bundle may come from someone's workspace file, so nothing about it is taken on trust."""
    try:
        # Not gzip's read(limit), which sets the whole limit aside before it starts.
        unzipper = zlib.decompressobj(wbits=_GZIP)
        text = unzipper.decompress(bundle, 4 * MAX_BYTES).decode()
        if not unzipper.eof:
            raise EOFError
        check_json_nesting(text, "A data file")
        fields = json.loads(text)
        if fields["version"] != VERSION:
            raise InputError("A data file is from a newer version of the lab. Reload the page.")
        if "text" in fields:
            return cast(Content, fields["text"])
        documents = [Document(*values) for values in fields["documents"]]
        names = dict(fields["grade_names"])
        return Collection(documents, fields["topics"], fields["qrels"], names, fields["simulated"])
    except InputError:
        raise
    except (EOFError, ValueError, LookupError, TypeError, zlib.error):
        raise InputError(
            "A data file is damaged. Reload the page, or add the data again."
        ) from None


def is_intact(bundle: bytes) -> bool:
    try:
        return bool(gzip.decompress(bundle))
    except (OSError, EOFError, zlib.error):
        return False
