"""The data: what a referee writes, what a battle holds, and what a crew can choose."""
