"""Periods, careers, members' pages, awards and news: what follows from the stored results."""
