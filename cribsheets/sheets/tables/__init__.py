"""Finding the tables on a sheet, and the night of each row."""
