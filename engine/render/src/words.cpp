#include <tandem/render/words.hpp>

#include <tandem/core/maths.hpp>

namespace tandem::ui {

std::string number(double value) {
  constexpr double largest = 1e18;
  const double whole = std::isnan(value) ? 0 : maths::clamp(std::round(value), -largest, largest);
  return std::to_string(static_cast<long long>(whole));
}

std::string clock(double seconds) {
  const double whole = seconds > 0 ? std::ceil(seconds) : 0;
  const double odd = std::fmod(whole, 60);
  return number((whole - odd) / 60) + (odd < 10 ? ":0" : ":") + number(odd);
}

std::string isolated(std::string_view name) { return "\u2068" + std::string(name) + "\u2069"; }

}  // namespace tandem::ui
