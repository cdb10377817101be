"""Renders tables with dice on them, and trains the dice reader on nothing else."""
