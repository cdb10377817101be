"""Teaching a box of printed cards: cutting them out, and finding and reading their fields."""
