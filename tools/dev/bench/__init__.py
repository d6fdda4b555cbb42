"""`make bench`: measures each budget in docs/performance.md."""
