"""What the crew declare and do, besides flying and shooting."""
