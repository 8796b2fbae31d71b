"""Blank cards, and sheets to type into."""
