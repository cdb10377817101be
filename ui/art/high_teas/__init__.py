"""The paper for Pirates of the High Teas."""
