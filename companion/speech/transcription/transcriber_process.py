"""The child of a BackgroundTranscriber: writes down one clip at a time, at low priority."""

from companion.speech import loading
from companion.speech.child_process import ParentPipe, serve


def _transcribe(parent: ParentPipe) -> None:
    transcriber = loading.load_transcriber(parent.inbox.get(), beside_ears=True)
    while True:
        parent.send(transcriber.transcribe(*parent.inbox.get()))


if __name__ == "__main__":
    serve(_transcribe)
