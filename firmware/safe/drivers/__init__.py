"""One part a file. Nothing outside this folder touches a pin."""
