"""Numbers that guide the search. Nothing here ever decides a verdict."""
