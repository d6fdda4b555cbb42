"""The web panel: a page that shows a safe, and the server that joins it to any rig."""
