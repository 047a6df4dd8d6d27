"""For each page, a short program on the public API that prints the page's main numbers."""

import dataclasses
from typing import Any

from lmir import datasets, lm
from lmir.lab.collections import TINY, Setup
from lmir.lab.corpora import OWN, Source, is_table
from lmir.lab.session import FUNCTION_NAMES, StudentFormula
from lmir.lab.smoothers import Fitted, Mixed, ModelSpec


def script(page: str, state: Any) -> str:
    body = "\n".join(_SCRIPTS[page](state))
    names = [
        name
        for name in ("datasets", "evaluation", "formats", "ir", "lm", "text")
        if f"{name}." in body
    ]
    imports = [f"from lmir import {', '.join(names)}"] + ["from lmir.formula import Function"] * (
        "Function(" in body
    )
    return "\n".join([*imports, "", body, ""])


def code(value: Any) -> str:
    """An expression for an analyzer, a smoother or a ranking model, without its defaults."""
    if isinstance(value, StudentFormula):
        return f"Function({FUNCTION_NAMES[value.kind]})"
    if not dataclasses.is_dataclass(value):
        return repr(value)
    changed = [
        one.name for one in dataclasses.fields(value) if getattr(value, one.name) != one.default
    ]
    arguments = ", ".join(f"{name}={code(getattr(value, name))}" for name in changed)
    return f"{type(value).__module__.split('.')[1]}.{type(value).__name__}({arguments})"


def _own_code(*models: object) -> list[str]:
    """The student's code, for each model that is or contains it."""
    found = []
    for model in models:
        if isinstance(model, StudentFormula):
            found.append(model.code)
        elif dataclasses.is_dataclass(model):
            found += _own_code(*vars(model).values())
    return list(dict.fromkeys(found))


def _text(name: str, own_text: str = "") -> str:
    if name == OWN:
        return repr(own_text)
    if name in datasets.CATALOGUE:
        return f"datasets.load_text({name!r})"
    return 'formats.read_corpus("YOUR FILE")'


def _sentences(source: Source) -> str:
    whole = _text(source.name, source.own_text)
    if source.boundaries == "stream":
        return f"[analyze({whole})]"
    pieces = f"{whole}.splitlines()" if source.name == OWN else f"text.sentences({whole})"
    return f"[analyze(sentence) for sentence in {pieces}]"


def _counts(source: Source, order: int) -> list[str]:
    lines = [f"analyze = {code(source.analyzer)}"]
    if is_table(source.name):
        return [
            *lines,
            f"counts = lm.CountTable(formats.parse_counts({datasets.load_added(source.name)!r}))",
        ]
    lines.append(f"train = {_sentences(source)}")
    if source.development or source.test:
        lines.append(
            f"train, development, test = lm.split(train, {source.development}, {source.test})"
        )
    vocabulary = f", vocabulary=lm.Vocabulary(train, {source.min_count})" * (source.min_count > 1)
    return [
        *lines,
        f"counts = lm.NgramCounts(train, {order}, boundaries={source.boundaries!r}{vocabulary})",
    ]


def _model(spec: ModelSpec, order: int = 0) -> list[str]:
    source, method = spec.source, spec.method
    lines = [*_own_code(method), *_counts(source, max(spec.order, order))]
    if isinstance(method, Mixed):
        large = _sentences(dataclasses.replace(source, name=method.large))
        smoothing = code(lm.KneserNey(reserve_unknown=method.reserve_unknown))
        return [
            *lines,
            f"large = lm.NgramModel({large}, {spec.order}, {smoothing}, "
            f"boundaries={source.boundaries!r})",
            f"model = lm.Mixture(lm.NgramModel.from_counts(counts, {spec.order}), large, "
            f"{method.small_weight})",
        ]
    smoothing = code(method)
    if isinstance(method, Fitted):
        fitting = dataclasses.replace(source, development=source.development or 0.1)
        trained = "counts" if fitting == source else "fewer"
        smoothing = f"lm.fit_interpolation({trained}, development, {spec.order})"
        if fitting != source:
            *steps, counting = _counts(fitting, spec.order)[1:]
            lines += [*steps, counting.replace("counts =", "fewer =", 1)]
    size = f", vocabulary_size={spec.size}" if spec.size else ""
    return [*lines, f"model = lm.NgramModel.from_counts(counts, {spec.order}, {smoothing}{size})"]


