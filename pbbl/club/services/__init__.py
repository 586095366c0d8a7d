"""What members do to the club's look, pages and photos."""
