"""The columns, headed with a pool's name, that say who is in it."""
