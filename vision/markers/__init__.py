"""Finding and decoding the square markers in a picture."""
