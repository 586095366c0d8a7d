"""The forms for buying, petitioning, and editing grounds and their tables."""
