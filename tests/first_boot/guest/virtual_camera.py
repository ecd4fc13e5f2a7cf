"""The camera's driver on the real picamera2, over libcamera's virtual camera.

That has no raw stream and gives only NV12, so this tries opening, capturing and closing.
"""

import gc
import mmap
import os
from pathlib import Path

import libcamera
import picamera2.picamera2
from picamera2 import Picamera2
from picamera2.allocators import Allocator

from fatebox.camera.pi_camera import PiCamera


class PlainMemory(Allocator):
    """In place of the kernel's DMA heap, which a guest lacks."""

    def __init__(self):
        self._buffers = []

    def allocate(self, configuration, use_case):
        (stream,) = configuration
        self._buffers = [self._buffer(stream.frame_size) for _ in range(stream.buffer_count)]

    def sync(self, allocator, buffer, write):
        return mmap.mmap(buffer.planes[0].fd, 0)

    def buffers(self, stream):
        return self._buffers

    def _buffer(self, size):
        os.ftruncate(memory := os.memfd_create("frame"), size)
        grey, colour = planes = [libcamera.FrameBuffer.Plane() for _ in range(2)]
        grey.fd, grey.offset, grey.length = memory, 0, size * 2 // 3
        colour.fd, colour.offset, colour.length = memory, grey.length, size // 3
        os.close(memory)
        return libcamera.FrameBuffer(planes)


def as_nv12(self, configuration, configure=Picamera2.configure):
    configuration["main"]["format"], configuration["raw"] = "NV12", None
    configure(self, configuration)


Picamera2._get_raw_modes = lambda self: [{"format": "SRGGB10", "size": (4608, 2592)}]
Picamera2.configure = as_nv12
picamera2.picamera2.DmaAllocator = PlainMemory

descriptors = []
for _ in range(3):
    camera = PiCamera(50)
    camera.open({})
    assert camera.capture().picture.std() > 10  # colour bars
    camera.close()
    gc.collect()
    descriptors.append(len(list(Path("/dev/fd").iterdir())))
print("ok" if descriptors[1] == descriptors[2] else descriptors)
