"""The form in which a data set travels to the browser: versioned JSON, gzipped."""

import gzip
import json
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, cast

from lmir.errors import InputError
from lmir.formats.collection import Collection
from lmir.formats.limits import MAX_BYTES, check_json_nesting
from lmir.ir import Document
from lmir.text import Lines

VERSION = 2
_GZIP = 31

Content = str | dict[str, str] | Collection  # a text, some named files, or a test collection


class DamagedError(InputError):
    pass


def pack(content: Content, origin: Mapping[str, object] | None = None) -> bytes:
    """`origin` says how the content was read from a user's files.

    A bundle has the lowest version that can hold it. Version 2 adds `lines`, `labels` and `origin`.
    """
    fields: dict[str, Any] = {"text": content}
    additions: dict[str, object] = {"lines": isinstance(content, Lines), "origin": origin}
    if isinstance(content, Collection):
        fields = {
            "documents": [[d.id, d.text, d.title, d.source, d.year] for d in content.documents],
            "topics": content.topics,
            "qrels": content.qrels,
            "grade_names": list(content.grade_names.items()),
            "simulated": content.simulated,
        }
        additions["labels"] = {d.id: d.label for d in content.documents if d.label}
    additions = {name: value for name, value in additions.items() if value}
    fields = {"version": VERSION if additions else 1, **fields, **additions}
    text = json.dumps(fields, ensure_ascii=False, separators=(",", ":"))
    return gzip.compress(text.encode(), compresslevel=6, mtime=0)


def unpack(bundle: bytes, *, is_ours: bool = False) -> Content:
    """One that `is_ours` comes from the site's own build, so only damage is looked for."""
    with _opened(bundle, is_ours=is_ours) as fields:
        if "text" in fields:
            return Lines(fields["text"]) if fields.get("lines") else cast(Content, fields["text"])
        labels = dict(fields.get("labels", {}))
        documents = [Document(*[*one, labels.get(one[0], "")]) for one in fields["documents"]]
        names = dict(fields["grade_names"])
        return Collection(documents, fields["topics"], fields["qrels"], names, fields["simulated"])


def origin(bundle: bytes) -> dict[str, Any]:
    with _opened(bundle) as fields:
        return dict(fields.get("origin") or {"simulate": fields.get("simulated", False)})


@contextmanager
def _opened(bundle: bytes, *, is_ours: bool = False) -> Iterator[dict[str, Any]]:
    """A bundle may come from someone's workspace file, so by default nothing is taken on trust."""
    try:
        # Not gzip's read(limit), which sets the whole limit aside before it starts.
        unzipper = zlib.decompressobj(wbits=_GZIP)
        text = unzipper.decompress(bundle, 4 * MAX_BYTES).decode()
        if not unzipper.eof:
            raise EOFError
        if not is_ours:
            check_json_nesting(text, "A data file")
        fields = json.loads(text)
        if fields["version"] > VERSION:
            raise InputError("A data file is from a newer version of the lab. Reload the page.")
        yield fields
    except InputError:
        raise
    except (EOFError, ValueError, LookupError, TypeError, zlib.error):
        raise DamagedError(
            "A data file is damaged. Reload the page, or add the data again."
        ) from None
