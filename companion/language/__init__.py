"""Words to commands, and the words that may come next."""

from companion.language.command import SECRET, Clause, Command, Reading, Value
from companion.language.parser import Language
from companion.language.phrases import Phrases
from companion.language.vocabulary import Vocabulary

__all__ = ["SECRET", "Clause", "Command", "Language", "Phrases", "Reading", "Value", "Vocabulary"]
