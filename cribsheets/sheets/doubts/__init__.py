"""The questions about a sheet: what could be a result and is not read, or does not fit."""
