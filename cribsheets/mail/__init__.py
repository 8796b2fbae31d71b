"""The standings as a message, the account that it goes from, and sending it."""
