"""From the files that a secretary typed to records."""
