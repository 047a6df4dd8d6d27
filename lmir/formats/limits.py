"""How much the readers take. Past these they refuse at once, before the memory is spent."""

from itertools import accumulate

from lmir.errors import InputError

MAX_BYTES = 50 * 2**20
MAX_DOCUMENTS = 200_000
MAX_NESTING = 100

_NOT_STRUCTURE = bytes(byte for byte in range(256) if byte not in b'"[]{}')


def check_bytes(size: int, what: str = "The files are") -> None:
    if size > MAX_BYTES:
        raise InputError(f"{what} over the limit of {MAX_BYTES >> 20} MB after unpacking.")


def check_documents(count: int) -> None:
    if count > MAX_DOCUMENTS:
        raise InputError(f"there are more than {MAX_DOCUMENTS:,} documents, which is the limit.")


def check_nesting(depth: int, where: str) -> None:
    if depth > MAX_NESTING:
        raise InputError(f"{where} is nested more than {MAX_NESTING} levels deep.")


def check_json_nesting(text: str, where: str) -> None:
    """Python's JSON reader recurses, and in the browser deep recursion kills the interpreter."""
    if text.count("[") + text.count("{") > MAX_NESTING:
        unescaped = text.encode(errors="replace").replace(b"\\\\", b"").replace(b'\\"', b"")
        brackets = b"".join(unescaped.translate(None, _NOT_STRUCTURE).split(b'"')[::2])
        check_nesting(max(accumulate(1 if b in b"[{" else -1 for b in brackets), default=0), where)
