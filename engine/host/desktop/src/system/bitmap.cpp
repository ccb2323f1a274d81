#include "system/bitmap.hpp"

#include <cerrno>
#include <cstring>
#include <stdexcept>

#include <cairo.h>
#include <fmt/core.h>
#include <librsvg/rsvg.h>

#include <tandem/render/colour.hpp>

#include "system/owned.hpp"

namespace tandem::detail::desktop {
namespace {

/// Cairo's pixels are words of 0xRRGGBB.
Owned<cairo_surface_t, cairo_surface_destroy> surface_over(std::vector<std::uint32_t>& words,
                                                           int width, int height) {
  return Owned<cairo_surface_t, cairo_surface_destroy>(
      cairo_image_surface_create_for_data(reinterpret_cast<unsigned char*>(words.data()),
                                          CAIRO_FORMAT_RGB24, width, height, 4 * width));
}

}  // namespace

Bitmap render_svg(std::string_view svg, int width, int height) {
  std::vector<std::uint32_t> words(static_cast<std::size_t>(width) * height);
  const auto surface = surface_over(words, width, height);
  const Owned<cairo_t, cairo_destroy> pen(cairo_create(surface.get()));
  cairo_set_source_rgb(pen.get(), colours::night.red, colours::night.green, colours::night.blue);
  cairo_paint(pen.get());
  const Owned<RsvgHandle, g_object_unref> picture(
      rsvg_handle_new_from_data(reinterpret_cast<const guint8*>(svg.data()), svg.size(), nullptr));
  const RsvgRectangle whole{0, 0, static_cast<double>(width), static_cast<double>(height)};
  if (picture) rsvg_handle_render_document(picture.get(), pen.get(), &whole, nullptr);
  cairo_surface_flush(surface.get());

  Bitmap bitmap{.width = width, .height = height};
  bitmap.rgba.assign(4 * words.size(), 255);
  for (std::size_t i = 0; i < words.size(); ++i) {
    for (std::size_t channel = 0; channel < 3; ++channel) {
      bitmap.rgba[(4 * i) + channel] = static_cast<std::uint8_t>(words[i] >> (16 - (8 * channel)));
    }
  }
  return bitmap;
}

void write_png(const Bitmap& bitmap, const std::string& path) {
  std::vector<std::uint32_t> words(bitmap.rgba.size() / 4);
  for (std::size_t i = 0; i < words.size(); ++i) {
    words[i] =
        (bitmap.rgba[4 * i] << 16) | (bitmap.rgba[(4 * i) + 1] << 8) | bitmap.rgba[(4 * i) + 2];
  }
  const auto surface = surface_over(words, bitmap.width, bitmap.height);
  const cairo_status_t status = cairo_surface_write_to_png(surface.get(), path.c_str());
  if (status == CAIRO_STATUS_SUCCESS) return;
  const char* const cause =
      status == CAIRO_STATUS_WRITE_ERROR ? std::strerror(errno) : cairo_status_to_string(status);
  throw std::runtime_error(fmt::format("cannot write {}: {}", path, cause));
}

}  // namespace tandem::detail::desktop
