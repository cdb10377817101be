"""Teaching cards by their print: what to ask, and what each answer does to a set."""
