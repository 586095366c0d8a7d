"""What coaches log during a match. Any `Play` here that has a tag can be stored in a log."""
