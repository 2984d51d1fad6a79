"""Devices that a node's `allocatable` doesn't show: those that pods claim, and shares of a GPU.

`search.py` turns what a pod asks for into derived resources, which `fit/nodes/` counts like any other.
Each is an upper bound, so it can prove that pods don't fit. Where it isn't exact it names a doubt, and then
nothing proves that they do.
"""
