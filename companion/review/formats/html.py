"""One page that needs nothing else, for a browser or a printer."""

from pathlib import Path

from companion.review.archive import Transcript
from companion.review.lines import passages


def write(transcript: Transcript) -> str:
    import jinja2

    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return environment.get_template("page.html").render(transcript=transcript, passages=passages)
