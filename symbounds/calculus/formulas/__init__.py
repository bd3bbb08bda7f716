"""What statements are made of: classes, opaque quantities, prose and orders."""
