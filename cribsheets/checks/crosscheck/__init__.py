"""Holding each card's lines against the opponents' cards."""
