#pragma once

namespace tandem::detail {

// WebAssembly has rooms only for single player, where what guards or debugs a server would lengthen
// the download for nothing.
#ifdef __wasm__
inline constexpr bool is_native = false;
#else
inline constexpr bool is_native = true;
#endif

}  // namespace tandem::detail
