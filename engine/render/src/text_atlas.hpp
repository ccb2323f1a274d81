#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <unordered_map>
#include <vector>

#include <tandem/render/detail/picture.hpp>
#include <tandem/render/detail/platform.hpp>

namespace tandem::detail {

/// Keeps rasterised runs of text in one texture. Whole runs, not glyphs: joining letters, writing
/// direction and emoji sequences are then the platform's business.
///
/// A run that does not fit is missing for one frame, after which the atlas starts afresh.
class TextAtlas {
 public:
  static constexpr std::size_t max_runs = 4096;
  static constexpr std::size_t max_new_bytes_per_frame = std::size_t{4} << 20;

  explicit TextAtlas(Platform& platform) : platform_(&platform) {}

  /// The clear pixels on either side of a run, where a letter may overhang.
  static int margin(Font font) { return 2 + (font.pixels / 8); }

  void begin_frame();
  void clear();

  double width(std::string_view text, Font font) { return find(text, font).width; }
  /// Empty if there is no room for it in this frame.
  AtlasRegion region(std::string_view text, Font font);

  std::span<const AtlasRegion> new_regions() const { return new_regions_; }
  std::span<const std::uint8_t> new_pixels() const { return new_pixels_; }

 private:
  struct Run {
    double width = 0;
    AtlasRegion region;
  };

  Run& find(std::string_view text, Font font);
  AtlasRegion allocate(int width, int height);

  Platform* platform_;
  std::unordered_map<std::uint64_t, Run> runs_;  ///< By a hash of text and font.
  std::vector<AtlasRegion> shelves_;             ///< The free end of each.
  std::vector<AtlasRegion> new_regions_;
  std::vector<std::uint8_t> new_pixels_;
  Run uncached_;
  bool full_ = false;
};

}  // namespace tandem::detail
