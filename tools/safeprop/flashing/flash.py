"""From whatever is plugged in to a running safe."""

import contextlib
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import click

from safeprop import __version__, ports
from safeprop.boards import Board
from safeprop.errors import UserError
from safeprop.flashing import bootsel, chips, release, remote
from safeprop.flashing.bootsel import Drive
from safeprop.flashing.esp_bin import EspBin
from safeprop.flashing.install import install
from safeprop.flashing.manifest import files_to_install
from safeprop.flashing.plan import Plan, make_plan
from safeprop.flashing.remote import Identity, NoAnswer, Remote

APPEAR_SECONDS = 30.0  # for a drive or a port, after a restart

_Found = TypeVar("_Found")


@dataclass
class Flash:
    board: Board
    port: str | None
    drive: Path | None
    micropython: Path | None
    reinstall: bool
    confirm: Callable[[str], None]  # asks, and raises unless the answer is yes

    def run(self) -> None:
        if self.micropython:
            release.read_micropython(self.board, self.micropython)
        files = files_to_install(self.board)
        if chips.is_pico(self.board.chip):
            self._flash_pico(files)
        else:
            self._flash_esp32(files)
        click.echo(f"Done. The safe is restarting with Safeprop {__version__}.")

    def _flash_pico(self, files: dict[str, bytes]) -> None:
        drive = self._chosen_drive()
        try:
            if drive is None:
                port = ports.find_port(self.port)
                if not self.reinstall:
                    return self._install_safe(port, files, self.micropython)
                drive = self._enter_bootsel(port)
        except (ports.NoBoard, NoAnswer) as error:
            # A Pico in BOOTSEL mode has no port, not even the one that was named.
            drive = bootsel.find_drive() if isinstance(error, ports.NoBoard) else None
            if drive is None:
                raise UserError(
                    f"{error.message}\nIf it is a new Pico, or runs something else, "
                    f"{bootsel.HOW_TO}. Where its drive does not open by itself, mount it and add "
                    "--drive FOLDER."
                ) from error
        if drive.chip != self.board.chip:
            raise chips.wrong_chip(drive.path, drive.chip, self.board.chip)
        file = self._micropython_file()
        others = ports.board_ports()
        click.echo(f"Copying {file.name} to {drive.path}")
        drive.copy(file.read_bytes())
        self._install_safe(self._await_port(others), files)

    def _flash_esp32(self, files: dict[str, bytes]) -> None:
        if self.drive:
            raise UserError("--drive is for a Pico. An ESP32 is flashed through its port.")
        port = ports.find_port(self.port)
        if not self.reinstall:
            with contextlib.suppress(NoAnswer):
                return self._install_safe(port, files, self.micropython)
            click.echo(f"No MicroPython answers on {port}, so it will be installed.")
        from safeprop.flashing import esp_rom  # esptool is slow to import

        def get_firmware() -> EspBin:
            return EspBin.parse(self._micropython_file().read_bytes())

        ports.close_port(ports.open_port(port))  # which says more than esptool about a busy port
        others = [other for other in ports.board_ports() if other != port]
        esp_rom.install_micropython(port, self.board.chip, get_firmware, self.confirm)
        self._install_safe(self._await_port(others, port), files)

    def _chosen_drive(self) -> Drive | None:
        if not self.drive:
            return None if self.port else bootsel.find_drive()
        if drive := Drive.at(self.drive):
            return drive
        raise UserError(f"{self.drive} is not a Pico's drive. To get one, {bootsel.HOW_TO}.")

    def _enter_bootsel(self, port: str) -> Drive:
        with remote.connect(port) as board:
            self._check_board(port, board.identify())
            self._micropython_file()  # so that a failed download leaves the board as it was
            board.farewell = "machine.bootloader()"
        if drive := _wait_for(bootsel.find_drive):
            return drive
        raise UserError(
            "The Pico's drive did not appear. Mount it, and run this again with --drive FOLDER."
        )

    def _micropython_file(self) -> Path:
        return self.micropython or release.download_release(self.board)

    def _await_port(self, others: list[str], earlier: str | None = None) -> str:
        """MicroPython's port. On a chip's own USB socket, it need not be the ROM loader's."""

        def look() -> str | None:
            new = [port for port in ports.board_ports() if port not in others]
            for port in filter(None, (self.port, earlier, *new)):
                # A port is listed a moment before the system lets anyone open it.
                with contextlib.suppress(UserError):
                    ports.close_port(ports.open_port(port))
                    return port
            return None

        click.echo("Waiting for MicroPython to start")
        time.sleep(min(2, APPEAR_SECONDS))  # or the ROM loader's port may still be there
        if port := _wait_for(look):
            return port
        raise UserError(
            "MicroPython was written, but its port did not appear or would not open. Unplug the "
            "board, plug it in with no button held, and run this again without --reinstall."
        )

    def _install_safe(self, port: str, files: dict[str, bytes], unused: Path | None = None) -> None:
        with remote.connect(port) as board:
            identity = board.identify()
            self._check_board(port, identity)
            _check_micropython(identity, self.board.chip, files)
            board.stop_watchdog(self.board.chip)
            click.echo(f"Found {identity.machine} on {port}, with MicroPython {identity.release}.")
            if unused:
                click.echo(f"That will do. To replace it with {unused.name}, add --reinstall.")
            plan = make_plan(board, files)
            if plan.keep:
                moves = "".join(f"\n  {path} -> {spare}" for path, spare in plan.keep.items())
                self.confirm(
                    f"These files on the board are not Safeprop's, and are in its way:{moves}\n"
                    "Keep them under those new names and go on?"
                )
            _copy(board, files, plan)

    def _check_board(self, port: str, identity: Identity) -> None:
        name, _, processor = identity.machine.rpartition(" with ")
        if (chip := chips.chip_named(processor)) != self.board.chip:
            raise chips.wrong_chip(port, chip, self.board.chip)
        if name == chips.PICO_NAMES["pico_w"] and self.board.model != "pico_w":
            raise UserError(
                f"The board on {port} is a Pico W, whose radio takes pins that a Pico leaves free. "
                'Use --board pico_w, or extends = "pico_w" in your board file.'
            )


