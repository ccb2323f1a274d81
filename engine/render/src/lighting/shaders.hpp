#pragma once

// The lighting's GLSL. A fragment shader is `preamble`, then `shapes` if it evaluates one, then its
// own part.
namespace tandem::detail::shaders {

extern const char* const vertex;
extern const char* const preamble;
extern const char* const shapes;

extern const char* const field;
extern const char* const light;
extern const char* const haze;
extern const char* const body;

}  // namespace tandem::detail::shaders
