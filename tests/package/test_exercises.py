import re
from collections import Counter
from fractions import Fraction
from itertools import pairwise
from math import prod

import pytest
from pytest import approx

from lmir.explanation import Explanation
from lmir.lab.problems import Problem, problems


def by_hand(problem):
    """Each answer again, from nothing but the problem's own words."""
    rows, asked = [line.split() for line in problem.given], problem.question
    pairs = Counter(pair for row in rows for pair in pairwise(["<", *row, ">"]))
    contexts = Counter(first for first, _ in pairs.elements())
    if problem.topic in ("N-gram probability", "Perplexity"):
        words = ["<", *re.search("“(.*)”", asked)[1].split(), ">"]
        p = prod(pairs[pair] / contexts[pair[0]] for pair in pairwise(words))
        return p ** (-1 / 4) if problem.topic == "Perplexity" else p
    if problem.topic == "Smoothing":
        k, size, word, context = re.search(
            r"k = (\S+) and V = (\d+).*P\((\w+) \| (\w+)", asked
        ).groups()
        return (pairs[context, word] + float(k)) / (contexts[context] + float(k) * int(size))
    if problem.topic == "Markov steps":
        matrix = [list(map(float, row[2:])) for row in rows]
        start, end = (int(state) - 1 for state in re.findall(r"state (\d)", asked))
        return sum(matrix[start][via] * matrix[via][end] for via in range(3))
    if problem.topic == "next and prev":
        second, first, position = re.search(r"prev\((\w+), next\((\w+), (\d+)", asked).groups()
        inner = rows[0].index(first, int(position))
        return max(at + 1 for at in range(inner) if rows[0][at] == second)
    if problem.topic == "Query likelihood":
        weight, query = re.search(r"weight (\S+) .*P\((.*) \|", asked).groups()
        own, both = rows[0][1:], rows[0][1:] + rows[1][1:]
        shares = [(own.count(t) / len(own), both.count(t) / len(both)) for t in query.split()]
        return prod((1 - float(weight)) * a + float(weight) * b for a, b in shares)
    if problem.topic == "Average precision":
        hits = [
            Fraction(rows[0][: at + 1].count("R"), at + 1) for at in range(8) if rows[0][at] == "R"
        ]
        return float(sum(hits) / int(re.search(r"\d", asked)[0]))
    term = re.search("“(.*)”", asked)[1]
    q, a, b, c = (int(row[row.index(term) + 1].strip(",")) for row in rows)
    return q + 0.75 * (a + b) / 2 - 0.25 * c


@pytest.mark.parametrize("seed", range(40))
def test_every_answer_follows_from_its_question(seed):
    for problem in problems(seed):
        assert problem.answer == approx(by_hand(problem))


@pytest.mark.parametrize(
    ("typed", "right"),
    [
        *((typed, True) for typed in ("2/3", "4 / 6", "0.667", "0,67", "66.7%", "67 %")),
        *((typed, False) for typed in ("0.7", "0.66", "1", "0.6670", "67/100", "0")),
    ],
)
def test_answers_as_students_type_them(typed, right):
    assert Problem("", [], "", [Explanation(2 / 3)]).accepts(typed) == right
