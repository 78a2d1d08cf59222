"""The real bot in a simulated Discord: scripts, a browser playground and the tests' stage."""
