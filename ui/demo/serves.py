"""Three serves from the practice set, by marker id: a tea, then dishes with the top card first."""

DEMO_SERVES: dict[str, tuple[int, list[list[int]]]] = {
    # One of each flavour under three different flags: a combo.
    "good": (84, [[14], [34], [56]]),
    # Two icons each under one flag, which two of the dishes reach by being smashed.
    "smash": (93, [[50, 15], [53, 36, 66], [60]]),
    # All salt under pink flags, but the second dish is purple fruit.
    "wrong": (104, [[13], [33], [21]]),
}
