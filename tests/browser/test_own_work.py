"""Adding data and code, keeping it, and taking results away."""

import csv
import io
import json
from pathlib import Path
from xml.etree import ElementTree

import ir_measures
import pytest

from tests.browser.harness import Tab
from tests.browser.test_search import documents
from tests.package.test_adding import tarred

FIRST_FORMAT = Path(__file__).with_name("workspace-1.json")


def pick(tab, files, control="#files"):
    payload = [
        {"name": name, "mimeType": "text/plain", "buffer": data} for name, data in files.items()
    ]
    tab.page.set_input_files(control, payload)
    return tab.settle()


def add(tab, files, name):
    pick(tab.open("data"), files).set("name", name).click("#add")
    tab.page.wait_for_selector(f"#shelf >> text={name}")
    return tab.settle()


def saved(tab, card, file):
    menu = tab.page.locator(".card", has=tab.page.locator(card)).locator(".save")
    menu.evaluate("menu => { menu.open = true }")
    with tab.page.expect_download() as download:
        menu.get_by_text(file, exact=True).click()
    menu.evaluate("menu => { menu.open = false }")
    return Path(download.value.path()).read_bytes()


def run(tab, kind, code):
    tab.set(kind, code).page.click(f"#run-{kind}")
    return tab


def test_a_collection_is_previewed_corrected_kept_and_removed(new_tab, browser, host):
    tab = pick(
        new_tab.open("data"),
        {
            "drinks.csv": "Drinks;;\nID;Name;Notes\nt;thé;hot and sweet\nm;milk;cold".encode(
                "cp1252"
            )
        },
    )
    assert "2 documents, 2 simulated topics" in tab.text(".found")
    tab.set("title_0", "Name")
    assert tab.texts("#file-0 tbody td")[:3] == ["t", "thé", "hot and sweet"]
    tab.click("#add").page.wait_for_selector("#shelf")

    tab.page.reload()
    tab.settle().click("#shelf a").set("query", "thé")
    assert documents(tab) == ["t"]

    (host[0] / "other").symlink_to(host[0] / "course/lab")
    neighbour = tab.context.new_page()
    tab.context.unroute_all()
    neighbour.goto(f"{host[1]}other/#/data")
    neighbour.wait_for_selector("html[data-engine=ready]")
    assert neighbour.locator("#shelf").count() == 0

    tab.page.once("dialog", lambda dialog: dialog.accept())
    tab.open("data").click("[data-remove]").page.wait_for_selector("#shelf", state="detached")
    tab.page.reload()
    assert "Nothing yet" in tab.settle().text("[data-panel='data/shelf']")


def test_cranfields_archive_gives_the_reference_map(new_tab, data):
    tab = add(new_tab, {"cran.tar.gz": tarred(data("cranfield").iterdir())}, "Mine")
    assert "1,400 documents, 225 topics (225 judged), 1,837 judgments" in tab.text("#shelf")
    assert tab.click("#shelf a").set("tokens", "whitespace").text("#map-a .num") == "0.2127"


def test_links_and_workspaces_carry_data_to_another_browser(new_tab, browser):
    tab = add(new_tab, {"tea.md": b"# Tea\n\ntea is *hot*"}, "Small")
    tab.click("#shelf a").set("method", "greedy").set("start", "tea").set("length", 2).click(
        "#copy-link"
    )
    link = tab.page.evaluate("navigator.clipboard.readText()")
    add(tab, {"alice.txt": Path("data/gutenberg/carroll-alice.txt").read_bytes()}, "Large")
    tab.click("#shelf a >> text=Large").click("#copy-link")
    tab.page.wait_for_selector("#notice >> text=too large to travel")
    with tab.open("data").page.expect_download() as download:
        tab.page.click("#save-workspace")

    other = Tab(browser, tab.url)
    other.page.goto(link)
    assert other.settle().text("#generated") == "tea is hot"
    pick(other.open("data"), {"bad.json": b"[[["}, "#open-workspace")
    other.page.wait_for_selector("#notice >> text=Nothing was changed")
    pick(other, {"mine.json": Path(download.value.path()).read_bytes()}, "#open-workspace")
    other.page.wait_for_selector("#shelf >> text=Large")
    assert other.texts("#shelf tbody th") == ["Small", "Large"]
    other.context.close()


def test_a_workspace_of_the_first_format_opens_whole_and_runs_nothing(new_tab):
    tab = pick(new_tab.open("data"), {"old.json": FIRST_FORMAT.read_bytes()}, "#open-workspace")
    tab.page.wait_for_selector("#shelf")
    assert tab.texts("#shelf tbody th") == [
        one["title"] for one in json.loads(FIRST_FORMAT.read_text())["items"]
    ]
    assert tab.settle().texts("#runs tbody td")[0] == "0.5000"
    assert (
        tab.click("#shelf a >> text=Counts").set("sentence", "i want").texts("#factors .frac")[1]
        == "827/2533"
    )
    assert documents(tab.open("data").click("#shelf a >> text=Drinks")) == ["t"]
    assert "Tea" in tab.open("evaluate", text="own").text("#added-models")
    assert "while True" in tab.open("code").value("ranker")
    assert "has not been run" in tab.open("search", model="custom").text(
        "[data-panel='search/results']"
    )
    assert len(tab.page.workers) == 1


