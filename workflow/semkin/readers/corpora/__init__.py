"""The formats that users keep text in. The module `reading` is the way in to them all."""
