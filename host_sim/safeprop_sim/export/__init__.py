"""A run of the simulator as text, sound or waveforms."""
