"""The index that the build makes ahead."""

import pytest

from lmir import ir, text
from lmir.lab.ir import prebuilt

DOCUMENTS = [
    ir.Document("a", "café au lait au lait", "Café"),
    ir.Document("b", ""),
    ir.Document("c", "lait chaud"),
]
WORDS = text.Analyzer("words")


@pytest.fixture
def found(tmp_path, monkeypatch):
    monkeypatch.setattr(prebuilt, "FOLDER", tmp_path)
    packed = prebuilt.packed(ir.Index(DOCUMENTS, WORDS).postings)
    (tmp_path / prebuilt.file_name("drinks", WORDS)).write_bytes(packed)
    return prebuilt.find("drinks", WORDS)


def test_it_comes_back_with_every_count_and_its_titles(found):
    index = ir.Index(DOCUMENTS, WORDS, inverted=found)
    assert index.postings.docs is found.docs
    assert list(map(index.counts, "abc")) == [
        {"café": 2, "au": 2, "lait": 2},
        {},
        {"lait": 1, "chaud": 1},
    ]
    assert index.postings.title_lengths.tolist() == [1, 0, 0]


@pytest.mark.parametrize(
    "change", [{"tokens": "whitespace"}, {"lowercase": False}, {"stop": True}, {"stem": True}]
)
def test_it_serves_no_other_analyzer_or_collection(found, change):
    assert prebuilt.find("drinks", text.Analyzer(**change)) is None
    assert prebuilt.find("other", WORDS) is None
