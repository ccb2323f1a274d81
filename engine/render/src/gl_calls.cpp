#include "gl_calls.hpp"

#include <bit>

#include <tandem/render/detail/gl.hpp>

namespace tandem::detail {
namespace {

void attach_shader(unsigned program, unsigned type, std::initializer_list<const char*> parts) {
  const unsigned shader = glCreateShader(type);
  glShaderSource(shader, static_cast<int>(parts.size()), parts.begin(), nullptr);
  glCompileShader(shader);
  glAttachShader(program, shader);
}

}  // namespace

unsigned link_program(const char* vertex, std::initializer_list<const char*> fragment) {
  const unsigned program = glCreateProgram();
  attach_shader(program, gl::vertex_shader, {vertex});
  attach_shader(program, gl::fragment_shader, fragment);
  glLinkProgram(program);
  int linked = 0;
  glGetProgramiv(program, gl::link_status, &linked);
  return linked != 0 ? program : 0;
}

void upload(const Batch& batch) {
  glBufferData(gl::array_buffer, static_cast<std::ptrdiff_t>(batch.vertices.size_bytes()),
               batch.vertices.data(), gl::stream_draw);
  glBufferData(gl::element_array_buffer, static_cast<std::ptrdiff_t>(batch.indices.size_bytes()),
               batch.indices.data(), gl::stream_draw);
}

void draw_indices(std::size_t first, std::size_t count) {
  glDrawElements(gl::triangles, static_cast<int>(count), gl::unsigned_int,
                 std::bit_cast<const void*>(first * sizeof(std::uint32_t)));
}

void draw_batch(const Batch& batch) {
  if (batch.indices.empty()) return;
  upload(batch);
  draw_indices(0, batch.indices.size());
}

}  // namespace tandem::detail
