import json
import subprocess
import sys

import pytest
import soundfile
import soxr

from tests.conftest import PARTY, RECORDINGS, companion, recording


def turns(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def state(*options):
    return json.loads(companion("state", "--json", *options).stdout)


def test_say_prints_a_line_of_json_for_each_phrase():
    companion("say", *PARTY)
    phrase = "Krodar hard strength attempt on the door"
    done = companion("say", "--json", "--dice", "12,3", phrase, "flurb")
    first, second = turns(done)
    assert first | {"shown": ""} == {
        "heard": phrase,
        "status": "done",
        "command": {
            "name": "attempt",
            "slots": {"who": "Krodar", "stat": "str", "difficulty": "hard", "on": "door"},
        },
        "spoken": "Success, Krodar. 3 effort, door has 7 left.",
        "shown": "",
        "faces": [12, 3],
        "total": 15,
        "success": True,
    }
    assert (second["status"], second["command"], done.returncode) == ("refused", None, 1)
    door = state()["actors"][-1]
    assert (door["name"], door["hp"], door["max_hp"]) == ("door", 7, 10)


def test_a_script_saved_on_windows_reads_like_a_clean_one():
    done = companion("say", stdin="\ufefftarget 14\r\n\r\n  add hero Zoë \r\ntimer 2".encode())
    assert done.returncode == 0
    scene = state()
    assert (scene["target"], scene["actors"][0]["name"]) == (14, "Zoë")
    assert scene["timers"] == [{"name": None, "left": 2, "unit": "rounds"}]


def test_a_script_that_is_not_utf_8_is_refused_whole():
    done = companion("say", stdin="add hero Zoë\n".encode("cp1252"))
    assert (done.returncode, state()["actors"]) == (1, [])
    assert "UTF-8" in done.stderr


def test_a_dry_run_judges_each_phrase_alone_and_writes_nothing(home):
    done = companion("say", "--json", "--dry-run", "target up 2", "target up 2")
    assert [turn["spoken"] for turn in turns(done)] == ["Target 12."] * 2
    assert not home.exists()


def test_overheard_lines_are_far_apart():
    done = companion("say", "--json", "--overheard", "target up 1", "target up 1", "undo")
    assert [turn["status"] for turn in turns(done)] == ["done", "done", "ignored"]


def test_a_seed_repeats_the_dice():
    first, again, other = (companion("say", "--seed", n, "roll 20d20").stdout for n in (1, 1, 2))
    assert first == again != other


def test_the_campaign_last_opened_is_the_one_used(home):
    companion("say", "target 11")
    companion("--campaign", "../Hag Roost", "say", "target 15")
    assert (state()["target"], state("--campaign", "ICRPG")["target"]) == (15, 11)
    assert {file.parent for file in home.parent.rglob("*.db")} == {home / "campaigns"}


def test_the_log_shows_what_was_heard_and_rolled():
    companion("say", "--dice", "2,5", "roll 2d6", "note [/] \x1b[2J", "undo")
    log = companion("log").stdout
    for line in ("> roll 2d6", "2d6 [2, 5] = 7", "> note [/] [2J", "Undone: the note."):
        assert line in log


@pytest.mark.parametrize("call", [["say", "--dice", "x"], ["frobnicate"], ["say", "--seed", "a"]])
def test_a_wrong_call_exits_2(call):
    assert companion(*call).returncode == 2


def test_a_damaged_campaign_is_named(home):
    (home / "campaigns").mkdir(parents=True)
    (home / "campaigns/icrpg.db").write_text("not a database, though long enough to seem one")
    done = companion("say", "roll d6")
    assert done.returncode == 1
    assert "icrpg.db" in done.stderr


def test_typing_loads_no_model_sound_or_screen():
    command = [sys.executable, "-X", "importtime", "-m", "companion", "say", "roll d20"]
    report = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    imported = {line.rpartition("|")[2].strip() for line in report.splitlines()}
    assert "lark" in imported
    assert not imported & {"torch", "whisper", "sounddevice", "textual"}


def test_listening_to_the_sample_evening_gives_its_transcript():
    companion("say", *PARTY)
    done = companion("listen", "--dice", "15,3,11,4,47,3", *sorted(RECORDINGS.glob("*.flac")))
    assert done.stdout == (RECORDINGS / "transcript.txt").read_text(encoding="utf-8")
    assert "pretzels" not in companion("log").stdout


def test_listen_takes_any_rate_and_names_the_files_that_it_cannot_read(tmp_path):
    stereo = soxr.resample(recording("04-loot"), 16_000, 44_100)[:, None] * [0, 1]
    soundfile.write(tmp_path / "stereo.ogg", stereo, 44_100)
    (tmp_path / "notes.wav").write_text("not sound")
    files = [tmp_path / name for name in ("notes.wav", "gone.wav", "stereo.ogg")]
    done = companion("listen", "--json", *files)
    assert [(turn["file"], turn["heard"]) for turn in turns(done)] == [
        (str(files[2]), "roll loot cursed")
    ]
    first, second = done.stderr.splitlines()
    assert ("notes.wav" in first, "gone.wav" in second, done.returncode) == (True, True, 1)


def test_with_no_model_and_no_network_one_line_says_what_to_do(tmp_path):
    done = companion("listen", RECORDINGS / "04-loot.flac", HF_HUB_CACHE=str(tmp_path))
    [line] = done.stderr.splitlines()
    assert ("companion setup" in line, done.returncode) == (True, 1)
