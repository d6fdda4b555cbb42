import pytest

from flash_bench import eventually, isolate, put, safeprop, tree, unix_board


@pytest.fixture(autouse=True)
def _isolated(monkeypatch, tmp_path):
    isolate(monkeypatch, tmp_path)


@pytest.mark.parametrize(
    ("files", "printed"),
    [
        ({"safe-data/crash.txt": b"Traceback:\r\nOSError: 5\n"}, "Traceback:\nOSError: 5\n"),
        ({"safe-data/crash.txt": b"torn \x1b]0;\xff\x07"}, "torn ]0;\ufffd\n"),
        ({}, "The safe has logged no crash.\n"),
    ],
    ids=["a crash", "a damaged log", "none"],
)
def test_it_prints_the_log_and_restarts_the_safe(files, printed, tmp_path):
    put(tmp_path, files)
    with unix_board(tmp_path) as board:
        assert safeprop("log", "--port", board.url).output == printed
        eventually(lambda: board.hard_resets == 1)
    assert tree(tmp_path) == files


def test_with_no_board_it_says_so():
    assert "No board was found" in safeprop("log").output
