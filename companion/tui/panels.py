"""The notes, the foes' actions and a sheet: beside the log if there is room, or else over it."""

from textual.app import ComposeResult
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.geometry import Size
from textual.message import Message
from textual.widgets import Static

from companion.app.view import View
from companion.scene import Actor, Scene
from companion.tui.pages import Page, foes_page, notes_page, sheet_page

_COLUMNS_FOR_PANELS = 120
_ROWS_FOR_A_SHEET = 40


class PanelBody(Static):
    class Resized(Message):
        pass

    def on_resize(self) -> None:
        self.post_message(self.Resized())


class Panel(VerticalScroll, can_focus=False):
    """A page that scrolls. It never takes the focus, so typing goes on while it is open."""

    def __init__(self, label: str, keys_when_chosen: str = "") -> None:
        super().__init__()
        self.label, self._keys_when_chosen = label, keys_when_chosen
        self.body = PanelBody()
        self._page = Page("", Content())

    def compose(self) -> ComposeResult:
        yield self.body

    def show(self, page: Page, is_chosen: bool) -> None:
        if page.title != self._page.title:
            self.border_title = Content(page.title)
            self.scroll_home(animate=False)
        if not page.body.is_same(self._page.body):
            self.body.update(page.body)
        self._page = page
        keys = f"{self._keys_when_chosen}  PgUp PgDn  Esc back".strip() if is_chosen else self.label
        if keys != self.border_subtitle:
            self.border_subtitle = keys
        self.set_class(is_chosen, "chosen")


class Panels(Vertical):
    def __init__(self) -> None:
        super().__init__()
        self.notes, self.foes = Panel("F8 notes"), Panel("F9 foes")
        self.sheet = Panel("^S sheet", "^S next")
        self.chosen: Panel | None = None
        """The one that the GM has asked for. The page keys scroll it."""
        self._view: View | None = None
        self._terminal = Size(0, 0)
        self._hero_id: int | None = None
        self._notes_seen = Content()

    def compose(self) -> ComposeResult:
        yield from (self.notes, self.foes, self.sheet)

    @property
    def keys(self) -> Content:
        """The keys that open the panels. Notes that have not been in view yet stand out."""
        notes = notes_page(self._view.prep if self._view else None)
        is_new = not notes.is_empty and notes.body != self._notes_seen
        return Content.assemble(
            (self.notes.label, "bold $accent" if is_new else ""),
            f"  {self.foes.label}  {self.sheet.label}",
        )

    def show(self, view: View) -> None:
        before, self._view = self._view, view
        if before is None or view.scene is not before.scene or view.prep != before.prep:
            self._draw()

    def fit_to(self, terminal: Size) -> None:
        self._terminal = terminal
        self.set_class(self._is_beside_the_log, "beside")
        self._draw()

    def choose(self, panel: Panel | None) -> None:
        """Opens a panel. Chosen again, it closes, or the sheet turns to the next of the party."""
        if panel is not self.chosen:
            self.chosen, self._hero_id = panel, None
        elif panel is self.sheet and self._view and len(self._view.scene.party) > 1:
            party = self._view.scene.party
            place = party.index(self._hero(self._view.scene))
            self._hero_id = party[(place + 1) % len(party)].id
        else:
            self.chosen, self._hero_id = None, None
        self._draw()

    def on_panel_body_resized(self) -> None:
        self._share_the_height()

    @property
    def _is_beside_the_log(self) -> bool:
        return self._terminal.width >= _COLUMNS_FOR_PANELS

    def _hero(self, scene: Scene) -> Actor | None:
        """Whoever the GM has turned to, or else whoever is up, or else the first."""
        turned_to = next((each for each in scene.party if each.id == self._hero_id), None)
        return turned_to or scene.hero_up or next(iter(scene.party), None)

    def _has_room_for(self, panel: Panel) -> bool:
        if panel is self.sheet and self._terminal.height < _ROWS_FOR_A_SHEET:
            return False
        return self._is_beside_the_log

    def _page_of(self, panel: Panel, view: View) -> Page:
        if panel is self.notes:
            return notes_page(view.prep)
        if panel is self.foes:
            return foes_page(view.game, view.scene)
        return sheet_page(view.game, view.scene, self._hero(view.scene))

    def _draw(self) -> None:
        if self._view is None:
            return
        panels = self.notes, self.foes, self.sheet
        for panel in panels:
            is_chosen = panel is self.chosen
            if not (is_chosen or self._has_room_for(panel)):
                panel.display = False
                continue
            page = self._page_of(panel, self._view)
            panel.show(page, is_chosen)
            panel.display = is_chosen or not page.is_empty
            if panel is self.notes:
                self._notes_seen = page.body
        self.display = any(panel.display for panel in panels)
        self._share_the_height()

    def _share_the_height(self) -> None:
        """In the column, a short page takes only its own rows and leaves the rest to the others."""
        for panel in self.notes, self.foes, self.sheet:
            rows = max(panel.body.outer_size.height, 1) + panel.gutter.height
            panel.styles.max_height = rows if self._is_beside_the_log else None
