"""Play by post: order forms out, replies in, and a round at a time."""
