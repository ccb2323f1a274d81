#pragma once

#include <cstddef>
#include <initializer_list>

#include <tandem/render/detail/picture.hpp>

// Sequences of OpenGL calls that every pass needs.
namespace tandem::detail {

/// 0 if the driver refuses it. The fragment shader is its parts, joined.
unsigned link_program(const char* vertex, std::initializer_list<const char*> fragment);

/// Replaces what is in the Renderer's one pair of buffers.
void upload(const Batch& batch);
/// Draws some of the indices that were uploaded last.
void draw_indices(std::size_t first, std::size_t count);
void draw_batch(const Batch& batch);

}  // namespace tandem::detail
