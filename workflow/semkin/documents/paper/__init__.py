"""A replication of Reddy and Aarav, the second paper: its method, tables and classifier."""
