"""The pages for the club's look, its own pages and its photos."""
