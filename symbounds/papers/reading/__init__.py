"""From a formula's syntax to its meaning: what each name is, and what each operator covers."""
