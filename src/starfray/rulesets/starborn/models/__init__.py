"""What a referee writes, what a battle holds, and what its people may choose."""
