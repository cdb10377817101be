"""Reading the mat, or a plain table: one picture, a stream of them, and the live view."""
