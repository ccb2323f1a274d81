#include "text_atlas.hpp"

#include <tandem/core/random.hpp>

namespace tandem::detail {
namespace {

/// Filtering would otherwise mix the colour of clear pixels into the edges of letters. The
/// outermost pixels are cleared, so that nothing bleeds into a neighbour.
void prepare_for_filtering(std::span<std::uint8_t> rgba, std::size_t width) {
  const std::size_t pixels = rgba.size() / 4;
  for (std::size_t i = 0; i < pixels; ++i) {
    const std::span<std::uint8_t> pixel = rgba.subspan(4 * i, 4);
    if (i < width || i >= pixels - width || (i + 1) % width < 2) pixel[3] = 0;
    for (std::uint8_t& channel : pixel.first(3)) {
      channel = static_cast<std::uint8_t>(channel * pixel[3] / 255);
    }
  }
}

}  // namespace

void TextAtlas::begin_frame() {
  if (full_) clear();
  new_regions_.clear();
  new_pixels_.clear();
}

void TextAtlas::clear() {
  runs_.clear();
  shelves_.clear();
  full_ = false;
}

AtlasRegion TextAtlas::region(std::string_view text, Font font) {
  Run& run = find(text, font);
  if (run.region.width > 0 || full_) return run.region;

  const int width = static_cast<int>(maths::min(run.width + 1 + (2 * margin(font)), atlas_side));
  const int height = (((font.pixels * 3 / 2) + 7) / 4) * 4;
  const std::size_t start = new_pixels_.size();
  const std::size_t bytes = std::size_t{4} * width * height;
  if (start + bytes > max_new_bytes_per_frame) return {};
  run.region = allocate(width, height);
  if (full_) return {};

  new_regions_.push_back(run.region);
  new_pixels_.resize(start + bytes);
  const std::span<std::uint8_t> rgba = std::span(new_pixels_).subspan(start);
  platform_->rasterise_text(text, font, margin(font), width, rgba);
  prepare_for_filtering(rgba, width);
  return run.region;
}

TextAtlas::Run& TextAtlas::find(std::string_view text, Font font) {
  std::uint64_t key = mix(font.pixels, font.bold ? 1 : 0);
  for (const char byte : text) key = mix(key, static_cast<std::uint8_t>(byte));
  if (const auto found = runs_.find(key); found != runs_.end()) return found->second;

  if (runs_.size() == max_runs) full_ = true;
  Run& run = runs_.size() == max_runs ? uncached_ : runs_[key];
  run = {.width = platform_->measure_text(text, font)};
  return run;
}

AtlasRegion TextAtlas::allocate(int width, int height) {
  auto shelf = std::ranges::find_if(shelves_, [&](const AtlasRegion& free) {
    return free.height == height && free.width >= width;
  });
  if (shelf == shelves_.end()) {
    const int top = shelves_.empty() ? 0 : shelves_.back().y + shelves_.back().height;
    full_ = top + height > atlas_side;
    if (full_) return {};
    shelves_.push_back({.y = top, .width = atlas_side, .height = height});
    shelf = shelves_.end() - 1;
  }
  const AtlasRegion taken{.x = shelf->x, .y = shelf->y, .width = width, .height = height};
  shelf->x += width;
  shelf->width -= width;
  return taken;
}

}  // namespace tandem::detail
