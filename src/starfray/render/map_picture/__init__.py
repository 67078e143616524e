"""One view's scene as a picture, for posts and exports."""

from starfray.render.map_picture.picture import map_png, map_svg

__all__ = ["map_png", "map_svg"]
