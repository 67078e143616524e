"""The battle as one seat sees it: the map, the open question, sheets, the log and the rules."""
