"""Better bounds from the same proofs, and the bounds that would follow from other lemmas."""
