"""All the art, drawn once as vectors and used by the paper, the screen and the virtual table."""
