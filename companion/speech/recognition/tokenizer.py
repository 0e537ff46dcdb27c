"""Whisper's tokenizer, and the prompts that it makes."""

from whisper.tokenizer import get_tokenizer

from companion.speech.recognition.model import Tokens

TOKENIZER = get_tokenizer(multilingual=False)
FULL_STOP: int = TOKENIZER.encoding.encode_single_token(".")
COMMA: int = TOKENIZER.encoding.encode_single_token(",")
SENTENCE_ENDS = frozenset({*map(TOKENIZER.encoding.encode_single_token, ".?!"), TOKENIZER.eot})

_MOST_PROMPT_TOKENS = 120


def prompt_after(earlier_text: str) -> Tokens:
    """Return the tokens that start a transcription, as if `earlier_text` had just been said."""
    start: Tokens = TOKENIZER.sot_sequence_including_notimestamps
    if not earlier_text:
        return start
    earlier = TOKENIZER.encoding.encode_ordinary(f" {earlier_text}")[-_MOST_PROMPT_TOKENS:]
    return (TOKENIZER.sot_prev, *earlier, *start)
