"""What a regular captain would do, judging only by what the side can see."""
