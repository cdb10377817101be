"""The plane that cards lie on: where it is in a picture, and its views from above."""
