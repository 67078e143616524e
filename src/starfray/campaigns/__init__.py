"""Campaigns: from the end of one battle, through the dock, to the start of the next."""
