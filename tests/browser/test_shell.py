"""What all pages rely on: the address, the worker and the patching."""

from tests.browser.actions import pick
from tests.browser.harness import PATIENCE_MS


def hold(tab, pattern):
    """Keep requests waiting until the returned function lets them go."""
    held = []
    tab.context.route(pattern, lambda route: held.append(route))

    def release():
        while not held:
            tab.page.wait_for_timeout(20)
        held.pop().continue_()
        tab.context.unroute(pattern)

    return release


def test_content_shows_and_typing_is_kept_before_python_is_up(new_tab):
    release = hold(new_tab, "**/interpreter.js")
    new_tab.page.goto(f"{new_tab.url}#/ngrams")
    assert new_tab.text("#sentence-total .frac") == "2/135"
    assert new_tab.page.get_attribute("html", "data-engine") == "loading"
    new_tab.page.fill("#sentence-control", "the worm hides")
    release()
    assert new_tab.settle().text("#sentence-total .frac") == "2/45"  # 4/5 × 1/6 × 1/3 × 1

    new_tab.page.reload()
    assert new_tab.settle().text("#sentence-total .frac") == "2/45"
    assert new_tab.complaints == []


def test_back_undoes_a_change(tab):
    tab.open("ngrams").set("smoothing", "add-k").set("sentence", "the hen")
    tab.page.go_back()
    assert (tab.settle().value("sentence"), tab.value("smoothing")) == (
        "the fox eats a worm",
        "add-k",
    )


def test_focus_and_caret_survive_updates(tab):
    tab.open("ngrams").set("sentence", "the worm")
    tab.page.keyboard.press("Home")
    tab.page.keyboard.type("the hen sees ", delay=5)
    tab.settle().page.keyboard.type("X")
    assert tab.settle().value("sentence") == "the hen sees Xthe worm"


def test_the_newest_slider_position_wins(tab):
    tab.open("search").page.focus("#weight-control")
    for _ in range(25):
        tab.page.keyboard.press("ArrowRight")
    assert "λ = 0.45" in tab.settle().text("#left-ranking h3")
    assert "λ = 0.45" in tab.text("#map-a")
    assert tab.page.url.endswith("weight=0.45")


def test_a_moving_slider_serves_what_is_in_view_and_the_rest_follows(tab):
    page = tab.open("search", weight=0.25).page
    # With the clock stopped, the slider never rests.
    page.evaluate("() => { const now = performance.now(); performance.now = () => now }")
    for weight in ("0.31", "0.32"):
        page.fill("#weight-control", weight)
        page.wait_for_selector(f"#left-ranking h3 >> text={weight}")
    page.wait_for_timeout(500)
    assert "λ = 0.25" in tab.text("#map-a")
    page.evaluate("delete performance.now")
    assert "λ = 0.32" in tab.settle().text("#map-a")


def test_mangled_addresses(tab):
    tab.open("ngrams", order="two", tokens="<script>", colour="red")
    assert "Using 2" in tab.text("#order-field .problem")
    assert tab.page.is_visible("text=“<script>” is not one of the choices")
    assert "colour" in tab.text("#notice")
    tab.page.goto(f"{tab.url}#/constructor?%E0%A4%A")
    assert "no page called “constructor”" in tab.text("#notice")


def test_markup_in_a_corpus_stays_text(tab):
    tab.open("ngrams", tokens="whitespace", corpus="</textarea><script>x</script> <s>")
    assert tab.texts("#heat-table tbody th") == ["⟨s⟩", "</textarea><script>x</script>", "<s>"]


def test_stop_replaces_a_stuck_worker_and_a_panel_wakes_only_for_what_it_depends_on(new_tab):
    tab = new_tab.open("ngrams")
    tab.context.route("**/emma.bundle", lambda route: None)  # never answered
    tab.page.select_option("#text-control", "emma")
    tab.page.click("#stop")
    tab.context.unroute("**/emma.bundle")
    stopped = tab.page.locator("[data-panel='ngrams/table'] .halted")
    tab.settle().set("arpa", "another model")
    assert (stopped.count(), tab.texts("[data-panel='ngrams/arpa'] .halted")) == (1, [])
    tab.page.go_back()
    tab.settle()
    assert stopped.count() == 1
    tab.set("cells", "counts")
    assert stopped.count() == 0
    assert "Stopped." in tab.text(".halted")
    halted = tab.page.locator(".halted").count()
    assert tab.click(".halted button").page.locator(".halted").count() == halted - 1
    assert "192,427 tokens" in tab.text("#corpus-size")


