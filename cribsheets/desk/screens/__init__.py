"""A module for each screen. Each has a `screen`, which `desk/app.py` lists."""
