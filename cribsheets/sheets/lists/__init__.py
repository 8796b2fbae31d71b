"""Lists of people and other small lists, which hold no results."""