def _check_micropython(identity: Identity, chip: str, files: dict[str, bytes]) -> None:
    bytecode = next(content[1] for path, content in files.items() if path.endswith(".mpy"))
    oldest = chips.oldest_micropython(chip)
    if identity.implementation != "micropython":
        problem = f"runs {identity.implementation}, not MicroPython"
    elif (chips.find_version(identity.release) or oldest) < oldest:
        problem = (
            f"has MicroPython {identity.release}, and the safe needs "
            f"{chips.dotted(oldest)} or later"
        )
    elif identity.mpy_version != bytecode:
        problem = f"has MicroPython {identity.release}, which cannot load this Safeprop's bytecode"
    else:
        return
    raise UserError(f"The board {problem}. Run this again with --reinstall to replace it.")


def _copy(board: Remote, files: dict[str, bytes], plan: Plan) -> None:
    if not plan.write:
        install(board, files, plan, lambda _: None)
        click.echo(f"All {len(files)} files are up to date.")
        return
    size = sum(len(files[path]) for path in plan.write)
    label = f"Copying {len(plan.write)} file{'s' * (len(plan.write) != 1)}"
    try:
        with click.progressbar(length=size, label=label) as bar:
            install(board, files, plan, bar.update)
    except BaseException:
        click.echo("The install is unfinished. Run the same command again to mend it.", err=True)
        raise
    for path, spare in plan.keep.items():
        click.echo(f"Your {path} is now {spare} on the board.")
    if plan.remove:
        click.echo(f"Removed from an earlier version: {', '.join(plan.remove)}")
    click.echo(f"Verified all {len(files)} files.")


def _wait_for(look: Callable[[], _Found | None]) -> _Found | None:
    deadline = time.monotonic() + APPEAR_SECONDS
    while not (found := look()) and time.monotonic() < deadline:
        time.sleep(0.25)
    return found
