import re

import pytest
from markupsafe import Markup

from lmir import lab
from lmir.lab import pages
from lmir.resources import ROOT
from lmir.site.lessons import lessons

PROMPTS = [one for lesson in lessons().values() for one in (*lesson["try"], *lesson["textbooks"])]
MANUAL = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def test_every_teaching_page_has_a_lesson():
    assert set(lessons()) == {name for name in pages.NAMES if pages.load(name).has_script}


@pytest.mark.parametrize("prompt", PROMPTS, ids=lambda prompt: prompt["text"][:30])
def test_a_prompt_sets_real_controls_to_valid_values(prompt):
    state = pages.load(prompt["page"]).state(prompt["settings"])
    assert [state.control(name).problem for name in prompt["settings"]] == [""] * len(
        prompt["settings"]
    )


@pytest.mark.parametrize(
    ("preset", "panel", "answers"),
    [
        ("I am Sam", "sentence", ["P(I | ⟨s⟩) 2/3", "P(am | I) 2/3", "P(Sam | am) 1/2"]),
        ("add-one on characters", "sentence", ["4/7"]),
        ("three colours", "passage", ["1.894646"]),
        ("character bigrams", "passage", ["1.189207"]),
        ("example 12.3", "repair", ["0.01172", "−5.5452"]),  # 3/256, and ln 1/256
        ("Rocchio on six", "by_hand", ["0.600", "0.587", "1.300", "0.467", "−0.267"]),
        ("exercise 8.8", "calculator", ["0.492857"]),
        ("paired t-test", "typed_test", ["0.896558", "0.393304"]),
    ],
)
def test_a_preset_gives_its_textbooks_answer(preset, panel, answers):
    [prompt] = [one for one in PROMPTS if preset in one["text"]]
    shown = Markup(lab.render(f"{prompt['page']}/{panel}", prompt["settings"]).html).striptags()
    assert [answer for answer in answers if answer not in shown] == []


@pytest.mark.parametrize(
    "page", [p for p in MANUAL if "```python" in p.read_text("utf-8")], ids=lambda p: p.name
)
def test_the_manuals_examples_run_and_print_what_they_say(page, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    code = "\n".join(re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.DOTALL))
    exec(code, {})
    printed = capsys.readouterr().out
    assert printed
    assert [said for said in re.findall(r"# prints (.*)", code) if said not in printed] == []


def test_the_manuals_links_lead_somewhere():
    links = [
        page.parent / to
        for page in MANUAL
        for to in re.findall(r"\]\(([^)#:]+)[#)]", page.read_text("utf-8"))
    ]
    assert [link for link in links if not link.exists()] == []
