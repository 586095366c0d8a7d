"""The built-in upgrades, one to a file. Any class here that has a key is in the catalogue."""
