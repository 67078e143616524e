"""The data: what a referee writes, what a battle holds, and what a person may choose."""
