"""The cards on the table: their outlines, their fans, and which card each one is."""
