"""What may come next in a half-typed phrase."""

import os
from dataclasses import dataclass

from companion.language.phrases import Phrases
from companion.language.words import split


@dataclass(frozen=True)
class Completion:
    text: str
    """The phrase, carried as far as every option agrees."""
    options: tuple[str, ...] = ()


def complete(typed: str, phrases: Phrases) -> Completion:
    words = split(typed)
    partial = words.pop() if words and words[-1].end == len(typed) else None
    place = phrases.after(word.text for word in words)
    if place is None or not typed.strip():
        return Completion(typed)

    allowed = phrases.next_words(place)
    stem = partial.text if partial else ""
    plain = [word for word in allowed if word.startswith(stem) and word.isalpha()]
    usage = phrases.language.vocabulary.usage
    plain.sort(key=lambda word: -usage.get(word, 0))
    options = [phrases.write([word]) for word in plain]
    if not partial and any(word.isdecimal() for word in allowed):
        return Completion(typed, ("1 2 3…", *options))

    shared = os.path.commonprefix(options)  # noqa: RUF071 (words, not paths)
    if len(shared) <= len(stem) and len(options) != 1:
        return Completion(typed, tuple(options))
    head = typed[: partial.start] if partial else typed
    if len(options) == 1:
        return Completion(f"{head}{shared} ", tuple(options))
    return Completion(head + shared, tuple(options))
