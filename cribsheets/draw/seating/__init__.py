"""Who sits where: the three moves, sit-outs and the make-up round. Plain data in and out."""
