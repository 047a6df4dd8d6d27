import random
import string
import tracemalloc

import pytest

from lmir import InputError, lm
from lmir.text import Analyzer, Lines, chunks, normalized, sentences

SAMPLE = "The dogs_ran, didn't they?!  Vitamin C"


@pytest.mark.parametrize(
    ("analyzer", "expected"),
    [
        (Analyzer(), "the dogs ran didn t they vitamin c"),
        (Analyzer("wordpunct", lowercase=False), "The dogs_ran , didn ' t they ?! Vitamin C"),
        (Analyzer(compounds=True), "the dogs ran didn't they vitamin c"),
        (Analyzer("wordpunct", compounds=True), "the dogs_ran , didn't they ?! vitamin c"),
        (Analyzer("whitespace"), "the dogs_ran, didn't they?! vitamin c"),
        (Analyzer(stop=True, stem=True), "dog ran vitamin c"),
        (Analyzer(stop=["THE", "t"], lowercase=False), "dogs ran didn they Vitamin C"),
        (Analyzer(pattern=r"(d)\w+"), "dogs_ran didn"),
    ],
)
def test_analyzers(analyzer, expected):
    assert analyzer(SAMPLE) == expected.split()


def test_characters_keep_one_space_between_words():
    assert Analyzer("characters")(" 绿茶 \n Ab ") == ["绿", "茶", " ", "a", "b"]


@pytest.mark.parametrize("tokens", ["words", "wordpunct"])
def test_combining_marks_stay_in_their_words(tokens):
    assert Analyzer(tokens)("हिन्दी भाषा cafe\u0301 İzmir") == ["हिन्दी", "भाषा", "café", "izmir"]


def test_porter_stems_match_his_paper():
    assert Analyzer(stem=True)("caresses ponies relational hopping") == [
        *("caress", "poni", "relat", "hop")
    ]


@pytest.mark.parametrize("seed", range(20))
def test_spans_give_the_same_terms_and_point_at_them(seed):
    rng = random.Random(seed)
    text = "".join(rng.choices([*"ab É\n.İ'茶\u0301", " the ", "running ", " ⟨unk⟩ "], k=40))
    tokens = rng.choice(["words", "wordpunct", "whitespace", "characters"])
    analyzer = Analyzer(tokens, lowercase=seed % 2 == 0, stop=seed % 3 == 0, stem=seed % 5 == 0)
    spans = list(analyzer.spans(text))
    assert [span.term for span in spans] == analyzer(text)
    for term, start, end in spans:
        assert term == " " or analyzer(normalized(text)[start:end]) == [term]


@pytest.mark.parametrize("tokens", ["words", "wordpunct", "whitespace", "characters"])
def test_a_long_text_is_read_in_parts_with_the_same_result(tokens, monkeypatch):
    words = ["ΟΔΟΣ", "e\u0301", "\u0301", "don't", "⟨unk⟩", "x" * 30, ",", " ", " " * 9, "\n"]
    text = "".join(random.Random(0).choices(words, k=300))
    analyzer = Analyzer(tokens, compounds=True)
    at_once = analyzer(text), sentences(text)
    for module in ("analyzer", "splitting"):
        monkeypatch.setattr(f"lmir.text.{module}.LONG", 4)
    assert (analyzer(text), sentences(text)) == at_once


@pytest.mark.natively
def test_one_endless_sentence_is_not_held_word_by_word(monkeypatch):
    for module in ("analyzer", "splitting"):
        monkeypatch.setattr(f"lmir.text.{module}.LONG", 1_000)
    text = "tea and milk " * 20_000
    tracemalloc.start()
    [sentence] = sentences(text)
    assert len(Analyzer()(sentence)) == 60_000
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 6 * len(text)  # a string for each word would take 12 times


def test_every_ascii_character_but_a_letter_or_digit_parts_two_words():
    for character in map(chr, range(128)):
        joined = character in string.ascii_letters + string.digits
        expected = [f"x{character}y"] if joined else ["x", "y"]
        assert Analyzer(lowercase=False)(f"x{character}y") == expected


def test_titles_and_initials_end_no_sentence():
    text = 'Mr. Knightley met G. K. Brown. "Oh! dear," said I. "Why?" She left\n \nCHAPTER II'
    assert sentences(text) == [
        "Mr. Knightley met G. K. Brown.",
        '"Oh! dear," said I.',
        '"Why?"',
        "She left",
        "CHAPTER II",
    ]


@pytest.mark.parametrize("options", [{"tokens": "word"}, {"pattern": "("}, {"stop": "english"}])
def test_bad_options_are_refused(options):
    with pytest.raises(InputError):
        Analyzer(**options)


@pytest.mark.parametrize(
    "cut",
    [
        "यह घर है। |वह पेड़ है।",
        "यह घर है।|वह पेड़ है॥ |ok",
        "هل أنت هنا؟ |نعم۔ |لا",
        "ሰላም ነው። |ደህና ነኝ።",
        "「好。」|iPhone很好！？|３．５是数。",
        "ეს სახლია. |ის ხეა.",
        "It was late.--|He went home.—|She stayed!--so he said?--|No.",
        '"Indeed."--|"Poor man!--" |Mr.--Smith left.',
        "« Il est tard. » |Elle part. |„Ja.“ |Er ging.",
        "It costs 3.5 at example.Com.",
    ],
)
def test_sentences_end_in_any_script_and_before_a_dash(cut):
    assert sentences(cut.replace("|", "")) == [part.strip() for part in cut.split("|")]


def test_lines_are_sentences_whatever_is_in_them():
    text = Lines("the fox ran\n\nOh! No\na  jay")
    assert sentences(text) == ["the fox ran", "Oh! No", "a jay"]
    assert [one for part in chunks(text, 8) for one in sentences(part.text)] == sentences(text)


@pytest.mark.parametrize("tokens", ["words", "wordpunct", "whitespace"])
def test_the_mark_for_an_unknown_word_is_that_symbol(tokens):
    assert Analyzer(tokens, stem=True)("The ⟨unk⟩ runs") == ["the", lm.UNKNOWN, "run"]
    assert Analyzer("characters")("a ⟨unk⟩") == ["a", " ", lm.UNKNOWN]
