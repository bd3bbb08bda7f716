"""Terminal output. Nothing below this layer prints."""
