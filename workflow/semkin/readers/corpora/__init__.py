"""Readers of users' text. `corpus` is the way in, and `formats` lists a module for each format."""
