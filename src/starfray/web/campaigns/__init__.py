"""The summary after a battle, and the rosters that its survivors go to."""
