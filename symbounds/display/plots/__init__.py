"""Pictures, as matplotlib figures. Nothing here touches pyplot or any other global state."""
