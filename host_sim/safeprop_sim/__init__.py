"""The simulator, and the rigs that run one scenario on any target."""
