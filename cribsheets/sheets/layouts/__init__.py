"""A file for each layout."""