def test_a_full_store_says_so_and_loses_nothing(new_tab):
    tab = add(new_tab, {"a.txt": b"first"}, "Kept")
    tab.page.evaluate(
        "() => { IDBObjectStore.prototype.put = () => { throw new DOMException('', "
        "'QuotaExceededError') } }"
    )
    add(tab, {"b.txt": b"second"}, "Unstored")
    assert "full or blocked" in tab.text("#notice")
    tab.page.reload()
    assert tab.settle().texts("#shelf tbody th") == ["Kept"]


def test_own_code_stands_beside_the_built_in_models(new_tab):
    tab = new_tab.open("code")
    run(tab, "ranker", "def term_score(tf):\n    return 1 / tf").settle()
    assert "Line 2" in tab.text("[data-panel='code/ranker_result']")

    run(tab, "ranker", "while True: pass").page.wait_for_timeout(500)
    tab.page.click("#stop")
    assert tab.settle().value("ranker") == "while True: pass"

    tab.click("#template-ranker")
    vandal = "import math\nlog_ = math.log\nmath.log = math.log1p = None\n"
    run(
        tab, "ranker", vandal + tab.value("ranker").replace("from math import log", "log = log_")
    ).settle()
    tab.click("#run-smoother")
    tab.open("search", model="custom", b_model="jm", b_weight=0.5)
    assert tab.texts("#left-ranking .score") == tab.texts("#right-ranking .score")
    assert tab.text("#map-a .num") == tab.text("#map-b .num")
    tab.open("experiments", model="custom", rm3="off")
    assert (tab.text("#measures tbody th"), tab.value("tuned")) == ("A: Your ranker", "x")
    tab.open("evaluate", text="own", smoothing="custom", discount=0.5)
    assert tab.texts("[data-smoother=custom] td") == tab.texts("[data-smoother=absolute] td")

    tab.open("code").page.reload()
    assert "log_" in tab.settle().value("ranker")
    assert len(tab.page.workers) == 1


def test_tables_and_charts_are_saved(tab):
    tab.open("ngrams", corpus="=1+1 @x -2", tokens="whitespace", sentence="=1+1 @x -2")
    rows = list(
        csv.reader(io.StringIO(saved(tab, "#heat-table", "heat-table.csv").decode("utf-8-sig")))
    )
    assert (rows[0][1:4], rows[1][:3]) == (["'=1+1", "'@x", "-2"], ["⟨s⟩", "1.00", "0"])
    tab.open("sparsity")
    drawing = ElementTree.fromstring(saved(tab, "#zipf-chart", "zipf-chart.svg"))
    assert any(
        path.get("stroke", "").startswith("rgb")
        for path in drawing.iter("{http://www.w3.org/2000/svg}path")
    )
    assert saved(tab, "#zipf-chart", "zipf-chart.png").startswith(b"\x89PNG")
    assert saved(tab.open("ngrams", smoothing="modified"), "#arpa-fold", "model.arpa").startswith(
        b"\\data\\"
    )


def test_an_exported_run_scores_the_same_elsewhere(tab):
    tab.open("experiments", rm3="off", model="jm", weight=0)
    run_file, qrels = (
        saved(tab, "#measures", name).decode() for name in ("system-A.run", "judgments.qrels")
    )
    theirs = ir_measures.calc_aggregate(
        [ir_measures.AP], ir_measures.read_trec_qrels(qrels), ir_measures.read_trec_run(run_file)
    )
    assert float(tab.text("#measures tbody td")) == pytest.approx(theirs[ir_measures.AP], abs=5e-5)


def test_show_the_python(tab):
    assert "lm.AddK(k=0.5)" in tab.open("ngrams", smoothing="add-k", k=0.5).click(
        "#show-python"
    ).text("#script")


def test_the_readers_come_with_the_first_file_and_can_be_tried_again(new_tab):
    new_tab.context.route("**/readers.pack", lambda route: route.fulfill(body="damaged"))
    assert new_tab.open("data").texts(".halted") == []
    assert "could not be downloaded" in pick(new_tab, {"a.md": b"*tea*"}).text(".halted")
    new_tab.context.unroute("**/readers.pack")
    assert "3 characters" in new_tab.click("text=Run again").text(".found")


def test_stop_takes_back_code_that_has_not_begun(new_tab):
    tab = run(new_tab.open("code"), "ranker", "def term_score(tf):\n    return tf").settle()
    held = []
    tab.context.route("**/alice.bundle", lambda route: held.append(route))
    run(tab, "smoother", "while True: pass")
    while not held:
        tab.page.wait_for_timeout(20)
    tab.page.click("#stop")
    tab.context.unroute("**/alice.bundle")
    tab.settle().click("#template-smoother")  # which would start the loop, if it were still to run
    assert tab.texts("#own-perplexity") == []
    tab.open("search", model="custom", query="hurlyburly")
    assert tab.texts("#left-ranking .score") == ["1.0000"]
