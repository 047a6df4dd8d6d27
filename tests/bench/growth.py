"""Time and memory at ten times the input, for every model and every page."""

from functools import cache, partial
from itertools import islice
from urllib.parse import parse_qsl

from threadpoolctl import threadpool_limits

from lmir import datasets, formats, ir, lab, lm, text
from lmir.cache import MEMORY
from lmir.ir.index.checked_neighbours import LARGE
from lmir.lab import pages
from lmir.lab.engine.session import Upload
from tests.bench.report import Row
from tests.bench.synthetic import lines
from tests.bench.timing import medians, peak_memory
from tests.panels import adding

BOOKS = ["emma", "persuasion", "brown", "thursday"]
ANALYZE = text.Analyzer("wordpunct")
SMOOTHERS = [
    lm.MLE(),
    lm.AddK(1),
    lm.Interpolation(),
    lm.WittenBell(),
    lm.AbsoluteDiscounting(),
    lm.KneserNey(),
    lm.ModifiedKneserNey(),
    lm.Katz(),
    lm.StupidBackoff(),
]
RANKERS = [
    ir.JelinekMercer(),
    ir.Dirichlet(),
    ir.AbsoluteDiscounting(),
    ir.TitleAndBody(),
    ir.ModelDistance(),
    ir.TfIdf(),
    ir.BM25(),
    ir.WithPrior(ir.Dirichlet()),
    ir.RM3(),
    ir.SequentialDependence(),
    ir.Fusion([ir.BM25(), ir.Dirichlet()]),
    ir.LatentSemantic(),
]
STRAY_MARKS = ["<", '<a b="x ', '<a b="x" ', "<!-- ", "<![CDATA[ "]

# The settings that turn each page to an added text or collection, which is called "mine".
TEXT_PAGES = {
    **dict.fromkeys(["ngrams", "sentences", "sparsity", "generate", "evaluate"], ""),
    "tokens": "",
    "neural": "min_count=20",
    "spelling": "book=mine",
    "classify": "classes=texts",
    "authorship": "work=mine",
    "markov": "example=corpus",
}
COLLECTION_PAGES = ["index", "search", "mismatch", "experiments"]


def rows():
    with threadpool_limits(1):
        yield from language_models()
        yield from ranking_models()
        yield from neighbours()
        yield from readers()
        yield from every_page()


def tenfold(what, action, large, small, repeats=3):
    def afresh(given):
        MEMORY.clear()
        action(given)

    ten, one = partial(afresh, large), partial(afresh, small)
    one()  # so that no import is timed
    slow, quick = medians(ten, one, repeats=repeats)
    yield Row(what, slow, "A tenth of the input", quick, at_most=13)
    much, little = peak_memory(ten), peak_memory(one)
    yield Row("Its peak memory", much, "A tenth of the input", little, at_most=13, unit="B")


@cache
def prose():
    """Four books, and every tenth sentence of them."""
    sentences = [one for name in BOOKS for one in text.sentences(datasets.load_text(name))]
    return sentences, sentences[::10]


def language_models():
    def counted(parts, smoothing=None):
        return lm.NgramModel(parts.train, 3, smoothing or lm.KneserNey())

    def mixed(parts):
        model = counted(parts)
        return lm.fit_mixture([model, lm.CacheModel(model)], parts.development)

    def after_a_pass(parts):
        """A pass costs tokens × vocabulary, so the vocabulary is held still."""
        training = lm.Training(parts.train[::10], parts.development[::10], vocabulary=common)
        while training.passes < 1:
            training.step()

    def classified(parts):
        classes = {"even": parts.train[::2], "odd": parts.train[1::2]}
        lm.Classifier(classes).label_all(parts.test)

    def scored(make, parts):
        make(parts).evaluate(parts.test)

    sizes = [lm.split(map(ANALYZE, sentences)) for sentences in prose()]
    common = lm.Vocabulary(sizes[1].train, min_count=5)
    makers = {type(one).__name__: partial(counted, smoothing=one) for one in SMOOTHERS}
    makers |= {"CacheModel": lambda parts: lm.CacheModel(counted(parts)), "a mixture": mixed}
    for name, make in makers.items():
        yield from tenfold(f"Training and testing {name}", partial(scored, make), *sizes)
    yield from tenfold("A network's pass", after_a_pass, *sizes)
    yield from tenfold("Training and testing a classifier", classified, *sizes)

    def in_pieces(sentences):
        return list(map(text.BytePairs.learn(sentences, 500), sentences))

    yield from tenfold("Learning and applying 500 merges", in_pieces, *prose())


