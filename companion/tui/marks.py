"""What the screens show alike."""

from companion.scene import Timer

TRANSCRIBING_MARK = "● TRANSCRIBING: all talk is being written down"

_URGENT_SECONDS = 10


def clock_face(timer: Timer) -> str:
    minutes, seconds = divmod(timer.remaining, 60)
    return f"{minutes}:{seconds:02}"


def is_urgent(timer: Timer) -> bool:
    if timer.is_countdown:
        return timer.running and timer.remaining <= _URGENT_SECONDS
    return timer.remaining == 1


def source_mark(source: str) -> str:
    return {"voice": "♪", "talk": "~"}.get(source, "›")


def reply_style(success: bool | None) -> str:
    return {True: "bold $success", False: "bold $text-error", None: "bold"}[success]