def test_escape_closes_a_drawer_and_then_leaves_enlarge(tab):
    page = tab.open("markov").click(".card:has(#paths) .enlarge").click("#show-python").page
    assert page.get_attribute(":focus", "id") == "python-drawer"
    page.keyboard.press("Escape")
    assert tab.settle().page.get_attribute(":focus", "id") == "show-python"
    assert page.locator(".card:visible").count() == 1
    page.keyboard.press("Escape")
    assert tab.settle().page.url.endswith("#/markov")
    assert 0 < page.locator(".card:has(#paths)").bounding_box()["y"] < 720


def test_a_card_that_names_its_number_leaves_the_others_theirs(tab):
    first, second, third, *_ = tab.open("markov").texts(".card > h2")
    tab.page.evaluate("document.querySelector('.card').dataset.card = 3")
    shown = [tab.open("markov", card=number).texts(".alone > h2") for number in (1, 2, 3)]
    assert shown == [[second], [third], [first]]


def test_an_embedded_card_leaves_its_host_and_the_lab_alone(new_tab):
    page, card = new_tab.page, f"{new_tab.url}#/ngrams?card=1&embed=on&python=on&corpus=a+b"
    host = f"""<input autofocus><div style="height: 3000px"></div>
        <iframe src="{card}" width="900" height="500"></iframe><div style="height: 3000px"></div>"""
    page.route("**/course", lambda route: route.fulfill(body=host, content_type="text/html"))
    page.goto(f"{new_tab.url}course")
    frame = page.frames[1]
    frame.wait_for_selector(
        "html[data-engine=ready] .drawer", state="attached", timeout=PATIENCE_MS
    )
    assert page.evaluate("[scrollY, document.activeElement.tagName]") == [0, "INPUT"]
    page.locator("iframe").scroll_into_view_if_needed()
    frame.click(".drawer [data-escape]")
    frame.wait_for_selector(".drawer", state="detached")
    page.keyboard.press("Escape")
    assert "card=1" in frame.url

    link = page.locator("nav [data-page=ngrams]")
    page.goto(f"{new_tab.url}#/markov")
    assert link.get_attribute("href") == "#/ngrams"
    page.goto(card)  # as the teacher does, to try the link
    page.goto(f"{new_tab.url}#/markov")
    assert link.get_attribute("href") == "#/ngrams?python=on&corpus=a+b"


def test_a_failed_download_can_be_tried_again(new_tab):
    output = "[data-panel='generate/output']"
    new_tab.context.route("**/emma.bundle", lambda route: route.fulfill(status=404))
    assert "could not be downloaded" in new_tab.open("generate", seed=5).text(".halted")
    new_tab.context.route("**/emma.bundle", lambda route: route.fulfill(body="damaged"))
    assert "came damaged" in new_tab.click(f"{output} .halted button").text(f"{output} .halted")
    assert "Traceback" not in new_tab.text("body")
    new_tab.context.unroute("**/emma.bundle")
    assert new_tab.click(f"{output} .halted button").texts(f"{output} .halted") == []

    # The readers come only with the first file.
    new_tab.context.route("**/readers.pack", lambda route: route.fulfill(body="damaged"))
    assert new_tab.open("data").texts(".halted") == []
    assert "could not be downloaded" in pick(new_tab, {"a.md": b"*tea*"}).text(".halted")
    new_tab.context.unroute("**/readers.pack")
    assert "3 characters" in new_tab.click("text=Run again").text(".found")


def test_the_guard_sees_a_request_outside_the_site(tab, host):
    tab.open("").page.workers[0].evaluate("url => fetch(url).catch(String)", f"{host[1]}other")
    assert f"outside request: {host[1]}other" in tab.complaints
    tab.complaints.clear()
