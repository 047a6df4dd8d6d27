"""The Classify page, used through its controls."""

import pytest
from pytest import approx

from lmir import formats, text
from tests.pages.reader import Reader
from tests.panels import adding, shown
from tests.saved import saved_rows


def table(rows):
    return formats.read_collection(formats.File("a.csv", rows.replace("/", "\n").encode()))


SESSION = adding(
    mail=(
        "collection",
        "Mail",
        table("text,label/win cash,spam/free cash,Spam/see you,ham/no label,/free lunch,ham"),
    ),
    more=("collection", "More", table("text,label/cash now,spam/you win,ham/cash cash,ham")),
    odd=("collection", "Odd", table("text,label/cash now,spam/ham and eggs,menu")),
    bare=("collection", "Bare", table("id,text/a7,=1+1 cash/b2,see you/c3,!?")),
    one=("text", "Names", text.Lines("anna\n\nmaria. julia")),
    two=("text", "Names", text.Lines("bob\ntom")),
)


def test_typed_classes_by_hand(lab):
    # V = 9. "funny" is 2 of the 8 good words, and 1 of the 8 bad ones.
    lab.open("classify").set("classes", "typed").set("sample", "funny zebra")
    assert lab.texts("#evidence th.skipped") == ["zebra"]
    lab.set("sample", "funny warm")  # 2/5 × 3 × 2 against 3/5 × 2 × 1
    assert lab.text("#verdict") == "good is likeliest, at 66.7%."
    assert lab.set("equal_priors", True).text("#verdict") == "good is likeliest, at 75.0%."
    assert "3/17" in lab.click("#evidence td.own button").text("#working")
    lab.set("sample", "zebra")
    assert lab.text("#verdict").startswith("2 classes tie")
    assert "only the priors decide" in lab.text("#skipped")


def test_a_cell_opens_its_mistakes_and_each_is_wrong_in_the_first_card_too(lab):
    lab.open("classify")
    cell = lab.all("#confusion tbody tr")[1].select("td")[2]  # German, called Dutch
    lab.click(f"#confusion button[data-set='{cell.button['data-set']}']")
    assert lab.text("#opened") == f"German, wrongly called Dutch: {cell.text.strip()} texts"
    assert lab.click("#mistakes button").text("#verdict").startswith("Dutch is likeliest")


def test_both_curves_rise_and_pass_through_the_held_out_accuracy():
    rows = saved_rows("classify/mistakes/held-out.csv")
    accuracy = sum(row["True class"] == row["Said"] for row in rows) / len(rows)
    lengths = [row["Accuracy"] for row in saved_rows("classify/by_length/by-length.csv")]
    amounts = [row["Accuracy"] for row in saved_rows("classify/by_amount/by-amount.csv")]
    assert lengths[0] < lengths[1] == approx(accuracy) == amounts[-1]
    assert amounts == sorted(amounts)
    assert lengths[-1] == 1


def test_a_labelled_table_is_tested_on_another():
    lab = Reader(SESSION).open("classify").set("classes", "mail").set("test", "more")
    assert lab.text("#unlabelled") == "Left out: 1 row with no label."
    assert lab.texts("#confusion tbody td:not(.measure)") == ["1", "0", "2", "0"]
    assert lab.texts("#confusion tfoot .measure") == ["33.3% 1/3", "–"]
    assert "33.3% 1/3" in lab.set("file", "more").text("#agreement")


def test_every_row_of_a_test_file_is_saved_with_its_label():
    settings = {"classes": "mail", "test": "none", "file": "bare"}
    rows = saved_rows("classify/labels/labels.csv", settings, SESSION)
    assert [list(row.values()) for row in rows] == [
        ["a7", "'=1+1 cash", "spam", approx(3 / 4), approx(1 / 4)],
        ["b2", "see you", "ham", approx(1 / 5), approx(4 / 5)],
        ["c3", "!?", "spam", 0.5, 0.5],
    ]
    rows = saved_rows("classify/labels/labels.csv", settings | {"file": "one"}, SESSION)
    assert [(row["Id"], row["Text"]) for row in rows] == [("1", "anna"), ("3", "maria. julia")]


def test_added_texts_are_classes_even_under_one_title():
    lab = Reader(SESSION).open("classify").set("classes", "texts").set("tokens", "pieces")
    assert lab.texts("#evidence tbody th") == ["Names", "Names (2)"]
    assert lab.set("sample", "bob").text("#verdict").startswith("Names (2) is")


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"examples": "a: x\nb:"}, "The class “b” has no text"),
        ({"examples": "a: x\na: y\nb: ?!", "test": "20"}, "The class “b” has no text"),
        ({"examples": "a: x\nA\ty"}, "at least two classes, but there is only “a”"),
        ({"examples": ""}, "there are none"),
        ({"examples": "a: x\n\njust text"}, "Line 3 has no label"),
        ({"examples": "\n".join(f"{n}: x" for n in range(61))}, "the limit is 60"),
        ({"examples": "a: x\nb: y", "test": "20"}, "No class has a second example"),
        ({}, "hold out some examples"),
        ({"classes": "texts", "text_2": "none"}, "there is only “Names”"),
        ({"classes": "texts", "text_2": "one"}, "The same text is chosen for two classes"),
        ({"classes": "bare"}, "“Bare” has no labels"),
        ({"classes": "mail", "test": "odd"}, "the label “menu”, but no class has"),
    ],
)
def test_classes_that_cannot_be_used_get_a_message(settings, message):
    assert message in shown("classify/confusion", {"classes": "typed"} | settings, SESSION)


def test_large_classes_are_counted_only_to_order_three(lab, monkeypatch):
    monkeypatch.setattr("lmir.lab.pages.classify.training.LARGE", 5)
    lab.open("classify", classes="typed", examples="a: x y z\nb: z y w", sample="x y", order=4)
    assert "over 5 tokens, so the order can be at most 3" in lab.text(".nothing")
    assert lab.set("order", 3).text("#verdict").startswith("a is likeliest")
