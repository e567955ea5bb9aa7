"""Free layouts: boxes placed on a face by a file in layouts/, for cards and handouts alike."""
