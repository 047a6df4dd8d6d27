"""Building and serving the site. None of this is sent to the browser."""


class SiteError(Exception):
    """Something that stops a command. The message is one sentence, with the way out."""
