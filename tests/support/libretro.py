"""The least of a libretro front end that runs a game. The numbers are those of `libretro.h`."""

import _ctypes
import ctypes
import shutil
from ctypes import CFUNCTYPE, POINTER, c_bool, c_char_p, c_int16, c_size_t, c_uint, c_void_p
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

GET_SYSTEM_DIRECTORY, SET_PIXEL_FORMAT, GET_VARIABLE = 9, 10, 15
GET_INPUT_BITMASKS = 0x10000 | 51
XRGB8888, JOYPAD = 1, 1
SAVE_RAM, SYSTEM_RAM = 0, 2
JOYPAD_BITS = {"b": 0, "select": 2, "start": 3, "up": 4, "down": 5, "left": 6, "right": 7, "a": 8}


class GameInfo(ctypes.Structure):
    _fields_ = (("path", c_char_p), ("data", c_char_p), ("size", c_size_t), ("meta", c_char_p))


class Variable(ctypes.Structure):
    _fields_ = (("key", c_char_p), ("value", c_char_p))


class Core:
    """A core keeps its machine in globals, so each of these loads its own copy of the library."""

    def __init__(self, library, image, options, system_files):
        self.pads = (0, 0)  # as bits of a joypad
        self.pixels = None  # of the last frame: rows of blue, green, red and an unused byte
        self.samples = []  # batches of left and right pairs, which the caller may clear
        self._options = {key.encode(): value.encode() for key, value in options.items()}
        self._folder = TemporaryDirectory()
        self._system_directory = self._folder.name.encode()
        for name, text in system_files.items():
            Path(self._folder.name, name).write_text(text, encoding="utf-8")
        self._library = ctypes.CDLL(shutil.copy(library, self._folder.name))
        self._library.retro_load_game.restype = c_bool
        self._library.retro_get_memory_data.restype = c_void_p
        self._library.retro_get_memory_size.restype = c_size_t
        self._connect()
        self._library.retro_init()
        if not self._library.retro_load_game(ctypes.byref(GameInfo(None, image, len(image), None))):
            self.close()
            raise ValueError("the emulator cannot load this ROM")
        for port in range(len(self.pads)):
            self._library.retro_set_controller_port_device(port, JOYPAD)

    def _connect(self):
        refresh = CFUNCTYPE(None, c_void_p, c_uint, c_uint, c_size_t)
        self._callbacks = {  # the library does not keep them alive
            "environment": CFUNCTYPE(c_bool, c_uint, c_void_p)(self._answer),
            "video_refresh": refresh(self._take_picture),
            "audio_sample_batch": CFUNCTYPE(c_size_t, c_void_p, c_size_t)(self._take_sound),
            "input_poll": CFUNCTYPE(None)(lambda: None),
            "input_state": CFUNCTYPE(c_int16, c_uint, c_uint, c_uint, c_uint)(self._give_pad),
        }
        for name, callback in self._callbacks.items():
            getattr(self._library, f"retro_set_{name}")(callback)

    def _answer(self, request, data):
        if request == GET_VARIABLE:
            variable = Variable.from_address(data)
            variable.value = self._options.get(variable.key)
            return variable.value is not None
        if request == GET_SYSTEM_DIRECTORY:
            ctypes.cast(data, POINTER(c_char_p))[0] = self._system_directory
            return True
        if request == SET_PIXEL_FORMAT:
            return c_uint.from_address(data).value == XRGB8888
        return request == GET_INPUT_BITMASKS

    def _take_picture(self, data, width, height, pitch):
        pixels = np.frombuffer(ctypes.string_at(data, height * pitch), np.uint8)
        self.pixels = pixels.reshape(height, -1, 4)[:, :width]

    def _take_sound(self, data, pairs):
        batch = ctypes.string_at(data, 2 * pairs * ctypes.sizeof(c_int16))
        self.samples.append(np.frombuffer(batch, np.int16).reshape(pairs, 2))
        return pairs

    def _give_pad(self, port, _device, _index, _button):
        return self.pads[port]

    def _loaded(self):
        if self._library is None:
            raise ValueError("the emulator has been closed")
        return self._library

    def run_frame(self):
        self._loaded().retro_run()

    def memory(self, kind):
        """The core's own bytes. The view must not be kept, since closing frees them."""
        size = self._loaded().retro_get_memory_size(kind)
        start = self._library.retro_get_memory_data(kind)
        return memoryview((ctypes.c_ubyte * size).from_address(start) if size else b"").cast("B")

    def save_state(self):
        state = ctypes.create_string_buffer(self._loaded().retro_serialize_size())
        self._library.retro_serialize(state, c_size_t(len(state)))
        return state.raw

    def load_state(self, state):
        self._loaded().retro_unserialize(state, c_size_t(len(state)))

    def close(self):
        if library := self._library:
            self._library = None
            library.retro_unload_game()
            library.retro_deinit()
            _ctypes.dlclose(library._handle)  # ctypes itself never unloads
            self._folder.cleanup()
