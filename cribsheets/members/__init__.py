"""The roster's jobs: newcomers, membership lists, renaming and merging."""
