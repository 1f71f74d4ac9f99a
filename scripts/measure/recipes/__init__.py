"""The production kernels: which package has each one, and how it is built."""

from measure.recipes import debian, debian_sources, wheels
from measure.recipes.kinds import ADJUST, HELD_OUT, Origin, Project, Recipe

__all__ = ["ADJUST", "HELD_OUT", "PROJECTS", "Origin", "Project", "Recipe"]

PROJECTS = (*debian.PROJECTS, *debian_sources.PROJECTS, *wheels.PROJECTS)
