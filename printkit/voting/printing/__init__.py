"""A poll's ballots on paper, in each style."""
