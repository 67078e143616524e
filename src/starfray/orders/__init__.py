"""Typed words to answers, for the terminal and play by post alike."""
