"""Campaigns: from the end of one battle, through upkeep, to the start of the next."""
