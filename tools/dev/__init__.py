"""Tools for working on Safeprop itself. They are not part of the installed package."""
