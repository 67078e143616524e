"""A battle as files: its log, map, sheets and replay, and the whole of it."""
