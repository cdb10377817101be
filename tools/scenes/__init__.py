"""Seeded pictures of serves, made from the printed PDFs, with the truth about each."""
