"""A virtual table whose pictures go through the real vision code."""
