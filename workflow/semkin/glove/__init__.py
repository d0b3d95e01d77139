"""GloVe (Pennington et al., 2014), from a corpus of word ids to word vectors.

`counting` writes the co-occurrence matrix in `tiles`. `training` fits `parameters` to it, with
`cpu` and `kernel` or with the `gpu` modules, and `vectors` makes that a source of word vectors.
"""
