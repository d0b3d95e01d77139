"""Many languages at once: a tree, a map, and tests against other distances."""
