"""The passing line that shows what the GM's last words nearly were."""

from textual.content import Content
from textual.widgets import Static


class SuggestionLine(Static):
    _phrase = ""

    def show(self, phrase: str) -> None:
        if phrase != self._phrase:
            self._phrase, self.display = phrase, bool(phrase)
            self.update(Content.assemble("Did you mean ", (phrase, "bold"), '?  F6, or say "yes"'))
