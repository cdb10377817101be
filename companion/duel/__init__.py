"""The dice duel."""
