"""The cards and paper for the dice duel."""
