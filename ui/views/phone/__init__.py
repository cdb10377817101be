"""A phone's own pages, which frame the games' pages and hold them to its seat."""
