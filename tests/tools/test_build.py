"""The files for a board's root, and the folder that they are written to."""

import json
import shutil
import subprocess

import pytest
from click.testing import CliRunner

import programs
from safeprop import paths
from safeprop.boards import load_board, shipped_boards
from safeprop.build import board_files, write_build
from safeprop.cli import main
from safeprop.errors import UserError


@pytest.fixture
def firmware(tmp_path, monkeypatch):
    """A tiny firmware that a test may edit."""
    folder = tmp_path / "firmware"
    (folder / "safe/games/old").mkdir(parents=True)
    (folder / "main.py").write_text("import safe.app\n")
    (folder / "safe/app.py").write_text("STEP = 1\n")
    (folder / "safe/games/old/dice.py").write_text("SIDES = 6\n")
    monkeypatch.setattr(paths, "FIRMWARE", folder)
    return folder


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def test_the_build_is_main_as_source_and_the_rest_as_bytecode(firmware, tmp_path):
    (firmware / "safe/config.pyi").write_text("BOARD: str\n")
    (firmware / "safe/._app.py").write_bytes(b"\0left by macOS")
    result = CliRunner().invoke(main, ["build", "--board", "pico", "--out", str(tmp_path / "out")])
    files = contents(tmp_path / "out")
    assert result.exit_code == 0
    assert files.pop("main.py") == b"import safe.app\n"
    assert b"MIT License" in files.pop("adafruit_ticks.LICENSE")
    modules = {"adafruit_ticks", "safe/app", "safe/config", "safe/games/old/dice"}
    assert {name: data[:2] for name, data in files.items()} == {
        f"{module}.mpy": b"M\x06" for module in modules
    }


@pytest.mark.parametrize("name", shipped_boards())
def test_real_micropython_reads_the_boards_settings_from_the_build(name, tmp_path):
    board = load_board(name)
    write_build(board, tmp_path)
    script = (
        "import json, safe.config as c\n"
        "print(json.dumps({n: getattr(c, n) for n in dir(c) if n.isupper()}))"
    )
    output = subprocess.check_output([programs.micropython(), "-c", script], cwd=tmp_path)
    assert json.loads(output) == json.loads(json.dumps(board.config()))


def test_a_checkout_elsewhere_with_other_line_ends_builds_the_same_bytes(tmp_path, monkeypatch):
    copy = shutil.copytree(paths.FIRMWARE, tmp_path / "elsewhere")
    here = board_files(load_board("pico"))
    for file in copy.rglob("*.py"):
        file.write_bytes(file.read_bytes().replace(b"\r\n", b"\n").replace(b"\n", b"\r\n"))
    monkeypatch.setattr(paths, "FIRMWARE", copy)
    there = board_files(load_board("pico"))
    assert there == here
    assert not any(b"elsewhere" in data or b"in.py" in data for data in there.values())


def test_a_rebuild_replaces_an_older_version_and_leaves_nothing_stale(firmware, tmp_path):
    write_build(load_board("pico"), tmp_path / "out")
    shutil.rmtree(firmware / "safe/games")
    (firmware / "main.py").write_text("from safe import app\n")
    (firmware / "safe/app.py").write_text("STEP = 2\n")
    write_build(load_board("esp32"), tmp_path / "out")
    assert contents(tmp_path / "out") == board_files(load_board("esp32"))
    assert not (tmp_path / "out/safe/games").exists()


def test_a_rebuild_mends_a_build_that_was_cut_short(firmware, tmp_path):
    files = write_build(load_board("pico"), tmp_path / "out")
    (tmp_path / "out/safe/app.mpy").write_bytes(b"")
    write_build(load_board("pico"), tmp_path / "out")
    assert contents(tmp_path / "out") == files


@pytest.mark.parametrize("built_before", [False, True])
@pytest.mark.parametrize("own", ["main.py", "notes.txt", "safe/mine.py", "safe/mine.mpy"])
def test_somebodys_own_file_is_never_touched(firmware, tmp_path, own, built_before):
    out = tmp_path / "out"
    (out / "safe").mkdir(parents=True)
    if built_before:
        write_build(load_board("esp32"), out)
    (out / own).write_text("print('mine')")
    before = contents(out)
    with pytest.raises(UserError, match=f"holds {own}"):
        write_build(load_board("pico"), out)
    assert contents(out) == before


def test_a_file_is_not_a_folder_to_build_in(firmware):
    with pytest.raises(UserError, match="is a file"):
        write_build(load_board("pico"), firmware / "main.py")


def test_code_that_micropython_cannot_compile_is_named_by_file_and_line(firmware, tmp_path):
    (firmware / "safe/app.py").write_text("STEP = 1\nmatch STEP:\n    case 1: pass\n")
    with pytest.raises(UserError, match=r'"safe/app\.py", line 2'):
        write_build(load_board("pico"), tmp_path / "out")
    assert not (tmp_path / "out").exists()
