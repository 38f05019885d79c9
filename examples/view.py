#!/usr/bin/env python3
"""fovkit from Python, through ctypes: bytes of walls in, bytes of light out.

Usage: view.py [LIBRARY]    the path of the shared library, if the system cannot find it

Any writable buffer of bytes will do for `walls`, such as a NumPy array of uint8.
"""
import ctypes
import sys
from contextlib import ExitStack
from ctypes import byref, c_bool, c_double, c_float, c_int, c_int32, c_ssize_t, c_void_p

FORMAT_GRAY = 0
FALLOFF_LINEAR = 1


class Point(ctypes.Structure):
    _fields_ = [("x", c_int32), ("y", c_int32)]


class Cone(ctypes.Structure):
    _fields_ = [("direction", c_double), ("angle", c_double)]


class RaycastDef(ctypes.Structure):
    _fields_ = [("rays", c_int32), ("bisections", c_int32),
                ("threshold", c_float), ("wall_depth", c_float)]


class ViewDef(ctypes.Structure):
    _fields_ = [("origin", Point), ("offset", Point), ("radius", c_int32), ("algorithm", c_int),
                ("range", c_int), ("walls", c_int), ("output", c_int), ("sealed", c_bool),
                ("cone", Cone), ("raycast", RaycastDef)]


class Image(ctypes.Structure):
    _fields_ = [("pixels", c_void_p), ("width", c_int32), ("height", c_int32),
                ("stride", c_ssize_t), ("format", c_int)]


def pointer_to(buffer: bytearray) -> c_void_p:
    """Shares the buffer's memory; nothing is copied."""
    return c_void_p(ctypes.addressof(ctypes.c_uint8.from_buffer(buffer)))


class Map(ExitStack):
    """Walls to look through: a byte a cell, row by row, with 0 for floor. Use it in `with`."""

    def __init__(self, library: ctypes.CDLL, walls: bytearray, width: int) -> None:
        super().__init__()
        library.fovkit_status_message.restype = ctypes.c_char_p
        library.fovkit_view_def_default.restype = ViewDef
        self.library = library
        self.width, self.height = width, memoryview(walls).nbytes // width
        self.context = self.create("context", None)
        self.grid = self.create("grid", self.context, self.width, self.height)
        self.view = self.create("view", self.context)
        self.call("grid_load", self.grid, pointer_to(walls), c_ssize_t(width))

    def call(self, name: str, *arguments: object) -> None:
        status = self.library["fovkit_" + name](*arguments)
        if status:
            raise ValueError(self.library.fovkit_status_message(status).decode())

    def create(self, kind: str, *arguments: object) -> c_void_p:
        handle = c_void_p()
        self.call(kind + "_create", *arguments, byref(handle))
        self.callback(self.library[f"fovkit_{kind}_destroy"], handle)
        return handle

    def light(self, x: int, y: int, radius: int, algorithm: str = "symmetric") -> bytearray:
        """A byte a cell: 0 if it is not seen, and otherwise brighter the nearer it is."""
        number = c_int()
        self.call("algorithm_find", algorithm.encode(), byref(number))
        viewer = self.library.fovkit_view_def_default()
        viewer.origin, viewer.radius, viewer.algorithm = Point(x, y), radius, number
        self.call("view_compute", self.context, self.grid, byref(viewer), self.view)
        light = bytearray(self.width * self.height)
        image = Image(pointer_to(light), self.width, self.height, self.width, FORMAT_GRAY)
        self.call("view_copy", self.context, self.view, Point(0, 0), FALLOFF_LINEAR, byref(image))
        return light


def main() -> None:
    library = ctypes.CDLL(sys.argv[1] if len(sys.argv) > 1 else "libfovkit.so.0")
    width, height = 17, 9
    walls = bytearray(width * height)
    walls[4 * width + 8] = 1
    with Map(library, walls, width) as level:
        light = level.light(6, 4, radius=9)
    cells = "".join(".#"[wall] if lit else " " for wall, lit in zip(walls, light))
    for start in range(0, len(cells), width):
        print(cells[start:start + width])


if __name__ == "__main__":
    main()
