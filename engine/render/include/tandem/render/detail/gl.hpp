#pragma once

#include <cstddef>

// All of OpenGL ES 3 that the engine calls. A page supplies these functions as imports over WebGL2;
// a native host links any OpenGL ES library. Only the Renderer refers to them.
#ifdef __wasm__
#define TANDEM_GL(name) __attribute__((import_module("gl"), import_name(#name))) name
#else
#define TANDEM_GL(name) name
#endif

// NOLINTBEGIN(readability-identifier-naming): the names are OpenGL's.
extern "C" {
void TANDEM_GL(glActiveTexture)(unsigned unit);
void TANDEM_GL(glAttachShader)(unsigned program, unsigned shader);
void TANDEM_GL(glBindBuffer)(unsigned target, unsigned buffer);
void TANDEM_GL(glBindFramebuffer)(unsigned target, unsigned framebuffer);
void TANDEM_GL(glBindTexture)(unsigned target, unsigned texture);
void TANDEM_GL(glBlendEquation)(unsigned mode);
void TANDEM_GL(glBlendFunc)(unsigned source, unsigned destination);
void TANDEM_GL(glBufferData)(unsigned target, std::ptrdiff_t size, const void* data,
                             unsigned usage);
void TANDEM_GL(glClear)(unsigned mask);
void TANDEM_GL(glClearColor)(float red, float green, float blue, float alpha);
void TANDEM_GL(glCompileShader)(unsigned shader);
unsigned TANDEM_GL(glCreateProgram)();
unsigned TANDEM_GL(glCreateShader)(unsigned type);
void TANDEM_GL(glDisable)(unsigned capability);
void TANDEM_GL(glDrawElements)(unsigned mode, int count, unsigned type, const void* offset);
void TANDEM_GL(glEnable)(unsigned capability);
void TANDEM_GL(glEnableVertexAttribArray)(unsigned index);
void TANDEM_GL(glFramebufferTexture2D)(unsigned target, unsigned attachment,
                                       unsigned texture_target, unsigned texture, int level);
void TANDEM_GL(glGenBuffers)(int count, unsigned* buffers);
void TANDEM_GL(glGenFramebuffers)(int count, unsigned* framebuffers);
void TANDEM_GL(glGenTextures)(int count, unsigned* textures);
void TANDEM_GL(glGetProgramiv)(unsigned program, unsigned parameter, int* value);
int TANDEM_GL(glGetUniformLocation)(unsigned program, const char* name);
void TANDEM_GL(glLinkProgram)(unsigned program);
void TANDEM_GL(glShaderSource)(unsigned shader, int count, const char* const* strings,
                               const int* lengths);
/// Only to make room: `pixels` is null.
void TANDEM_GL(glTexImage2D)(unsigned target, int level, int internal_format, int width, int height,
                             int border, unsigned format, unsigned type, const void* pixels);
void TANDEM_GL(glTexParameteri)(unsigned target, unsigned parameter, int value);
void TANDEM_GL(glTexStorage2D)(unsigned target, int levels, unsigned format, int width, int height);
void TANDEM_GL(glTexSubImage2D)(unsigned target, int level, int x, int y, int width, int height,
                                unsigned format, unsigned type, const void* pixels);
void TANDEM_GL(glUniform1i)(int location, int value);
void TANDEM_GL(glUniform2f)(int location, float x, float y);
void TANDEM_GL(glUniform4fv)(int location, int count, const float* values);
void TANDEM_GL(glUseProgram)(unsigned program);
void TANDEM_GL(glVertexAttribPointer)(unsigned index, int size, unsigned type,
                                      unsigned char normalised, int stride, const void* offset);
void TANDEM_GL(glViewport)(int x, int y, int width, int height);
}
// NOLINTEND(readability-identifier-naming)

#undef TANDEM_GL

namespace tandem::detail::gl {
inline constexpr unsigned array_buffer = 0x8892;
inline constexpr unsigned blend = 0x0be2;
inline constexpr unsigned clamp_to_edge = 0x812f;
inline constexpr unsigned color_attachment0 = 0x8ce0;
inline constexpr unsigned color_buffer_bit = 0x4000;
inline constexpr unsigned element_array_buffer = 0x8893;
inline constexpr unsigned float32 = 0x1406;
inline constexpr unsigned fragment_shader = 0x8b30;
inline constexpr unsigned framebuffer = 0x8d40;
inline constexpr unsigned func_add = 0x8006;
inline constexpr unsigned linear = 0x2601;
inline constexpr unsigned link_status = 0x8b82;
inline constexpr unsigned min = 0x8007;
inline constexpr unsigned one = 1;
inline constexpr unsigned one_minus_src_alpha = 0x0303;
inline constexpr unsigned rg = 0x8227;
inline constexpr unsigned rg8 = 0x822b;
inline constexpr unsigned rgba = 0x1908;
inline constexpr unsigned rgba8 = 0x8058;
inline constexpr unsigned stream_draw = 0x88e0;
inline constexpr unsigned texture0 = 0x84c0;
inline constexpr unsigned texture_2d = 0x0de1;
inline constexpr unsigned texture_min_filter = 0x2801;
inline constexpr unsigned texture_wrap_s = 0x2802;
inline constexpr unsigned texture_wrap_t = 0x2803;
inline constexpr unsigned triangles = 4;
inline constexpr unsigned unsigned_byte = 0x1401;
inline constexpr unsigned unsigned_int = 0x1405;
inline constexpr unsigned vertex_shader = 0x8b31;
}  // namespace tandem::detail::gl
