"""Running the evening: the field, the seating, the entry workbooks and the scoreboard."""
