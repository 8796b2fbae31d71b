"""Settling a tie, changing the house rules and settings, and starting the next season."""
