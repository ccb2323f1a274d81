#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

#include <tandem/render/detail/platform.hpp>

namespace tandem::detail::desktop {

/// Sets lines of well-formed UTF-8 in the system's fonts. Pango drives fontconfig, HarfBuzz and
/// FreeType, and adds what they leave out: fallback by script, and the order of mixed directions.
class Fonts {
 public:
  Fonts();
  ~Fonts();

  /// In pixels.
  double width(std::string_view text, Font font);
  /// How far from the left a caret before the byte `index` is, in pixels.
  double caret(std::string_view text, std::size_t index, Font font);
  /// As `Platform::rasterise_text`.
  void rasterise(std::string_view text, Font font, int margin, int width,
                 std::span<std::uint8_t> rgba);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace tandem::detail::desktop
