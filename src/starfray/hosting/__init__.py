"""A live battle: who may do what, what each seat sees, and saving before anyone is told."""
