"""Every form of file that can be added, and how to tell them apart."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Any, Literal

from lmir.errors import InputError
from lmir.formats import records, smart, trec
from lmir.formats.arpa import parse_arpa
from lmir.formats.counts import parse_counts
from lmir.formats.judgments import parse_judgments
from lmir.formats.limits import check_documents
from lmir.formats.markup import markdown_text, markup_text
from lmir.formats.runs import parse_run
from lmir.ir import Document

Role = Literal["text", "documents", "topics", "judgments", "run", "model", "counts", "nothing"]


@dataclass(frozen=True)
class Form:
    title: str
    role: Role
    parse: Callable[[str], Any]  # a form with columns gives `Records`


def _lines(text: str) -> list[Document]:
    """A document's id is its line number."""
    check_documents(len(re.findall(r"(?m)^[^\S\n]*\S", text)))
    return [
        Document(str(n), line.strip()) for n, line in enumerate(text.split("\n"), 1) if line.strip()
    ]


FORMS = {
    "text": Form("Plain text", "text", str),
    "markdown": Form("Markdown", "text", markdown_text),
    "markup": Form("HTML or XML", "text", markup_text),
    "smart-documents": Form("Documents: SMART", "documents", smart.parse_documents),
    "trec-documents": Form("Documents: TREC", "documents", trec.parse_documents),
    "json-documents": Form("Documents: JSON Lines", "documents", records.parse_json_lines),
    "table-documents": Form("Documents: CSV or TSV", "documents", records.parse_table),
    "line-documents": Form("Documents: one on each line", "documents", _lines),
    "smart-topics": Form("Topics: SMART", "topics", smart.parse_topics),
    "trec-topics": Form("Topics: TREC", "topics", trec.parse_topics),
    "json-topics": Form("Topics: JSON Lines", "topics", records.parse_json_lines),
    "table-topics": Form("Topics: CSV or TSV", "topics", records.parse_table),
    "line-topics": Form(
        "Topics: one on each line", "topics", lambda text: [(d.id, d.text) for d in _lines(text)]
    ),
    "judgments": Form("Judgments", "judgments", parse_judgments),
    "graded-judgments": Form(
        "Judgments: three columns, higher is better",
        "judgments",
        lambda text: parse_judgments(text, cranfield=False),
    ),
    "cranfield-judgments": Form(
        "Judgments: Cranfield's, 1 is best",
        "judgments",
        lambda text: parse_judgments(text, cranfield=True),
    ),
    "run": Form("A TREC run", "run", parse_run),
    "arpa": Form("An ARPA model", "model", parse_arpa),
    "counts": Form("A table of counts", "counts", parse_counts),
    "skip": Form("Leave out", "nothing", str),
}

_ABOUT_TOPICS = re.compile(r"quer|topic|question|\.qry", re.IGNORECASE)


def guess_form(name: str, text: str, role: Role | None = None) -> str:
    """From the file's beginning, and from its name where documents and topics look alike."""
    path, head = PurePosixPath(name.lower()), text[:20_000].lstrip()
    lines = [line for line in head.split("\n")[:30] if line.strip() and not line.startswith("#")]
    lines = lines[:-1] if len(lines) > 2 else lines  # the last may be cut short
    kind = role or ("topics" if _ABOUT_TOPICS.search(path.name) else "documents")
    if re.search(r"(?im)^\s*\\data\\\s*$", head):
        return "arpa"
    if smart.is_smart(head):
        return f"smart-{kind}"
    if re.search(r"(?i)<docno>", head):
        return "trec-documents"
    if re.search(r"(?is)<top>.*<num>", head):
        return "trec-topics"
    if role is None and (
        _are_judgments(lines) or ("qrel" in path.stem and "readme" not in path.name)
    ):
        return "judgments"
    if (
        role is None
        and lines
        and all(re.match(r"\s*\S+\s+Q?0\s+\S+\s+\d+\s+[-+.\d]", line) for line in lines)
    ):
        return "run"
    if re.match(r'\{\s*"', head) or path.suffix == ".jsonl":
        return f"json-{kind}"
    if role is None and len(lines) > 1 and _are_counts(lines):
        return "counts"
    tabbed = len(lines) > 1 and all(re.match(r"[^\s]+\t\S", line) for line in lines)
    if path.suffix in (".csv", ".tsv") or tabbed or records.has_header(head):
        return f"table-{kind}"
    if role:
        if re.search(r"(?im)^\s*(<doc>|<top>|\.I\s)", head):
            return f"{'trec' if '<' in head else 'smart'}-{role}"
        return f"line-{role}"
    if path.suffix in (".md", ".markdown"):
        return "markdown"
    is_markup = path.suffix in (".html", ".htm", ".xml", ".xhtml") or re.match(
        r"(?i)<(\?xml|!doctype|html)", head
    )
    return "markup" if is_markup else "text"


def _are_judgments(lines: list[str]) -> bool:
    if lines and re.search(
        r"(?i)(query|topic|q)[-_ ]?id\W+.*\b(score|rel|relevance|grade|label)\W*$", lines[0]
    ):
        return True
    row = r"\s*(\S+\s+Q?\d\s+\S+\s+-?\d|\d+\s+\d+\s+-?\d|\d+\s+\d+\s+0\s+0(\.0+)?)\s*"
    return bool(lines) and all(re.fullmatch(row, line) for line in lines)


def _are_counts(lines: list[str]) -> bool:
    if any(len(line.split()) > 30 for line in lines) or not re.search(r"[\s,;]\d+\s*$", lines[-1]):
        return False
    try:
        text = "\n".join(lines)
        return max(map(len, parse_counts(text))) <= 5 and not records.has_header(text)
    except InputError:
        return False
