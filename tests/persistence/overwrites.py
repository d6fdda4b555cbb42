"""Runs on MicroPython: overwrites a file on a flash image, and prints what that cost.

Arguments: the image, its program size, the file, its new length and how many times to write it.
"""

import sys

import vfs

BLOCK = 4096
_BLOCK_COUNT, _BLOCK_SIZE, _ERASE = 4, 5, 6


class Flash:
    def __init__(self, path):
        with open(path, "rb") as file:
            self.data = bytearray(file.read())
        self.erases = 0

    def readblocks(self, block, buffer, offset=0):
        start = block * BLOCK + offset
        buffer[:] = self.data[start : start + len(buffer)]

    def writeblocks(self, block, buffer, offset=0):
        start = block * BLOCK + offset
        self.data[start : start + len(buffer)] = buffer

    def ioctl(self, request, block):
        if request == _ERASE:
            self.erases += 1
            self.writeblocks(block, b"\xff" * BLOCK)
        return {_BLOCK_COUNT: len(self.data) // BLOCK, _BLOCK_SIZE: BLOCK}.get(request, 0)


flash = Flash(sys.argv[1])
volume = vfs.VfsLfs2(flash, progsize=int(sys.argv[2]))
for _ in range(int(sys.argv[5])):
    with volume.open(sys.argv[3], "r+b") as file:
        file.write(bytes(int(sys.argv[4])))
print(flash.erases)
