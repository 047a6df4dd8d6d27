from lmir import lm

SAM = "I am Sam\nSam I am\nI do not like green eggs and ham"


def test_ngrams_on_the_textbook_corpus(tab):
    tab.open("ngrams").set("corpus", SAM).set("sentence", "I am Sam")
    assert tab.texts("#factors tbody td:nth-child(2)") == ["2/3", "2/3", "1/2", "1/2"]
    assert tab.texts("#sentence-total td") == ["1/9", "0.1111", "−2.1972"]

    tab.click("#heat-table tbody th >> text=am")
    assert tab.texts("#follower-bars tbody th") == ["⟨/s⟩", "Sam"]
    assert tab.text("#unseen-mass b") == "0.0%"
    tab.set("smoothing", "add-k").set("k", 0.5)  # ten unseen words of twelve: 5 / (2 + 6)
    assert tab.text("#unseen-mass b") == "62.5%"
    tab.set("smoothing", "interpolation").set("reserve", False).set("gamma", 0.8)
    assert tab.text("#unseen-mass b") == "14.1%"  # 0.2 × 12/17


def test_ngrams_on_emma(tab):
    tab.open("ngrams").set("text", "emma").set("sentence", "she was to the")
    assert "192,427 tokens, 7,811 word types, 66,579 distinct" in tab.text("#corpus-size")
    assert tab.texts("#factors tbody td:nth-child(2)")[1:] == ["218/1778", "80/2385", "236/5183"]
    assert tab.texts("#factors tfoot td:last-child") == ["−13.2672", "−8.5830"]
    tab.set("order", 4).set("sentence", "She was the youngest")
    assert "5.197 × 10⁻⁶" in tab.text("#sentence-total")
    tab.set("sentence", "I want some sugar in my coffee")
    assert tab.texts("#factors tbody td:nth-child(2)")[1:3] == ["12/3178", "0/12"]
    assert tab.text("#first-zero").startswith("“some” has probability 0")


def test_greedy_emma(tab):
    tab.open("generate").set("method", "greedy").set("length", 10)
    assert tab.text("#generated") == "She was not be a very much to be a very"
    assert "a very much to be" in tab.text("#loop-note")


def test_stepping_and_picking(tab):
    tab.open("generate", method="greedy").click("#text-reset")
    assert tab.texts("#next-bars tr.chosen > *")[:2] == ["was", "110/562"]
    assert tab.click("#text-step").text("#generated") == "She was"
    assert tab.click("#next-bars button >> text=/^a$/").text("#generated") == "She was a"
    assert tab.click("#text-step").text("#generated") == "She was a very"


def test_a_seed_gives_the_same_text_as_natively(tab, emma):
    model = lm.NgramModel([emma], 3, boundaries="stream")
    expected = lm.generate(model, ["She"], 20, temperature=1.5, seed=7).words
    tab.open("generate").set("order", 3).set("seed", 7).set("temperature", 1.5)
    assert tab.text("#generated").split() == expected


def test_markov_reference_values(tab):
    tab.open("markov").set("start", 4)
    assert tab.text("#string-total td") == "0.000648"
    tab.set("start", 1).click("#vector-reset").click("#vector-step").click("#vector-step")
    assert tab.text("#string-total td") == "0.000288"
    assert tab.texts("#current-vector td") == ["0.3400", "0.5400", "0.1200", "0"]
    assert tab.texts("#stationary td") == ["0.293189", "0.390365", "0.117110", "0.199336"]


def test_editing_the_matrix(tab):
    tab.open("markov").page.fill("#p-1-2", "0.9")
    assert "Row 1 sums to 1.5" in tab.settle().text(".problem")
    tab.click("text=Normalise row 1")
    assert tab.page.input_value("#p-1-2") == "0.6"
    assert tab.text("#string-total td") == "0.000648"  # 0.6 × 0.3 × 0.2 × 0.1 × 0.6 × 0.3
    tab.page.fill("#w-1-4", "<s>")
    assert "<s>0.4" in tab.settle().texts("#chain-diagram .move")

    tab.click("#add-state")
    assert "Absorbing: once in state 5" in tab.text("#chain-kind")
    tab.click("[aria-label='Remove state 5']")
    assert tab.texts("#chain-diagram .state") == ["1", "2", "3", "4"]
    assert "Periodic, with period 3" in tab.set("example", "periodic").text("#chain-kind")


def test_the_walk_plays_and_pauses(tab):
    tab.open("markov").click("#walk-reset").click("#walk-play")
    tab.page.wait_for_function("document.querySelector('#walk-box').value >= 4")
    tab.click("#walk-play")
    assert tab.text("#said").startswith("to be to dream")
    assert tab.page.locator("[data-playing]").count() == 0
    assert tab.page.locator("#share-chart svg").count() == 1


def test_the_corpus_follows_the_user_to_the_markov_page(tab):
    tab.open("ngrams").set("corpus", SAM).click("nav >> text=Markov").set("example", "corpus")
    assert tab.value("string") == "I am Sam </s>"
    assert tab.text("#string-total td") == "0.1111"
    assert tab.click("nav >> text=N-grams").value("corpus") == SAM
