"""The games. registry.py lists them."""
