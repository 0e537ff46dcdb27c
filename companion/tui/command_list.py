"""Every command, by topic or by a search, with the names in play in its examples."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.screen import Screen
from textual.widgets import Input, OptionList, Static
from textual.widgets.option_list import Option

from companion.app.view import View
from companion.commands.catalogue import rules_of
from companion.commands.session import guide
from companion.commands.session.context import AnyRule
from companion.commands.session.examples import Examples
from companion.common import limits
from companion.tui.marks import TRANSCRIBING_MARK

_KEYS_OF_TOPICS = "↑↓ choose  Enter opens a topic  Esc back"
_KEYS_OF_COMMANDS = "↑↓ choose  Enter copies it to your line  Esc back"
_MOST_FOUND = 30


class _TopicOption(Option):
    def __init__(self, topic: str, example: str, width: int) -> None:
        super().__init__(Content.assemble((topic.ljust(width), "bold"), "  ", example))
        self.topic = topic


class _CommandOption(Option):
    def __init__(self, wordings: list[str], summary: str) -> None:
        self.phrase, *others = wordings
        lines = [Content.styled(self.phrase, "bold"), Content(summary)]
        if others:
            lines.append(Content.styled(f"Also: {' · '.join(others)}", "dim"))
        super().__init__(Content("\n").join(lines))


class CommandListScreen(Screen[str]):
    """Its result is the example that the GM chose, if they chose one."""

    CSS_PATH = "command_list.tcss"
    AUTO_FOCUS = "Input"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "move('cursor_up')"),
        Binding("down", "move('cursor_down')"),
        Binding("pageup", "move('page_up')", priority=True),
        Binding("pagedown", "move('page_down')", priority=True),
        Binding("escape", "back"),
        Binding("f1", "dismiss"),
    ]

    def __init__(self, view: View) -> None:
        super().__init__()
        self._rules = list(rules_of(view.game).values())
        self._topics = guide.by_topic(self._rules)
        self._examples = Examples(view.language, view.scene)
        self._wordings: dict[AnyRule, list[str]] = {}
        self._open_topic: str | None = None
        self._search = Input(
            placeholder="Type to search the commands: damage, timer, secret",
            max_length=limits.SEARCH_CHARACTERS,
            compact=True,
        )
        self._list, self._keys = OptionList(compact=True), Static(id="keys")
        self._list.can_focus = False

    def compose(self) -> ComposeResult:
        yield Static(TRANSCRIBING_MARK, id="transcribing")
        yield from (self._search, self._list, self._keys)

    def on_mount(self) -> None:
        self._show_topics()

    def on_input_changed(self) -> None:
        if self._search.value.strip():
            self._open_topic = None
            self._show_found(guide.matching(self._rules, self._search.value))
        else:
            self._show_topics()

    def on_input_submitted(self) -> None:
        self._list.action_select()

    def on_option_list_option_selected(self, message: OptionList.OptionSelected) -> None:
        if isinstance(message.option, _TopicOption):
            self._open_topic = message.option.topic
            self._show_commands(self._topics[self._open_topic])
        elif isinstance(message.option, _CommandOption):
            self.dismiss(message.option.phrase)

    async def action_move(self, list_action: str) -> None:
        await self._list.run_action(list_action)

    def action_back(self) -> None:
        if self._search.value:
            self._search.clear()
        elif self._open_topic:
            self._show_topics()
        else:
            self.dismiss()

    def _show_topics(self) -> None:
        """With the cursor on the topic that was open, if one was."""
        width = max(map(len, self._topics))
        self._list.add_class("topics")
        self._list.set_options(
            _TopicOption(topic, self._examples.shown(first, first.examples[0]), width)
            for topic, (first, *_) in self._topics.items()
        )
        was_open, self._open_topic = self._open_topic, None
        self._list.highlighted = list(self._topics).index(was_open) if was_open else 0
        self._keys.update(_KEYS_OF_TOPICS)

    def _show_found(self, found: list[AnyRule]) -> None:
        self._show_commands(found[:_MOST_FOUND])
        if not found:
            self._list.add_option(Option("No command has those words.", disabled=True))
        elif (more := len(found) - _MOST_FOUND) > 0:
            self._list.add_option(Option(f"And {more} more. Add a word.", disabled=True))

    def _show_commands(self, rules: list[AnyRule]) -> None:
        options: list[Option | None] = []
        for topic, members in guide.by_topic(rules).items():
            options.append(Option(Content.styled(topic, "bold $accent"), disabled=True))
            for rule in members:
                if rule not in self._wordings:
                    self._wordings[rule] = guide.wordings(rule, self._examples)
                # None rules a line under the command.
                options += [_CommandOption(self._wordings[rule], guide.summary(rule)), None]
        self._list.remove_class("topics")
        self._list.set_options(options)
        self._list.action_first()
        self._list.scroll_home(animate=False)
        self._keys.update(_KEYS_OF_COMMANDS)
