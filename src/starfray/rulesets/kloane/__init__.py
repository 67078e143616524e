"""Kloane War Knights: crews at their stations, carriers and wings, on a track of distances."""
