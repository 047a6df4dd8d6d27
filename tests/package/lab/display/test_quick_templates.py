"""The quick environment prints what Jinja's own does."""

import random

import jinja2
import pytest
from markupsafe import Markup

from lmir.lab.display import quick_templates

TEMPLATE = """
{% macro box(label) %}
  <b title="{{ label }}">{{ caller(label) if caller is defined }}</b>
{% endmacro %}
{% for value in values %}
  {% set kept %}<i>{{ value }}</i>{% endset %}
  {{ value }} {{ kept }} {{ kept ~ value }} {{ box(value) }} {{ named(value=value) }}
  {% call(given) box(value) %}{{ given }}{% endcall %}
{% endfor %}"""


@pytest.mark.parametrize("seed", range(3))
def test_any_value_is_escaped_as_jinja_would(seed):
    rng = random.Random(seed)
    texts = ["".join(rng.choices("ab <>&'\"é", k=rng.randrange(4))) for _ in range(60)]
    values = [*texts, *map(Markup, texts), 1.5, None, ["<"], ValueError("<")]
    given = {"values": values, "named": lambda value: value}
    ours, theirs = (
        kind(autoescape=True).from_string(TEMPLATE).render(given)
        for kind in (quick_templates.Environment, jinja2.Environment)
    )
    assert ours == theirs
