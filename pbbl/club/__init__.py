"""What makes the site a club's own: its look, its pages and its photos."""
