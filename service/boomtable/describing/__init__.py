"""A game in sentences that a child understands. They are made from what one viewer may see, and from nothing else."""
