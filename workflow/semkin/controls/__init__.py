"""Controls that train again, on corpora that are shuffled, split or cut."""