def _index(setup: Setup) -> list[str]:
    if setup.name == TINY:
        documents = {document.id: document.text for document in setup.collection.documents}
        return [f"index = ir.Index({documents!r}, {code(setup.analyzer)})"]
    known = setup.name in datasets.CATALOGUE
    load = (
        f"datasets.load_collection({setup.name!r})"
        if known
        else 'formats.read_collection("DOCUMENTS", "TOPICS", "JUDGMENTS")'
    )
    return [
        f"collection = {load}",
        f"index = ir.Index(collection.documents, {code(setup.analyzer)})",
    ]


def _sentences_page(state: Any) -> list[str]:
    return [
        *_model(state.spec, 2),
        f"for factor in lm.chain_rule(counts, analyze({state.sentence!r})):",
        '    print(factor.word, "%d/%d" % factor.probability.fraction())',
        f"for line in {state.rivals.splitlines()!r}:",
        "    if analyze(line):",
        '        print(line, f"{model.evaluate([analyze(line)]).log_probability:.2f}")',
    ]


def _ngrams_page(state: Any) -> list[str]:
    return [
        *_model(state.spec),
        f"scored = model.evaluate([analyze({state.sentence!r})])",
        "for token, probability in zip(scored.tokens, scored.probabilities):",
        '    print(token, f"{probability:.4g}")',
        'print("ln", f"{scored.log_probability:.4f}")',
    ]


def _sparsity_page(state: Any) -> list[str]:
    return [
        *_counts(state.source, state.counts.order),
        'print("Good-Turing", f"{lm.good_turing_unseen_mass(counts).value:.2%}")',
        "for order in range(1, counts.order + 1):",
        '    print("seen once", "%d/%d" % lm.seen_once(counts, order).fraction())',
    ]


def _generate_page(state: Any) -> list[str]:
    recipe = state.recipe
    how = (
        "greedy=True" if recipe.greedy else f"temperature={recipe.temperature}, seed={recipe.seed}"
    )
    picks = {number: word for number, word in enumerate(recipe.picks) if word}
    arguments = f"{list(recipe.start)}, {state.visible}, {how}" + f", picks={picks}" * bool(picks)
    return [*_model(state.spec), f'print(" ".join(lm.generate(model, {arguments}).words))']


def _evaluate_page(state: Any) -> list[str]:
    held_out = state.test_text
    return [
        *_model(state.spec),
        "scored = "
        f"model.evaluate({'test' if held_out.part == 'test' else _sentences(held_out.source)})",
        'print("perplexity", f"{scored.perplexity:.7g}")',
        'print("without unknown words", f"{scored.perplexity_without_unknown:.7g}")',
        'print("cross-entropy", f"{scored.cross_entropy:.5g}")',
    ]


def _spelling_page(state: Any) -> list[str]:
    return [
        *_model(state.spec),
        f"speller, errors = lm.Speller(model.vocabulary), lm.ErrorModel({state.error_rate})",
        f'print(" ".join(speller.correct(model, analyze({state.sentence!r}), errors)))',
    ]


def _authorship_page(state: Any) -> list[str]:
    from lmir.lab.pages.authorship import AUTHORS, BOOKS, PASTED, TITLES

    case = state.case
    tested = (
        f"works[{case.work!r}]"
        if case.work in TITLES
        else f"analyze({_text(OWN if case.work == PASTED else case.work, case.pasted)})"
    )
    return [
        "analyze, plays = text.Analyzer(), datasets.load_plays()",
        "spoken = {name: formats.parse_play(xml, name).speeches for name, xml in plays.items()}",
        'works = {name: analyze(" ".join(speeches)) for name, speeches in spoken.items()}',
        f"works |= {{name: analyze(datasets.load_text(name)) for name in {BOOKS}}}",
        f"found = lm.Stylometry(works).attribute({tested}, {AUTHORS[case.author]}, {state.size})",
        f'print("radius", f"{{found.ball.radius({state.deviations}):.4f}}")',
        'print("to the author", f"{found.to_author:.4f}")',
        'print("to the others", f"{found.to_background:.4f}")',
    ]


def _markov_page(state: Any) -> list[str]:
    chain = state.draft.chain()
    return [
        f"chain = lm.MarkovChain(\n    {chain.matrix.tolist()},\n    {chain.words},\n)",
        f"said = chain.string_probability({state.string.split()}, {state.first})",
        'print("string", f"{said.probability:.4g}")',
        f"for probability in chain.state_vectors({state.first}, {state.steps})[-1]:",
        '    print("now", f"{probability:.4f}")',
        f"for probability in lm.LongRun(chain).shares({state.first}):",
        '    print("stationary", f"{probability:.6f}")',
    ]


