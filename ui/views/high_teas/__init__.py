"""Cards and forms of High Teas, shared by its table, its solo game and the card library."""
