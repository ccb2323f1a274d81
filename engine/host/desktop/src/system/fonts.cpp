#include "system/fonts.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <map>
#include <string>
#include <tuple>

#include <pango/pangocairo.h>

#include "system/owned.hpp"

namespace tandem::detail::desktop {
namespace {

/// From Cairo's premultiplied words to straight bytes.
void unpremultiply(std::span<std::uint8_t> pixels) {
  for (std::size_t i = 0; i < pixels.size(); i += 4) {
    std::uint32_t argb = 0;
    std::memcpy(&argb, &pixels[i], sizeof argb);
    if (argb == 0) continue;
    const std::uint32_t alpha = std::max(argb >> 24, 1U);
    for (std::size_t channel = 0; channel < 3; ++channel) {
      const std::uint32_t value = (argb >> (16 - (8 * channel))) & 255;
      pixels[i + channel] = static_cast<std::uint8_t>(std::min(value * 255 / alpha, 255U));
    }
    pixels[i + 3] = static_cast<std::uint8_t>(alpha);
  }
}

}  // namespace

struct Fonts::State {
  PangoLayout* set(std::string_view text, Font font) const {
    pango_font_description_set_absolute_size(description.get(), font.pixels * PANGO_SCALE);
    pango_font_description_set_weight(description.get(),
                                      font.bold ? PANGO_WEIGHT_SEMIBOLD : PANGO_WEIGHT_NORMAL);
    pango_layout_set_font_description(layout.get(), description.get());
    pango_layout_set_text(layout.get(), text.empty() ? "" : text.data(),
                          static_cast<int>(text.size()));
    return layout.get();
  }

  Owned<PangoContext, g_object_unref> context{
      pango_font_map_create_context(pango_cairo_font_map_get_default())};
  Owned<PangoLayout, g_object_unref> layout{pango_layout_new(context.get())};
  Owned<PangoFontDescription, pango_font_description_free> description{
      pango_font_description_from_string("Inter, sans-serif")};
  /// A menu is laid out anew for each event.
  std::map<std::tuple<int, bool, std::string>, int> widths;
};

Fonts::Fonts() : state_(std::make_unique<State>()) {
  // The renderer would take the coloured fringes of subpixel text for an emoji.
  const Owned<cairo_font_options_t, cairo_font_options_destroy> options(
      cairo_font_options_create());
  cairo_font_options_set_antialias(options.get(), CAIRO_ANTIALIAS_GRAY);
  cairo_font_options_set_hint_style(options.get(), CAIRO_HINT_STYLE_SLIGHT);
  pango_cairo_context_set_font_options(state_->context.get(), options.get());
  pango_layout_set_single_paragraph_mode(state_->layout.get(), TRUE);
}

Fonts::~Fonts() = default;

double Fonts::width(std::string_view text, Font font) {
  constexpr std::size_t max_widths = 1024;
  auto& widths = state_->widths;
  if (widths.size() == max_widths) widths.clear();
  const auto [entry, is_new] = widths.try_emplace({font.pixels, font.bold, std::string(text)});
  if (is_new) pango_layout_get_size(state_->set(text, font), &entry->second, nullptr);
  return pango_units_to_double(entry->second);
}

double Fonts::caret(std::string_view text, std::size_t index, Font font) {
  PangoRectangle place{};
  pango_layout_get_cursor_pos(state_->set(text, font),
                              static_cast<int>(std::min(index, text.size())), &place, nullptr);
  return pango_units_to_double(place.x);
}

void Fonts::rasterise(std::string_view text, Font font, int margin, int width,
                      std::span<std::uint8_t> rgba) {
  std::ranges::fill(rgba, 0);
  const int height = static_cast<int>(rgba.size()) / (4 * width);
  const Owned<cairo_surface_t, cairo_surface_destroy> surface(cairo_image_surface_create_for_data(
      rgba.data(), CAIRO_FORMAT_ARGB32, width, height, 4 * width));
  const Owned<cairo_t, cairo_destroy> pen(cairo_create(surface.get()));
  cairo_set_source_rgb(pen.get(), 1, 1, 1);
  // Centres the capitals, which are about 0.7 of the size tall.
  cairo_move_to(pen.get(), margin, std::round((height / 2.0) + (0.35 * font.pixels)));
  pango_cairo_show_layout_line(pen.get(),
                               pango_layout_get_line_readonly(state_->set(text, font), 0));
  cairo_surface_flush(surface.get());
  unpremultiply(rgba);
}

}  // namespace tandem::detail::desktop
