"""A module for each screen. Each has a `screen`, which `desk/server.py` finds."""
