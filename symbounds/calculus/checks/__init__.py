"""Deciding obligations, and the statuses, findings and errata verdicts that follow."""
