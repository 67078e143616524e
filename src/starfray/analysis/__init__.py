"""What a fight will be like, worked out with the real engine."""