def documents(count, words=40):
    return [ir.Document(str(at), line, line[:20]) for at, line in enumerate(lines(count, words))]


def topics():
    return {str(number): query for number, query in enumerate(lines(25, 8, seed=1))}


def ranking_models():
    def answers(model, given):
        ir.Index(given).run(queries, model)

    queries, large = topics(), documents(10_000)
    for model in RANKERS:
        what = f"Indexing 10,000 documents and ranking by {type(model).__name__}"
        yield from tenfold(what, partial(answers, model), large, large[:1_000], repeats=1)


def neighbours():
    """The smaller collections get the exact search, and the larger ones the approximate."""

    def ranked(given):
        ir.Index(given).run(topics(), ir.NeighbourSmoothing())

    def a_hundredth(count):
        steps = ir.Index(large[:count]).neighbours.progress()
        list(islice(steps, 2))  # which sort the postings. A step has 40 documents
        return lambda: list(islice(steps, count // 4_000))

    large = documents(200_000)
    for count, repeats in ((LARGE, 3), (30_000, 3), (100_000, 1)):
        what = f"Indexing {count:,} documents and ranking by NeighbourSmoothing"
        yield from tenfold(what, ranked, large[:count], large[: count // 10], repeats)
    slow, quick = medians(a_hundredth(200_000), a_hundredth(20_000), repeats=5)
    what = "Neighbours for a hundredth of 200,000 documents"
    yield Row(what, slow, "A hundredth of 20,000", quick, at_most=13)


def readers():
    def read(page):
        formats.read_corpus(formats.File("page.html", page.encode()))

    for mark in STRAY_MARKS:
        sizes = (f"<p>{mark * (size // len(mark))}" for size in (1_000_000, 100_000))
        yield from tenfold(f"Reading 1 MB of HTML that repeats `{mark.strip()}`", read, *sizes)


def visit(name, settings, session):
    for panel in pages.load(name).panels:
        lab.render(f"{name}/{panel}", settings, session)


def with_mine(kind, content):
    """The bundles are packed once, since a visit only unpacks them."""
    session = adding(mine=(kind, "Mine", content))
    session.data = datasets.Bundles(
        session.data.names, cache(session.data.read), session.data.added
    )
    session.data.read("mine")
    return session


def with_upload(data, name="mine.txt"):
    session = adding()
    session.data = datasets.Bundles([], lambda _: data)
    session.upload = Upload("upload", ((name, len(data)),))
    return session


def every_page():
    def page_rows(name, settings, sessions):
        what = f"Every panel of {pages.load(name).title}"
        return tenfold(what, partial(visit, name, settings), *sessions, repeats=1)

    texts = ["\n\n".join(sentences) for sentences in prose()]
    sessions = [with_mine("text", one) for one in texts]
    shorter = [with_mine("text", one[: len(one) // 8]) for one in texts]
    for name, more in TEXT_PAGES.items():
        sizes = shorter if name in ("tokens", "spelling") else sessions  # which are slow to trace
        yield from page_rows(name, {"text": "mine", **dict(parse_qsl(more))}, sizes)
    yield from page_rows("data", {}, [with_upload(one.encode()) for one in texts])

    large, qrels = documents(5_000), {topic: {str(int(topic) * 6): 1} for topic in topics()}
    collections = (formats.Collection(part, topics(), qrels) for part in (large, large[:500]))
    sessions = [with_mine("collection", one) for one in collections]
    for name in COLLECTION_PAGES:
        yield from page_rows(name, {"collection": "mine"}, sessions)
