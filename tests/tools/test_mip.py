import shlex

import pytest

from flash_bench import (
    eventually,
    isolate,
    mpremote,
    put,
    safeprop,
    small_firmware,
    starts,
    tree,
    unix_board,
)


@pytest.fixture(autouse=True)
def _isolated(monkeypatch, tmp_path):
    isolate(monkeypatch, tmp_path)
    small_firmware(monkeypatch, tmp_path, 1)


def test_the_printed_command_installs_a_safe_that_flash_can_upgrade(monkeypatch, tmp_path):
    output = safeprop("mip", "--board", "pico", "--out", tmp_path / "my package").output
    program, *arguments = shlex.split(output.splitlines()[-1])
    assert program == "mpremote"
    with unix_board(tmp_path / "board") as board:
        installed = mpremote(board, *arguments)
        eventually(lambda: starts(board) == ["111"])
        assert installed.split("Installing:")[-1].split()[0].endswith("/main.py")

        small_firmware(monkeypatch, tmp_path, 2)
        assert safeprop("flash", "--board", "pico", "--port", board.url).exit_code == 0
        eventually(lambda: starts(board) == ["111", "222"])


def test_it_writes_over_its_own_package_but_not_into_someone_s_folder(tmp_path):
    for _ in range(2):
        assert safeprop("mip", "--board", "pico", "--out", tmp_path / "ours").exit_code == 0
    put(tmp_path / "site", {"package.json": b"{}"})
    assert safeprop("mip", "--board", "pico", "--out", tmp_path / "site").exit_code == 2
    assert tree(tmp_path / "site") == {"package.json": b"{}"}
