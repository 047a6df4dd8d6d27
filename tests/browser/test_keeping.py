"""The store, workspaces, and data in links."""

import copy
import gzip
import json
from base64 import b64decode, b64encode
from pathlib import Path

from lmir.formats import Collection, bundle
from lmir.ir import Document
from tests.browser.actions import add, documents, drop, pick, run, store
from tests.browser.harness import Tab

FIRST_FORMAT = Path(__file__).parents[1] / "web/workspace-1.json"
FIRST_ITEMS = json.loads(FIRST_FORMAT.read_text())["items"]
VERSE, COUNTS, DRINKS = FIRST_ITEMS[:3]


def workspace(items):
    return json.dumps({"format": "lmir-workspace", "version": 1, "items": items})


def opened(tab, items):
    return pick(tab, {"w.json": workspace(items).encode()}, "#open-workspace").text("#notice")


def saved_items(tab):
    with tab.page.expect_download() as download:
        tab.page.click("#save-workspace")
    return json.loads(Path(download.value.path()).read_bytes())["items"]


def cut_short(item):
    return item | {"data": b64encode(b64decode(item["data"])[:-3]).decode()}


def copied_link(tab):
    tab.click("#copy-link").page.wait_for_selector("#notice >> text=copied")
    return tab.page.evaluate("navigator.clipboard.readText()")


def test_links_and_workspaces_carry_data_to_another_browser(tab, browser, tmp_path):
    tab = add(tab, {"tea.md": b"# Tea\n\ntea is *hot*"}, "Small")
    tab.click("#shelf a").set("method", "greedy").set("start", "tea").set("length", 2)
    small = copied_link(tab)
    add(tab, {"alice.txt": Path("data/gutenberg/carroll-alice.txt").read_bytes()}, "Large")
    from_the_bar = tab.click("#shelf a >> text=Large").page.url
    large = copied_link(tab)
    assert "too large to travel" in tab.text("#notice")
    (tmp_path / "mine.txt").write_text(workspace(saved_items(tab.open("data"))))

    other = Tab(browser, tab.url)
    for link in (large, from_the_bar):
        other.page.goto(link)
        assert "“Large” is not in this browser" in other.settle().text("#text-field .problem")
        assert other.text("#notice") == ""
    other.page.goto(small)
    assert other.settle().text("#generated") == "tea is hot"
    assert "“Small” came with this link" in other.text("#notice")
    assert other.open("data").texts("#shelf tbody th") == ["Small this visit only"]
    other.page.goto(small)
    other.settle().click("#notice button").open("data").page.reload()
    assert other.settle().texts("#shelf tbody th") == ["Small"]

    pick(other, {"bad.json": b"[[["}, "#open-workspace")
    assert "Nothing was changed" in other.text("#notice")
    drop(other.open("exercises"), tmp_path / "mine.txt").page.wait_for_selector("text=Opened")
    assert other.text("#notice") == "Opened mine.txt: 1 added, 1 already here. Added: Large."
    assert (other.settle().texts("#shelf tbody th"), other.texts(".file")) == (
        ["Small", "Large"],
        [],
    )
    assert other.complaints == []
    other.context.close()


def test_a_store_of_the_first_version_opens_whole_with_its_code_as_one_history(new_tab):
    versions = [
        FIRST_ITEMS[-1]
        | {"name": f"my{99 - n:012}", "title": f"Try {n}", "code": f"x = {n}", "time": 10 + n}
        for n in range(40)
    ]
    new_tab.page.route("**/blank", lambda route: route.fulfill(body="", content_type="text/html"))
    new_tab.page.goto(f"{new_tab.url}blank")
    tab = store(new_tab, FIRST_ITEMS + versions).open("data")
    assert saved_items(tab) == FIRST_ITEMS + versions
    titles = [one["title"] for one in FIRST_ITEMS[:-1]]
    assert tab.texts("#shelf tbody th") == [*titles, "Try 39"]
    assert tab.texts("#ranker-history a") == [*(f"Try {n}" for n in range(38, -1, -1)), "Loop"]
    tab.click("#ranker-history summary").click("#ranker-history >> text='Try 7'")
    assert tab.value("ranker") == "x = 7"

    run(tab, "ranker", "x = 7").settle()
    run(tab, "ranker", "x = 'new'").settle().open("data")
    assert len(tab.texts("#shelf tbody th")) == len(titles) + 1
    assert tab.text("#ranker-history summary") == "41 earlier versions"
    assert tab.text("#ranker-history code") == "x = 7"

    asked = []
    tab.page.once("dialog", lambda dialog: (asked.append(dialog.message), dialog.accept()))
    tab.click("#shelf tr:last-child [data-remove]")
    assert asked == ["Remove all 42 versions of your ranker from this browser?"]
    assert saved_items(tab) == FIRST_ITEMS[:-1]


def test_tabs_share_one_store(tab):
    other = copy.copy(tab)
    other.page = tab.context.new_page()
    other.open("data")
    tab = add(tab, {"a.txt": b"tea"}, "Tea")
    other.page.wait_for_selector("#shelf >> text=Tea")

    store(tab, [VERSE, *saved_items(tab)])  # by a tab that tells no other
    assert [one["title"] for one in saved_items(other)] == ["Verse", "Tea"]

    tab.settle().click("#shelf a >> text=Tea")
    other.page.once("dialog", lambda dialog: dialog.accept())
    other.settle().click("[aria-label='Remove Tea']")
    tab.page.wait_for_selector("text=“Tea” is not in this browser")
    other.page.close()


def test_a_workspace_of_the_first_format_opens_whole_and_runs_nothing(new_tab):
    tab = pick(new_tab.open("data"), {"old.json": FIRST_FORMAT.read_bytes()}, "#open-workspace")
    tab.page.wait_for_selector("#shelf")
    assert tab.texts("#shelf tbody th") == [one["title"] for one in FIRST_ITEMS]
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
    assert tab.complaints == []


def test_a_link_repairs_a_damaged_copy(tab):
    counts = COUNTS | {"name": "my" + "c" * 12}  # a name that Python has not yet read whole
    store(tab, [VERSE, cut_short(counts)]).settle()
    assert "damaged" in tab.open("ngrams", text=counts["name"]).text("main")
    tab.open("ngrams", text=counts["name"], carry=workspace([counts, cut_short(VERSE)]))
    assert "Repaired: Counts. Refused: Verse (damaged)." in tab.text("#notice")
    assert tab.set("sentence", "i want").texts("#factors .frac")[1] == "827/2533"


def test_the_page_takes_the_newest_bundle_that_python_writes(tab):
    labelled = Collection([Document("k", "a fine kettle", year=1999, label="good")])
    newest = DRINKS | {"data": b64encode(bundle.pack(labelled, {"simulate": False})).decode()}
    later = gzip.compress(json.dumps({"version": bundle.VERSION + 1, "text": "tea"}).encode())
    assert opened(tab.open("data"), [newest, VERSE | {"data": b64encode(later).decode()}]) == (
        "Opened w.json: 1 added, 1 refused. "
        "Added: Drinks. Refused: Verse (from a newer version of the lab)."
    )


def test_a_link_holds_the_code_in_the_editors_and_says_when_it_lacks_code(tab):
    assert "ranker=from+math" in copied_link(tab.open("code"))
    for settings, lacking in (({"model": "custom"}, True), ({"query": "custom"}, False)):
        copied_link(tab.open("search", **settings))
        assert ("Your code is not in it" in tab.text("#notice")) == lacking
