"""A test for each sentence of the two house rules that states a rule, through a page or service."""
