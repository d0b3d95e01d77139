"""What the analyses share to show their results: names, columns of tables, and figures."""
