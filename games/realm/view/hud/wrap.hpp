#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "theme.hpp"

namespace realm::hud {

/// Breaks UTF-8 text at spaces, or between letters where it has none. The first line is shorter by
/// `indent`. It measures a lot of text, so keep the result.
inline std::vector<std::string> wrap(Painter screen, std::string_view text, double size,
                                     double width, double indent = 0) {
  std::vector<std::string> lines;
  while (!text.empty()) {
    const double room = width - (lines.empty() ? indent : 0);
    const auto fits = [&](std::size_t bytes) {
      return screen.text_width(text.substr(0, bytes), {.size = size}) <= room;
    };
    std::size_t end = text.size();
    if (!fits(end)) {
      std::vector<std::size_t> ends;
      for (std::size_t i = 1; i <= text.size(); ++i) {
        if (i == text.size() || (text[i] & 0xc0) != 0x80) ends.push_back(i);
      }
      const auto too_long = std::ranges::partition_point(ends, fits);
      end = too_long == ends.begin() ? ends.front() : *(too_long - 1);
      const std::size_t space = text.rfind(' ', end);
      if (space != std::string_view::npos && space > 0) end = space;
    }
    lines.emplace_back(text.substr(0, end));
    text.remove_prefix(std::min(text.find_first_not_of(' ', end), text.size()));
  }
  return lines;
}

}  // namespace realm::hud
