from pathlib import Path

import pytest


@pytest.fixture
def samples():
    """The stored formats of version 1, by file name. Later releases must still open them."""
    return {
        path.name: path.read_bytes() for path in Path(__file__).with_name("fixtures").glob("1/*")
    }
