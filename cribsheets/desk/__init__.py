"""The secretary's desk: a way in to the same jobs, from a page in her browser."""
