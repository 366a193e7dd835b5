// A shell command that runs the fragment shader `export` in Mesa's software OpenGL, without a
// window. It turns in.tif into out.tif, whose sample type is $OUTPUT.
#pragma once

namespace evofilter::test {

inline constexpr auto hasSoftwareGl =
    "/usr/bin/python3 -c 'import cv2, ctypes; "
    "ctypes.CDLL(\"libEGL_mesa.so.0\")' && ls /usr/lib/*/dri/swrast*";

inline constexpr auto runShader = R"sh(glslangValidator -S frag export &&
LIBGL_ALWAYS_SOFTWARE=1 EGL_PLATFORM=surfaceless MESA_SHADER_CACHE_DISABLE=true \
/usr/bin/python3 - "$OUTPUT" <<'END'
import sys, cv2, numpy as np
from ctypes import *
egl = CDLL('libEGL.so.1')
for name in 'GetDisplay', 'CreateContext', 'GetProcAddress':
    getattr(egl, 'egl' + name).restype = c_void_p
display = c_void_p(egl.eglGetDisplay(None))
assert egl.eglInitialize(display, None, None) and egl.eglBindAPI(0x30A2)  # OpenGL
version4 = (c_int * 3)(0x3098, 4, 0x3038)
assert egl.eglMakeCurrent(display, None, None, c_void_p(egl.eglCreateContext(display, None, None, version4)))

def gl(name, *arguments):
    return CFUNCTYPE(c_int)(egl.eglGetProcAddress(b'gl' + name.encode()))(*arguments)

def make(kind, target):
    name = c_int()
    gl(f'Gen{kind}s', 1, byref(name))
    gl(f'Bind{kind}', *target, name)
    return name

TEXTURE, FRAMEBUFFER, RGB, RGBA, RGBA32F, FLOAT = 0xDE1, 0x8D40, 0x1907, 0x1908, 0x8814, 0x1406
image = cv2.imread('in.tif', -1)
image = np.ascontiguousarray(np.dstack([image] * 3) if image.ndim == 2 else image[..., ::-1])
rows, columns = image.shape[:2]
canvas = make('Texture', [TEXTURE])
gl('TexImage2D', TEXTURE, 0, RGBA32F, columns, rows, 0, RGBA, FLOAT, None)
make('Framebuffer', [FRAMEBUFFER])
gl('FramebufferTexture2D', FRAMEBUFFER, 0x8CE0, TEXTURE, canvas, 0)
make('Texture', [TEXTURE])
stored, given = {1: (0x8058, 0x1401), 2: (0x805B, 0x1403), 4: (RGBA32F, FLOAT)}[image.itemsize]
gl('TexImage2D', TEXTURE, 0, stored, columns, rows, 0, RGB, given, c_void_p(image.ctypes.data))
gl('TexParameteri', TEXTURE, 0x2801, 0x2600)  # no mipmaps

triangle = b"""#version 330 core
void main() { gl_Position = vec4(gl_VertexID % 2 * 4 - 1, gl_VertexID / 2 * 4 - 1, 0, 1); }"""
program = gl('CreateProgram')
for stage, source in (0x8B31, triangle), (0x8B30, open('export', 'rb').read()):
    shader = gl('CreateShader', stage)
    gl('ShaderSource', shader, 1, byref(c_char_p(source)), None)
    gl('CompileShader', shader)
    gl('AttachShader', program, shader)
gl('LinkProgram', program)
gl('UseProgram', program)
make('VertexArray', [])
gl('Viewport', 0, 0, columns, rows)
gl('DrawArrays', 4, 0, 3)
output = np.empty((rows, columns, 3), np.float32)
gl('ReadPixels', 0, 0, columns, rows, RGB, FLOAT, c_void_p(output.ctypes.data))
assert gl('GetError') == 0
if sys.argv[1] != 'float32':
    output = (output * np.iinfo(sys.argv[1]).max).round().astype(sys.argv[1])
cv2.imwrite('out.tif', output[..., ::-1], [cv2.IMWRITE_TIFF_COMPRESSION, 1])
END)sh";

} // namespace evofilter::test
