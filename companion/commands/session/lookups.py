"""Looking things up: in the game's glossary, among the GM's creatures, and in their book."""

from collections.abc import Sequence
from dataclasses import replace
from difflib import get_close_matches

from companion.commands.play import creatures
from companion.common.errors import Reason, Refusal
from companion.common.wording import counted, joined, listed, page_of, sentence, singular
from companion.rules import Article, Commands, Game, Outcome
from companion.storage.library import Library, LibraryContents
from companion.storage.library.books import Passage

commands = Commands("Questions")

_SUGGESTIONS = 3
_A_SLIP, _ALIKE = 0.9, 0.7
_MOST_PASSAGES = 3
_MOST_PAGES_NAMED = 12
_HOW_TO_IMPORT = "To look things up in your copy of the book, run: companion import FILE"


@commands.add(query=True)
def rule(game: Game, contents: LibraryContents, library: Library, *, subject: str) -> Outcome:
    """Recall a rule, spell, item, class or creature, and show what your copy of the book says."""
    glossary = game.glossary()
    passages = library.books.search(game.id, subject) if contents.has_book else []
    own = contents.creature(game.bestiary.filed_as(subject)) or contents.creature(singular(subject))
    yours = [f"Your {own.name}: {creatures.sheet(game, own)}."] if own else []
    if subject not in glossary and not own:
        [subject] = get_close_matches(subject.lower(), glossary, 1, _A_SLIP) or [subject]

    if subject in glossary:
        outcome = _from_the_glossary([_reworded(each, contents) for each in glossary[subject]])
        page = glossary[subject][0].page
        passages.sort(key=lambda each: not each.first_page <= page <= each.last_page)
        return replace(outcome + Outcome(details=yours), glimpse=_quoted(passages))
    if own:
        return Outcome("On screen.", details=yours)
    if passages:
        spoken = f"{counted(len(passages), 'passage')}. See {passages[0].pages}, on screen."
        return Outcome(spoken, glimpse=_quoted(passages))
    close = get_close_matches(subject.lower(), glossary, _SUGGESTIONS, _ALIKE)
    advice = f"Try {listed(close, 'or')}." if close else ""
    raise Refusal(Reason.NOT_FOUND, joined(f"I have nothing on {subject}.", advice))


@commands.add("show page 20", query=True)
def book_page(game: Game, contents: LibraryContents, library: Library, *, page: int) -> Outcome:
    """Show the text of a page of your copy of the book."""
    if not contents.has_book:
        return Outcome("I don't have your book.", details=[contents.trouble or _HOW_TO_IMPORT])
    if not (passages := library.books.page(game.id, page)):
        raise Refusal(Reason.NOT_FOUND, f"I have no text for page {page}.")
    spoken = sentence(f"{passages[0].pages}, on screen.")
    return Outcome(spoken, glimpse=[each.text for each in passages])


def _from_the_glossary(articles: Sequence[Article]) -> Outcome:
    first, *others = articles
    more = f"{len(others)} more of that name on screen." if others else ""
    lines = [line for each in articles for line in _lines(each, with_text=each is not first)]
    page = f"Page {first.page}." if first.page else ""
    return Outcome(joined(first.text, page, more), details=lines)


def _lines(article: Article, with_text: bool) -> list[str]:
    source = ", ".join(filter(None, (article.kind, page_of(article.page))))
    heading = joined(f"{sentence(article.name)} ({source}).", article.text if with_text else "")
    return [heading, *filter(None, article.more)]


def _reworded(article: Article, contents: LibraryContents) -> Article:
    table, _, number = article.source.rpartition(" ")
    listed_there = table in contents.tables and number.isdecimal()
    wording = contents.tables[table].entries[int(number)].wording if listed_there else ""
    return replace(article, text=f"{wording.rstrip('.')}.") if wording else article


def _quoted(passages: Sequence[Passage]) -> list[str]:
    """For a glimpse, so that the book's text gets into no campaign and no export."""
    lines = [f"{sentence(each.pages)}: {each.text}" for each in passages[:_MOST_PASSAGES]]
    others = sorted({each.last_page for each in passages[_MOST_PASSAGES:]})
    if others:
        more = f", and {len(others[_MOST_PAGES_NAMED:])} more" * bool(others[_MOST_PAGES_NAMED:])
        pages = ", ".join(map(str, others[:_MOST_PAGES_NAMED]))
        lines.append(f"More on page {pages}{more}. Say: show page {others[0]}")
    return lines
