"""The rules core: pure and immutable, with no clock, no I/O and no global random."""
