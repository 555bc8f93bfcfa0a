"""close_window.py WINDOW: asks an X window to close, as a window manager's close button does."""

import ctypes
import sys
from ctypes import c_char_p, c_int, c_long, c_ulong, c_void_p

CLIENT_MESSAGE = 33


class ClientMessage(ctypes.Structure):
    _fields_ = [
        ("type", c_int),
        ("serial", c_ulong),
        ("send_event", c_int),
        ("display", c_void_p),
        ("window", c_ulong),
        ("message_type", c_ulong),
        ("format", c_int),
        ("data", c_long * 24),
    ]


def close(window: int) -> None:
    xlib = ctypes.CDLL("libX11.so.6")
    xlib.XOpenDisplay.restype = c_void_p
    xlib.XInternAtom.restype = c_ulong
    display = c_void_p(xlib.XOpenDisplay(c_char_p()))
    message = ClientMessage(type=CLIENT_MESSAGE, window=window, format=32)
    message.message_type = xlib.XInternAtom(display, b"WM_PROTOCOLS", 0)
    message.data[0] = xlib.XInternAtom(display, b"WM_DELETE_WINDOW", 0)
    xlib.XSendEvent(display, c_ulong(window), 0, c_long(0), ctypes.byref(message))
    xlib.XCloseDisplay(display)


close(int(sys.argv[1]))
