"""The data of this game: what a referee writes, what a battle holds, and what people choose."""
