"""N-gram language models and language-model search, with the working behind every number."""

from lmir.errors import InputError

__all__ = ["InputError"]
