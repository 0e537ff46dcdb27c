"""The text of a PDF."""

import re
from contextlib import closing
from pathlib import Path

from companion.common import limits
from companion.importing.listing import Unclear

# PDFium puts this where it has joined a word that was hyphenated at the end of a line.
_HYPHENATION = re.compile("[\x02\ufffe]")


def text_of(path: Path) -> str:
    """Returns its text, with a form feed between pages."""
    import pypdfium2

    try:
        with closing(pypdfium2.PdfDocument(path)) as document:
            if len(document) > limits.PDF_PAGES:
                raise Unclear(f"A PDF can have {limits.PDF_PAGES:,} pages at most.")
            pages = []
            for page in document:
                with closing(page):
                    pages.append(page.get_textpage().get_text_range())
    except pypdfium2.PdfiumError as error:
        locked = "password" in str(error).lower()
        cause = "has a password. Save a copy without it" if locked else "is damaged, or is no PDF"
        raise Unclear(f"This file {cause}.") from error
    if not any(map(str.strip, pages)):
        raise Unclear("This PDF has pictures of its pages, and no text.")
    return _HYPHENATION.sub("-\n", "\n\f".join(pages))
