"""People's own card sets: their files, pictures and automatic copies, sheets and shared sets."""

from companion.store.card_sets.sets import Sets

__all__ = ["Sets"]
