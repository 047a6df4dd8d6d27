"""Where the files that are not Python live."""

import os
from pathlib import Path

PACKAGE = Path(__file__).parent

# A wheel carries data/, web/ and the shell inside the package. A checkout has them beside it.
ROOT = PACKAGE / "_resources" if (PACKAGE / "_resources").is_dir() else PACKAGE.parent


def cache_folder() -> Path:
    """The user's cache of downloads, which `LMIR_CACHE` can move."""
    from platformdirs import user_cache_path  # not sent to the browser

    return Path(os.environ.get("LMIR_CACHE") or user_cache_path("lmir", appauthor=False)).resolve()
