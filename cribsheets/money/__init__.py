"""Pools: who pays in and who is paid, worked out from the results and the house rules."""
