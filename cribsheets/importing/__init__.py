"""The inbox, what arrives in it, and storing its nights."""
