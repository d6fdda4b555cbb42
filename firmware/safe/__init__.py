"""The firmware of the safe."""
