import errno
import os
import socket
from types import SimpleNamespace

import pytest
import serial
from serial.tools.list_ports_common import ListPortInfo

from safeprop import ports
from safeprop.errors import UserError


def usb(device, vid, pid, description):
    port = ListPortInfo(device, skip_link_detection=True)
    port.vid, port.pid, port.description = vid, pid, description
    return port


PICO = usb("pico-port", 0x2E8A, 0x0005, "Board in FS mode")
DEVKIT = usb("COM7", 0x10C4, 0xEA60, "CP2102N")
PROBE = usb("probe-port", 0x2E8A, 0x000C, "Debug Probe")
MODEM = usb("modem-port", 0x1199, 0x9071, "LTE modem")
BUILT_IN = usb("built-in-port", None, None, "n/a")


@pytest.fixture
def plug_in(monkeypatch):
    return lambda *found: monkeypatch.setattr(ports.list_ports, "comports", lambda: list(found))


@pytest.fixture
def terminal():
    if not hasattr(os, "openpty"):
        pytest.skip("this system has no pseudo-terminals")
    outer, inner = os.openpty()
    yield SimpleNamespace(outer=outer, name=os.ttyname(inner))
    os.close(outer)
    os.close(inner)


class Lines:
    """A port that records its DTR and RTS at each step."""

    def __init__(self, port):
        self.__dict__.update(port=port, dtr=True, rts=True, is_open=False, history=[])

    def __setattr__(self, name, value):
        self.__dict__[name] = value
        if self.is_open:
            self.history.append((self.dtr, self.rts))

    def open(self):
        self.is_open = True

    def close(self):
        self.is_open = False


def test_the_only_board_is_found_among_other_devices(plug_in):
    plug_in(BUILT_IN, MODEM, PROBE, PICO)
    assert ports.find_port(None) == "pico-port"


def test_a_named_port_wins(plug_in):
    plug_in(PICO, DEVKIT)
    assert ports.find_port("elsewhere") == "elsewhere"


def test_several_boards_are_listed_to_choose_from(plug_in):
    plug_in(PICO, DEVKIT)
    with pytest.raises(UserError, match=r"(?s)Several.*--port COM7 .*CP2102N.*--port pico-port"):
        ports.find_port(None)


def test_no_board_suggests_a_charge_only_cable(plug_in):
    plug_in(BUILT_IN)
    with pytest.raises(ports.NoBoard, match="another cable: many only charge"):
        ports.find_port(None)


def test_an_unknown_device_is_offered_but_never_picked(plug_in):
    plug_in(MODEM)
    with pytest.raises(ports.NoBoard, match="--port modem-port"):
        ports.find_port(None)


def test_a_port_is_busy_until_it_is_closed(terminal):
    first = ports.open_port(terminal.name)
    with pytest.raises(UserError, match=r"is busy.*Thonny"):
        ports.open_port(terminal.name)
    ports.close_port(first)
    ports.close_port(first)
    second = ports.open_port(terminal.name)
    second.write(b"hello")
    assert os.read(terminal.outer, 5) == b"hello"
    ports.close_port(second)


def test_a_missing_port_and_a_plain_file_are_told_apart(tmp_path):
    with pytest.raises(ports.NoBoard, match="There is no port"):
        ports.open_port(str(tmp_path / "tty"))
    (tmp_path / "tty").touch()
    with pytest.raises(UserError, match="as a serial port"):
        ports.open_port(str(tmp_path / "tty"))


@pytest.mark.parametrize(
    ("cause", "advice"),
    [
        ((errno.EACCES, "could not open port"), "usermod -aG dialout"),
        (("could not open port 'COM7': PermissionError(13, 'Access is denied.')",), "is busy"),
        (("could not open port 'COM7': FileNotFoundError(2, 'not found')",), "There is no port"),
    ],
    ids=["Linux, not in the group", "Windows, in use", "Windows, unplugged"],
)
def test_each_system_s_refusal_gets_its_advice(cause, advice, monkeypatch, tmp_path):
    def refuse(*_, **__):
        raise serial.SerialException(*cause)

    monkeypatch.setattr(serial, "serial_for_url", refuse)
    with pytest.raises(UserError, match=advice):
        ports.open_port(str(tmp_path / "tty"))


def test_a_url_works_while_its_server_runs():
    with socket.create_server(("127.0.0.1", 0)) as server:
        url = f"socket://127.0.0.1:{server.getsockname()[1]}"
        link = ports.open_port(url)
        with server.accept()[0] as far:
            link.write(b"hi")
            assert far.recv(2) == b"hi"
        ports.close_port(link)
    with pytest.raises(UserError, match="its server is running"):
        ports.open_port(url)


def test_a_misspelt_url_is_explained():
    with pytest.raises(UserError, match="looks like socket://"):
        ports.open_port("sokcet://127.0.0.1:1")


@pytest.mark.parametrize("platform", ["linux", "win32"])
def test_opening_and_closing_never_resets_an_esp32(platform, monkeypatch, plug_in):
    plug_in(DEVKIT)
    monkeypatch.setattr(ports, "sys", SimpleNamespace(platform=platform))
    monkeypatch.setattr(serial, "serial_for_url", lambda port, *_, **__: Lines(port))
    link = ports.open_port("COM7")
    assert link.history[0] == ((False, False) if platform == "win32" else (True, True))
    assert link.history[-1] == (True, True)
    ports.close_port(link)
    assert link.history[-1] == (False, False)
    assert (False, True) not in link.history
