"""Settings, and the codes and names of languages."""
