# mypy: ignore-errors
"""Runs inside MicroPython, and does what a board does between reset and the REPL."""


def _start_up() -> None:
    import gc
    import os
    import sys

    setup = eval(os.getenv("SETUP"))
    # The terminal becomes this process's own, so it is hung up if the bridge is killed.
    open(setup["terminal"], "rb").close()

    sys.path[:] = [setup["host_sim"], ".frozen"]
    from safeprop_sim.fake import realtime

    chip = realtime.install(setup["config"], setup["wiring"])
    # A hard reset is instant. sys.exit() would run `finally` blocks and end at the REPL.
    chip.on_reset = lambda by_watchdog: os.system("kill -KILL $PPID")

    class Uname:
        sysname, release, machine = setup["uname"]

    class BoardOs:
        uname = Uname

        def __getattr__(self, name: str) -> object:
            return getattr(os, name)

    sys.modules["os"] = BoardOs()
    os.umount("/")
    os.mount(os.VfsPosix(setup["root"]), "/")
    os.chdir("/")
    sys.path[:] = ["", ".frozen", "/lib"]

    # Only an orderly exit runs this, which is how the bridge tells a soft reset from a hard one.
    sys.atexit(lambda: print("MPY: soft reboot"))
    scripts = [name for name in setup["scripts"] if name in os.listdir()]
    ready = setup["ready"]
    setup = None
    gc.collect()
    print(ready, end="")
    for name in scripts:
        execfile(name, globals(), globals())  # noqa: F821


_start_up()
