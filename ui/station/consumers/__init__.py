"""What is done with the camera's frames, on the vision thread, for the game or for a page."""
