"""What each relation of a paper is there for, and which of them a step may rely on."""
