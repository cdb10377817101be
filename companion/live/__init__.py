"""The parts of a running app that have threads: the game loop, the disk thread and a pool."""