def _index_page(state: Any) -> list[str]:
    if state.is_plays:
        whole = f'"".join(datasets.load_plays({state.collection!r}).values())'
        lines = [f"positions = ir.PositionalIndex({code(state.analyzer)}({whole}))"]
    else:
        lines = [*_index(state.setup), "positions = index.positions"]
    return [
        *lines,
        f"term, position = {state.chosen_term!r}, float({str(state.position)!r})",
        *(f'print("{method}", positions.{method}(term))' for method in ("first", "last")),
        *(f'print("{method}", positions.{method}(term, position))' for method in ("prev", "next")),
        f'print("matches", len(positions.find_all({state.words})))',
    ]


def _hits(query: str, model: str, indent: str = "") -> list[str]:
    return [
        f"{indent}for hit in index.search({query}, {model}):",
        f'{indent}    print(hit.doc_id, f"{{hit.score:.4f}}")',
    ]


def _search_page(state: Any) -> list[str]:
    models = state.a.ranking_model, state.b.ranking_model
    query = (
        repr(state.query)
        if isinstance(state.checked_query(), str)
        else f"ir.parse_query({state.query!r})"
    )
    lines = [
        *_own_code(*models),
        *_index(state.setup),
        f"for model in ({', '.join(map(code, models))}):",
        *_hits(query, "model", "    "),
    ]
    if state.judged.qrels:
        lines.append(
            "    results = evaluation.evaluate(index.run(collection.topics, model), "
            "collection.qrels)"
        )
        lines.append("""    print("MAP", f"{results['AP']:.4f}")""")
    return lines


def _mismatch_page(state: Any) -> list[str]:
    repair = state.chosen_repair
    marks = state.marks if repair.needs_marks else {}
    repair.query(state.setup.index, state.query, marks)  # refuses feedback with nothing marked
    relevant, others = ([doc for doc in marks if marks[doc] == wanted] for wanted in (True, False))
    rocchio, terms = code(repair.rocchio), repair.terms
    repaired = {
        "synonyms": f"ir.expand_with_synonyms(index, query, {repair.groups}, {repair.weight})",
        "cooccurrence": f"ir.expand_by_cooccurrence(index, query, {terms}, {repair.weight})",
        "rocchio": f"{rocchio}.expand(index, query, {relevant}, {others}, {terms})",
        "relevance": f"ir.relevance_model(index, query, {relevant}, {terms}, {repair.weight})",
    }.get(repair.kind, "query")
    return [
        *_own_code(repair.base),
        *_index(state.setup),
        f"query = {state.query!r}",
        *_hits("query", code(repair.base)),
        f"repaired = {repaired}",
        f"hits = index.search(repaired, {code(repair.model)}, {10 + len(marks)})",
        f"for hit in [hit for hit in hits if hit.doc_id not in {list(marks)}][:10]:",
        '    print(hit.doc_id, f"{hit.score:.4f}")',
    ]


def _experiments_page(state: Any) -> list[str]:
    models = state.a.ranking_model, state.b.ranking_model
    return [
        *_own_code(*models),
        *_index(state.setup),
        f"measure, values = {state.chosen!r}, []",
        f"for model in ({', '.join(map(code, models))}):",
        "    results = evaluation.evaluate(index.run(collection.topics, model), "
        "collection.qrels, [measure])",
        "    values.append(results.per_query[measure])",
        '    print(measure, f"{results[measure]:.4f}")',
        "for test in (evaluation.paired_t_test(*values), evaluation.randomisation_test(*values)):",
        '    print("from", f"{test.interval[0]:.4f}")',
        '    print("to", f"{test.interval[1]:.4f}")',
    ]


_SCRIPTS = {
    "sentences": _sentences_page,
    "ngrams": _ngrams_page,
    "sparsity": _sparsity_page,
    "generate": _generate_page,
    "evaluate": _evaluate_page,
    "spelling": _spelling_page,
    "authorship": _authorship_page,
    "markov": _markov_page,
    "index": _index_page,
    "search": _search_page,
    "mismatch": _mismatch_page,
    "experiments": _experiments_page,
}
