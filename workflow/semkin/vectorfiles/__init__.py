"""Ready-made word vectors: telling their formats apart, and reading the words needed."""
