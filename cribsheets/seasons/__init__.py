"""Settling a tie, and finishing one season to start the next."""
