"""A recorded battle: its record and journal, playback, undo, and the referee's edits."""
