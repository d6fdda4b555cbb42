"""Keeps seldom used code out of the heap."""

import sys


def release(*names: str) -> None:
    """Forget modules that were just imported, so that they go with the last page to use them."""
    for name in names:
        package, module = name.rsplit(".", 1)
        del sys.modules[name]
        delattr(sys.modules[package], module)
