"""Long runs of the firmware on the simulator, judged by models written from the rules."""
